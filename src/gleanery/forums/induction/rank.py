"""How much a repeat looks like a thread's posts."""

from itertools import starmap

from gleanery.forums.candidates import PostSignals
from gleanery.learning.page import Scope, Text
from gleanery.learning.readings import Prominence, Repeat

# Set on half of the sites of `benchmarks/forums.py`, as round numbers.
_GROWTH = 0.4  # a post of one word is as much a post as an essay
_UNDATED = 0.25
_ANONYMOUS = 0.5
_IN_A_MENU = 0.9  # from here on an aside is one; a box called `comments` is where posts are


class PostProminence(Prominence):
    """A post has a date, a person, and some words of its own."""

    def __init__(self, signs: PostSignals) -> None:
        super().__init__([signs.layout])
        self._signs = signs
        self._weights = dict(zip(signs.layout.texts, signs.weights, strict=True))

    def __call__(self, repeat: Repeat) -> float:
        """The repeat's prominence, or 0 unless most of its entries have a date or a person.

        Paragraphs and menu items repeat too.
        """
        ends = [(entry.roots[0], entry.roots[-1]) for entry in repeat.entries]
        signs = self._signs.has_post_date, self._signs.has_person
        if any(2 * sum(starmap(sign, ends)) > len(ends) for sign in signs):
            return super().__call__(repeat)
        return 0.0

    def weight(self, text: Text) -> float:
        return self._weights[text] * (0.3 if text.parent.aside >= _IN_A_MENU else 1.0)

    def worth(self, entry: Scope) -> float:
        ends = entry.roots[0], entry.roots[-1]
        worth: float = self.mass(entry) ** _GROWTH
        worth *= 1.0 if self._signs.has_post_date(*ends) else _UNDATED
        return worth * (1.0 if self._signs.has_person(*ends) else _ANONYMOUS)
