"""Choosing the elements by which a template's pages are known."""

from collections.abc import Sequence

from gleanery.learning.assignment import Choice
from gleanery.learning.layout import Layout
from gleanery.learning.selectors import names_of

_MAX_MARKS = 12  # the pipeline keeps those that tell the site's templates apart
_MOST_OF_THE_PAGE = 0.8


def marks_for(
    choices: Sequence[Choice], layouts: Sequence[Layout], others: Sequence[Layout]
) -> tuple[str, ...]:
    """Named elements around the values, which all of `layouts` have and none of `others`."""
    offers: dict[str, int] = {}
    for choice in choices:
        hits = (hit for hit in choice.hits.values() if hit.cell.element is not None)
        if (hit := next(hits, None)) and hit.cell.element:
            size = len(hit.cell.scope.layout.texts)
            for steps, element in enumerate(hit.cell.element.lineage()):
                if element.size < _MOST_OF_THE_PAGE * size:
                    offers.update((name.css, steps) for name in names_of(element)[:1])
    marks = (
        mark
        for mark in sorted(offers, key=offers.__getitem__)
        if all(_has(layout, mark) for layout in layouts) and not any(_has(o, mark) for o in others)
    )
    return tuple(marks)[:_MAX_MARKS]


def _has(layout: Layout, mark: str) -> bool:
    return layout.page.root.css_first(mark) is not None
