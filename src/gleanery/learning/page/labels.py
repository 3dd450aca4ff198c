"""Finding the text that labels a value."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from gleanery.learning.names import Lexicon
from gleanery.learning.page.layout import BOLD, CONTROL, HEADING, LINK, TIP, Element, Text
from gleanery.learning.page.scopes import Scope
from gleanery.learning.page.table_labels import heads_a_column
from gleanery.wrappers.locate import heads_a_row
from gleanery.wrappers.page import (
    BREAK,
    COLONS,
    SEPARATORS,
    has_content,
    inline_pairs,
    is_note,
    is_short,
)

_MOST_LABELS = 60
_HEADING_REACH = 16  # text nodes


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    firmness: float
    """How surely it labels this value, by form and place alone: 1 for `Weight:` right before."""
    section: str | None = None
    role: str = ""
    """The role of the label's element, which is the same for the labels of one table."""
    note: str = ""
    """What follows it in brackets in an element of its own, which may be a unit."""

    @property
    def whole(self) -> str:
        return f"{self.text} {self.note}".rstrip()


def label_before(scope: Scope, start: int) -> Label | None:
    """The short text before text node `start`, passing over lone punctuation."""
    texts = scope.layout.texts
    at, colon = start - 1, texts[start].text.startswith(COLONS) if start < len(texts) else False
    note = ""
    while at >= scope.start and start - at < 4 and not is_content(scope, at):
        note = note or (texts[at].text.strip(SEPARATORS) if is_note(texts[at].text) else "")
        colon, at = colon or texts[at].text.endswith(COLONS), at - 1
    if at < scope.start or start >= scope.end or not is_short(texts[at].text):
        return None
    if has_content(texts[start].text) and not is_content(scope, start):
        return None
    if is_among_labels(scope, at) or heads_a_column(texts[at]):
        return None
    label = texts[at]
    colon = colon or label.text.endswith(COLONS)
    if not colon and (inline_pairs(label.text) or _is_afterword(label.text) or _trails(scope, at)):
        return None
    firmness = _firmness(label, at, texts[start], start, colon)
    return Label(label.text.strip(SEPARATORS), firmness, role=label.parent.role, note=note)


def is_among_labels(scope: Scope, at: int, lexicons: Sequence[Lexicon] = ()) -> bool:
    """Whether it is in a box of nothing but labels, whose values must be in the next box.

    Without colons, it takes two known labels in a row to tell.
    """
    texts = scope.layout.texts
    if not (lexicons or texts[at].text.endswith(COLONS)):
        return False
    box = next((e for e in texts[at].parent.lineage() if e.size > 1), None)
    if box is None or box.size > _MOST_LABELS or box.end >= scope.end:
        return False
    lines = texts[box.start : box.end]
    if not all(line.gap == BREAK and is_short(line.text) for line in lines):
        return False
    if all(line.text.endswith(COLONS) for line in lines):
        return True
    boxes = [other for other in box.parent.children if other.size] if box.parent else []
    if box.tag == "tr" or len(boxes) != 2 or any(line.parent.flags & LINK for line in lines):
        return False  # the headers of a table, or a menu
    known = [any(lexicon.label(line.text) > 0.8 for lexicon in lexicons) for line in lines]
    return any(map(all, pairwise(known)))


def is_prompt(text: Text) -> bool:
    """Whether the text is a menu's first option and has no value of its own: `Choose a size…`."""
    option = text.parent
    if option.tag != "option" or option.parent is None or option.parent.children[0] is not option:
        return False
    has_no_value = (
        option.attributes.get("value", "?") in ("", None) or "disabled" in option.attributes
    )
    return has_no_value or text.text.endswith(("…", "...", "--"))


