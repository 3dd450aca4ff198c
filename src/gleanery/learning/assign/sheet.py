"""A study's candidates as arrays, which are all that deciding needs and fitting keeps."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gleanery.language.folding import fold
from gleanery.learning.cells import Kind
from gleanery.learning.features import link_around
from gleanery.learning.model import Floats
from gleanery.learning.study import Candidate, Study
from gleanery.learning.targets import Hit, Target
from gleanery.wrappers.profiles import number_in

Integers = NDArray[np.int32]

SHARING, APART, DISJOINT = range(3)
"""Two properties may have one text; may not have the same text; or may not even overlap."""
_UNSEEN_LENGTH = 100


@dataclass(eq=False)
class Sheet:
    """The candidates' features, values and positions.

    The arrays from `values` to `numbers` have a row for each candidate and a column for each scope.
    """

    rows: Floats
    """The candidates' features."""
    targets: Integers
    """The number of each candidate's property."""
    values: Integers
    """An id that is equal for equal values, and 0 where there is none."""
    links: Integers
    """An id of the link that the value is or is in, equal for one address; 0 outside links."""
    starts: Integers
    """Where the value starts in the page's text, in characters; below 0 if it is not shown."""
    ends: Integers
    nodes: Integers
    """The number of the text node that it starts at, or -1 if it is nowhere on the page."""
    numbers: Floats
    types: list[str]
    """The type of each property."""
    relations: Integers
    """For each two properties, `SHARING`, `APART` or `DISJOINT`."""

    @property
    def filled(self) -> Floats:
        return np.asarray((self.values > 0).mean(axis=1), dtype=np.float32)


def sheet_of(study: Study, candidates: Sequence[Candidate], rows: Floats) -> Sheet:
    targets, columns = list(study.targets), {scope: at for at, scope in enumerate(study.scopes)}
    table = np.zeros((len(candidates), len(columns), 5), dtype=np.int32)
    numbers = np.full(table.shape[:2], np.nan, dtype=np.float32)
    ids: dict[Hashable, int] = {None: 0}
    for row, candidate in enumerate(candidates):
        for hit in candidate.hits:
            cell, column = hit.cell, columns[hit.cell.scope]
            link = link_around(cell)
            value = ids.setdefault(_essence(hit), len(ids))
            address = ids.setdefault(link and ("link", link.attributes.get("href")), len(ids))
            node = cell.start if cell.element else -1
            table[row, column] = value, address, *_extent(hit, ids), node
            if (number := number_in(hit.reads[0].reading.value)) is not None:
                numbers[row, column] = min(number, 1e30) if number > -1e30 else -1e30
    relations = [[_relation(one, other) for other in targets] for one in targets]
    values, links, starts, ends, nodes = np.ascontiguousarray(table.transpose(2, 0, 1))
    owners = np.array([targets.index(c.target) for c in candidates], dtype=np.int32)
    types = [target.prop.type for target in targets]
    related = np.array(relations, dtype=np.int32).reshape(len(targets), len(targets))
    return Sheet(rows, owners, values, links, starts, ends, nodes, numbers, types, related)


def _essence(hit: Hit) -> Hashable:
    """A key that is equal for equal values, however each place writes them."""
    values = (read.reading.value for read in hit.reads)
    plain = (v.get("amount", repr(v)) if isinstance(v, dict) else v for v in values)
    return tuple(fold(v[:200]).strip(" .:") if isinstance(v, str) else v for v in plain)


def _extent(hit: Hit, ids: dict[Hashable, int]) -> tuple[int, int]:
    cell, span = hit.cell, hit.reads[0].span
    whole = cell.whole or cell
    offset = max(0, whole.texts[0].find(span))
    if cell.element is None or cell.kind not in (Kind.TEXT, Kind.LONG_TEXT):
        place = ids.setdefault((cell.element, whole.find), len(ids))
        start = -(place + 1) * 2 * _UNSEEN_LENGTH + min(offset, _UNSEEN_LENGTH)
        return start, start + min(len(span), _UNSEEN_LENGTH)
    layout = cell.scope.layout
    start, end = layout.offsets[cell.start], layout.offsets[max(cell.start, cell.end)]
    if hit.reads[1:]:
        return start, end
    if cell.find.part or cell.find.label:  # its text does not start where its text node does
        offset += max(0, layout.texts[cell.start].text.find(whole.texts[0][:20]))
    return start + offset, start + offset + len(span)


def _relation(one: Target, other: Target) -> int:
    a, b = one.prop, other.prop
    if a.name in b.disjoint or b.name in a.disjoint:
        return DISJOINT
    # One address can be kept as written and be put on the map.
    return SHARING if "geometry" in (a.type, b.type) and a.type != b.type else APART
