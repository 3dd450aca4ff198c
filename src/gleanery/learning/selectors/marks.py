"""Choosing the elements by which a template's pages are known."""

from collections.abc import Iterator, Sequence

from gleanery.learning.cells import Cell
from gleanery.learning.page import Layout
from gleanery.learning.selectors.css import names_of, tag_of
from gleanery.learning.study import Choice
from gleanery.wrappers.locate import holding

_MAX_MARKS = 12  # the pipeline keeps those that tell the site's templates apart
_MOST_OF_THE_PAGE = 0.8


def marks_for(
    choices: Sequence[Choice], layouts: Sequence[Layout], others: Sequence[Layout]
) -> tuple[str, ...]:
    """Selectors for elements around the values, which all of `layouts` have and none of `others`.

    Named ones are best. A site whose names are all generated is known by its labels and tags.
    """
    firsts = (next((h for h in c.hits.values() if h.cell.element), None) for c in choices)
    cells = [hit.cell for hit in firsts if hit]
    for offers in (_named(cells), _unnamed(cells)):
        marks = [
            mark
            for mark in dict.fromkeys(offers)
            if all(_has(own, mark) for own in layouts) and not any(_has(o, mark) for o in others)
        ]
        if marks:
            return tuple(marks[:_MAX_MARKS])
    return ()


def _named(cells: Sequence[Cell]) -> Iterator[str]:
    """Selectors for the named elements around the values, the nearest to a value first."""
    offers = [
        (steps, name.css)
        for cell in cells
        for steps, element in enumerate(cell.element.lineage() if cell.element else ())
        if element.size < _MOST_OF_THE_PAGE * len(cell.scope.layout.texts)
        for name in names_of(element)[:1]
    ]
    yield from (css for _, css in sorted(offers, key=lambda offer: offer[0]))


def _unnamed(cells: Sequence[Cell]) -> Iterator[str]:
    for cell in cells:
        if cell.element is not None and cell.find.label:
            yield holding(None, cell.find.label)
        if cell.element is not None and (parent := cell.element.parent) is not None:
            yield f"{tag_of(parent)} > {tag_of(cell.element)}"


def _has(layout: Layout, mark: str) -> bool:
    return layout.page.root.css_first(mark) is not None
