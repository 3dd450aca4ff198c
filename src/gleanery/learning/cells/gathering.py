"""All the cells of some scopes in which a class's properties could stand."""

from collections.abc import Sequence

from gleanery.learning.cells.above import cells_above
from gleanery.learning.cells.cell import Cell
from gleanery.learning.cells.columns import column_cells, label_by_headers, label_by_position
from gleanery.learning.cells.declared import declared_cells
from gleanery.learning.cells.hints import hint_cells
from gleanery.learning.cells.maps import map_cells
from gleanery.learning.cells.members import member_cells, reply_cells
from gleanery.learning.cells.shown import visible_cells
from gleanery.learning.cells.trails import trail_cells
from gleanery.learning.names import Lexicon
from gleanery.learning.page import Scope

LINKED_TYPES = ("url", "image", "email", "phone", "geometry")


def cells_in(
    scopes: Sequence[Scope], lexicons: Sequence[Lexicon], block: str | None = None
) -> dict[Scope, list[Cell]]:
    """The cells of each scope. With `block`, each scope is an object in that embedded JSON."""
    if block:
        return {scope: list(member_cells(scope, block, lexicons)) for scope in scopes}
    cells = {scope: _own_cells(scope, lexicons) for scope in scopes}
    for cell in cells_above(scopes):
        cells[cell.scope].append(cell)
    return cells


def _own_cells(scope: Scope, lexicons: Sequence[Lexicon]) -> list[Cell]:
    if scope.layout.document.is_data:
        return list(reply_cells(scope))
    types = {lexicon.prop.type for lexicon in lexicons}
    cells = visible_cells(scope, lexicons, long="longtext" in types)
    label_by_position(scope, cells)
    cells += declared_cells(scope, lexicons, links=not types.isdisjoint(LINKED_TYPES))
    cells += hint_cells(scope, lexicons)
    label_by_headers(scope, cells)
    cells += column_cells(scope, lexicons)
    if "geometry" in types:
        cells += map_cells(scope)
    if scope.is_page and any(x.label("category") == 1 for x in lexicons if not x.prop.many):
        cells += trail_cells(scope)
    return cells
