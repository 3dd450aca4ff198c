"""The cell in a page's trail of breadcrumbs that gives its subject's category."""

from collections.abc import Iterator

from gleanery.learning.cells.cell import Cell, Kind
from gleanery.learning.page import Scope
from gleanery.wrappers.finds import Find
from gleanery.wrappers.page import text_of

_TRAILS = (
    '[class*="crumb" i]',
    '[id*="crumb" i]',
    '[aria-label*="crumb" i]',
    '[itemtype$="BreadcrumbList"]',
)
# Trails differ in length, so the place is counted from the end.
_ENDS = (
    "li:last-child:not(:first-child) a",
    "li:nth-last-child(2):not(:first-child) a",
    "a:last-of-type:not(:first-of-type)",
    "a:nth-last-of-type(2):not(:first-of-type)",
)


def trail_cells(scope: Scope) -> Iterator[Cell]:
    """A cell for the last breadcrumb link that is neither the home page nor the page itself."""
    root = scope.layout.page.root
    trail = next((css for css in _TRAILS if root.css_first(f"{css} a")), None)
    if trail is None or (box := root.css_first(trail)) is None:
        return
    headline = root.css_first("h1")
    own = text_of(headline).casefold() if headline else None
    links = [a for a in box.css("a")[1:] if text_of(a).casefold() not in (own, "")]
    for select in (f"{trail} {end}" for end in _ENDS) if links else ():
        if (found := root.css_first(select)) is not None and found.mem_id == links[-1].mem_id:
            yield Cell(scope, Kind.DATA, [text_of(found)], Find(select=select), keys=("category",))
            return
