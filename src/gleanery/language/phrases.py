"""Finding which of many spellings stands at a place in a text."""

from collections.abc import Mapping
from typing import Generic, TypeVar

Meaning = TypeVar("Meaning")


class PhraseIndex(Generic[Meaning]):
    """Spellings, folded in place, with their meanings.

    It answers as a regular expression of them would, but costs nothing to compile.
    """

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self.meanings = meanings
        by_first: dict[str, set[int]] = {}
        by_last: dict[str, set[int]] = {}
        for spelling in meanings:
            by_first.setdefault(spelling[0], set()).add(len(spelling))
            by_last.setdefault(spelling[-1], set()).add(len(spelling))
        self._by_first = {char: sorted(sizes, reverse=True) for char, sizes in by_first.items()}
        self._by_last = {char: sorted(sizes, reverse=True) for char, sizes in by_last.items()}

    def after(self, text: str, position: int) -> tuple[Meaning, int, int] | None:
        """The longest whole spelling from `position` on, past one space: meaning, start, end."""
        start = position + (text[position : position + 1] == " ")
        for size in self._by_first.get(text[start : start + 1], ()):
            end = start + size
            if end <= len(text) and text[start:end] in self.meanings and _is_edge(text, end):
                return self.meanings[text[start:end]], start, end
        return None

    def before(self, text: str, position: int) -> tuple[Meaning, int, int] | None:
        """The longest whole spelling up to `position`, but for one space: meaning, start, end."""
        end = position - (text[position - 1 : position] == " ")
        for size in self._by_last.get(text[end - 1 : end], ()):
            start = end - size
            if start >= 0 and text[start:end] in self.meanings and _is_edge(text, start):
                return self.meanings[text[start:end]], start, end
        return None


def _is_edge(text: str, position: int) -> bool:
    if not 0 < position < len(text):
        return True
    pair = text[position - 1 : position + 1]
    # Chinese and Japanese put no spaces between words.
    return not (pair.isalpha() or pair.isdecimal()) or "\u3040" <= max(pair) <= "\u9fff"
