"""What the rows and headers of a table say about the label in one of its cells."""

from itertools import islice

from gleanery.learning.page.layout import BOLD, HEADING, Element, Text
from gleanery.learning.page.scopes import Scope
from gleanery.wrappers.page import BREAK, SEPARATORS, is_note, is_short


def heads_a_column(text: Text) -> bool:
    """Whether it is in a row of bold headers, and a row of as many plain cells follows."""
    row = cell.parent if text.parent.flags & BOLD and (cell := _cell_of(text)) else None
    if row is None or row.parent is None or len(row.children) < 2:
        return False
    later = (
        other for group in (row.parent.parent or row.parent).children for other in group.children
    )
    below = next((other for other in later if other.start >= row.end and other.size), None)
    if below is None or len(below.children) != len(row.children):
        return False
    return all(map(_is_bold, row.children)) and not any(map(_is_bold, below.children))


def _is_bold(cell: Element) -> bool:
    while len(cell.children) == 1 and cell.children[0].size == cell.size and not cell.flags & BOLD:
        cell = cell.children[0]
    return bool(cell.flags & BOLD and cell.size)


def is_sub_label(scope: Scope, at: int) -> bool:
    """Whether it is the middle cell of a row such as `Display | Type | OLED`."""
    text = scope.layout.texts[at]
    cell = _cell_of(text)
    row = cell.parent.children if cell and cell.parent and cell.size == 1 else []
    if len(row) != 3 or row[1] is not cell or at == scope.start or not row[2].size:
        return False
    is_heading = row[0].size == 1 and (row[0].tag == "th" or "rowspan" in row[0].attributes)
    return is_heading and is_short(text.text) and not any(map(str.isdigit, text.text))


def heading_of_first_row(scope: Scope, at: int) -> str | None:
    """For the label of the first row under a header that spans the table, that header.

    Such a row holds the main value of its group: `Population`, then `Total | 52,000`.
    """
    texts = scope.layout.texts
    if at <= scope.start or texts[at].gap != BREAK or not _cell_of(texts[at]):
        return None
    cell = _cell_of(texts[at - 1])
    if cell is None or "colspan" not in cell.attributes or cell.end != at or cell.size > 3:
        return None
    return texts[cell.start].text.strip(SEPARATORS)


def _cell_of(text: Text) -> Element | None:
    return next((e for e in islice(text.parent.lineage(), 3) if e.tag in ("td", "th")), None)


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
                if (spans or is_heading) and is_short(text.text) and not is_note(text.text):
                    return text.text.strip(SEPARATORS)
            break
    return None
