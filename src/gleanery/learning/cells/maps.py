"""The cells that hold a position for a map, and that no reader sees."""

from collections.abc import Iterator

from gleanery.learning.cells.cell import Cell, Kind
from gleanery.learning.page import Scope
from gleanery.wrappers.finds import Find
from gleanery.wrappers.page import position_in

_HOLDERS = (
    '[itemprop="geo"]',
    "[data-lat], [data-latitude], [data-map-lat], [data-geo-lat]",
    'meta[name="geo.position" i], meta[name="icbm" i]',
    "iframe",
    'img[src*="map"]',
    ".geo",
    "form",
    "head",
    "script",
)
_FOOTER = ":is(footer, #footer, .footer, [role=contentinfo]) *"  # its map shows the site's office


def map_cells(scope: Scope) -> Iterator[Cell]:
    """A cell for each kind of element that holds a position.

    A kind that gives several positions is left out, since the page is then about several places.
    """
    in_footer = {node for root in scope.roots if scope.is_page for node in root.node.css(_FOOTER)}
    for select in _HOLDERS:
        found = (holder for root in scope.roots for holder in root.node.css(select))
        holders = (holder for holder in found if holder not in in_footer)
        if len(texts := list(dict.fromkeys(filter(None, map(position_in, holders))))) == 1:
            find = Find(select=select, take="position")
            yield Cell(scope, Kind.DATA, texts, find, keys=("geo",))
