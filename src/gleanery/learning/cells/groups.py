"""The headings that part a list into groups, each a value of the entries under it."""

from collections.abc import Sequence

from gleanery.learning.cells import Cell, Kind
from gleanery.learning.scopes import Scope
from gleanery.wrappers.finds import Find

GROUPING_TYPES = ("text", "date", "place", "organization", "integer")


def group_cells(entries: Sequence[Scope]) -> list[Cell]:
    """None unless some page has several groups, and some group several entries."""
    headings = {e: e.layout.page.groups.heading_over(e.nodes[0]) for e in entries if not e.is_page}
    groups = {(entry.layout, heading) for entry, heading in headings.items() if heading}
    if not len({layout for layout, _ in groups}) < len(groups) < sum(map(bool, headings.values())):
        return []
    return [
        Cell(e, Kind.DATA, [text], Find(take="heading")) for e, text in headings.items() if text
    ]