def is_content(scope: Scope, at: int) -> bool:
    """Whether the text node is more than punctuation, a tooltip, a prompt or a label's note."""
    text = scope.layout.texts[at]
    if is_prompt(text):
        return False
    if text.parent.flags & TIP and text.text.count(" ") > 2 and not text.text[0].isdigit():
        return False
    if text.gap != BREAK and at and is_note(text.text):
        before = scope.layout.texts[at - 1]
        return not (before.gap == BREAK and heads_a_row(before.node))
    return has_content(text.text)


def label_after(scope: Scope, start: int, end: int) -> Label | None:
    """A caption that shares a small box with the value before it: `<b>8</b> servings`."""
    texts = scope.layout.texts
    if end >= scope.end or not is_short(texts[end].text) or texts[end].text.endswith(COLONS):
        return None
    if texts[end].gap != BREAK and _is_afterword(texts[end].text):
        return Label(texts[end].text, 0.7)
    box = common_box(texts[end].parent, start)
    is_alone = (box.start, box.end) == (start, end + 1)
    return (
        Label(texts[end].text, 0.8)
        if is_alone or (end == start + 1 and _trails(scope, end))
        else None
    )


def _trails(scope: Scope, at: int) -> bool:
    """Whether the text is a caption in a box of figures that each have theirs after them:
    `464 posts 25,663 followers`."""
    texts = scope.layout.texts
    if at <= scope.start or not texts[at - 1].text[0].isdigit() or texts[at].text[0].isdigit():
        return False
    box = next((e for e in texts[at].parent.lineage() if e.size > 2), texts[at].parent)
    if box.size % 2 or box.size > _HEADING_REACH or not (at - box.start) % 2:
        return False
    inside = enumerate(texts[box.start : box.end])
    return all(text.text[0].isdigit() != number % 2 for number, text in inside)


def heading_over(scope: Scope, start: int, lexicons: Sequence[Lexicon]) -> Label | None:
    """A known label a little before a list, with only a note or some buttons in between."""
    texts = scope.layout.texts
    if start >= len(texts):  # pictures after the page's last text
        return None
    for at in range(start - 2, max(scope.start, start - _HEADING_REACH) - 1, -1):
        text = texts[at]
        stands_alone = texts[at + 1].gap == BREAK and len(text.text) > 3
        if (
            stands_alone
            and is_short(text.text)
            and any(lexicon.label(text.text) > 0.5 for lexicon in lexicons)
        ):
            is_heading = text.parent.flags & (HEADING | BOLD) or text.text.endswith(COLONS)
            box = common_box(text.parent, start)
            if box.start >= at - 3 or is_heading:
                firmness = (0.85 if is_heading else 0.6) - 0.015 * (start - at)
                return Label(text.text.strip(SEPARATORS), firmness, role=text.parent.role)
        if text.parent.tag in ("h1", "h2") or texts[start].parent.role == text.parent.role == "li":
            break
    return None


def common_box(element: Element, text_number: int) -> Element:
    """The element's nearest ancestor, or itself, that also holds that text node."""
    while not element.start <= text_number < element.end and element.parent is not None:
        element = element.parent
    return element


def _firmness(label: Text, at: int, value: Text, start: int, colon: bool) -> float:
    flags, box = label.parent.flags, common_box(label.parent, start)
    if colon:
        firmness = 1.0
    elif flags & (LINK | CONTROL):
        firmness = 0.3 if value.parent.flags & (LINK | CONTROL) else 0.6
    elif flags & (BOLD | HEADING):
        firmness = 0.95
    else:
        firmness = 0.85 if value.gap != BREAK or box.start == at else 0.7
    # The last words of one box do not label the first of the next.
    own_box = next((e for e in label.parent.lineage() if e.parent is box), box)
    if own_box is not box and own_box.start < at and value.gap == BREAK:
        firmness *= 0.8 if colon or flags & HEADING else 0.4
    return firmness


def _is_afterword(text: str) -> bool:
    """Whether the text belongs to what comes before it, as `(Author)` and `. The rest` do."""
    return text[0] in ".,;)" or (text[0] in "([" and text.rstrip(",; ")[-1] in ")]")
