"""Finding the text that labels a value."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from gleanery.learning.layout import BOLD, CONTROL, HEADING, LINK, Element, Text
from gleanery.learning.lexicon import Lexicon
from gleanery.learning.scopes import Scope
from gleanery.wrappers.inline import COLONS, MAX_LABEL_WORDS, SEPARATORS, has_content, inline_pairs
from gleanery.wrappers.text import BREAK

_HEADING_REACH = 16  # text nodes


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    firmness: float
    """How surely it labels this value, by form and place alone: 1 for `Weight:` right before."""
    section: str | None = None
    role: str = ""
    """Of its element, by which the labels of one table are known as a set."""


def label_before(scope: Scope, start: int) -> Label | None:
    """The short text before text node `start`, passing over lone punctuation."""
    texts = scope.layout.texts
    at, colon = start - 1, texts[start].text.startswith(COLONS) if start < len(texts) else False
    while at >= scope.start and start - at < 3 and not has_content(texts[at].text):
        colon, at = colon or texts[at].text.endswith(COLONS), at - 1
    if at < scope.start or start >= scope.end or not is_short(texts[at].text):
        return None
    label = texts[at]
    colon = colon or label.text.endswith(COLONS)
    if not colon and (inline_pairs(label.text) or _is_afterword(label.text)):
        return None
    firmness = _firmness(label, at, texts[start], start, colon)
    return Label(label.text.strip(SEPARATORS), firmness, role=label.parent.role)


def label_after(scope: Scope, start: int, end: int) -> Label | None:
    """A caption that shares a small box with the value before it: `<b>8</b> servings`."""
    texts = scope.layout.texts
    if end >= scope.end or not is_short(texts[end].text) or texts[end].text.endswith(COLONS):
        return None
    if texts[end].gap != BREAK and _is_afterword(texts[end].text):
        return Label(texts[end].text, 0.7)
    box = common_box(texts[end].parent, start)
    return Label(texts[end].text, 0.8) if (box.start, box.end) == (start, end + 1) else None


def heading_over(scope: Scope, start: int, lexicons: Sequence[Lexicon]) -> Label | None:
    """A known label a little before a list, with only a note or some buttons in between."""
    texts = scope.layout.texts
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


def is_sub_label(scope: Scope, at: int) -> bool:
    """Whether it is the middle cell of a row such as `Display | Type | OLED`."""
    text = scope.layout.texts[at]
    cell = next((e for e in islice(text.parent.lineage(), 3) if e.tag in ("td", "th")), None)
    row = cell.parent.children if cell and cell.parent and cell.size == 1 else []
    if len(row) != 3 or row[1] is not cell or at == scope.start or not row[2].size:
        return False
    is_heading = row[0].size == 1 and (row[0].tag == "th" or "rowspan" in row[0].attributes)
    return is_heading and is_short(text.text) and not any(map(str.isdigit, text.text))


def section_of(scope: Scope, at: int) -> str | None:
    """The heading of the rows around text node `at`, or the cell that spans them."""
    texts = scope.layout.texts
    if is_sub_label(scope, at):
        return texts[at - 1].text.strip(SEPARATORS)
    for box in scope.lineage(texts[at].parent)[:6]:
        if box.tag in ("tbody", "table", "dl", "section"):
            for text in reversed(texts[max(scope.start, box.start - 1, at - 40) : at]):
                cell = next((e for e in text.parent.lineage() if e.tag in ("th", "td")), None)
                spans = cell is not None and not {"rowspan", "colspan"}.isdisjoint(cell.attributes)
                is_heading = text.parent.flags & HEADING or text.parent.tag == "caption"
                if (spans or is_heading) and is_short(text.text):
                    return text.text.strip(SEPARATORS)
            break
    return None


def is_short(text: str) -> bool:
    return len(text) <= 50 and text.count(" ") < MAX_LABEL_WORDS and has_content(text)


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
    """`(Author)` and `. The rest` belong to what comes before them."""
    return text[0] in ".,;)" or (text[0] in "([" and text.rstrip(",; ")[-1] in ")]")
