"""Whether a slot would give one property the words that another already has."""

from collections.abc import Mapping

from gleanery.learning.cells import Cell
from gleanery.learning.scopes import Scope
from gleanery.learning.scoring import Candidate
from gleanery.learning.targets import Hit
from gleanery.ontology import Property
from gleanery.wrappers.fields import Read


def clashes(candidate: Candidate, other: Property, taken: Mapping[Scope, Hit]) -> bool:
    """On most of the candidate's scopes, given the hits that `other` has taken."""
    prop = candidate.target.prop
    if other is prop or "longtext" in (prop.type, other.type):
        return False
    if "geometry" in (prop.type, other.type) and prop.type != other.type:
        return False  # one address can be kept as written and be put on the map
    is_exclusive = other.name in prop.disjoint or prop.name in other.disjoint
    is_range = prop.type == other.type and "high" in (prop.range_end, other.range_end)
    count = 0
    for mine in candidate.hits:
        theirs = taken.get(mine.cell.scope)
        if theirs is None or not _overlap(mine.cell, theirs.cell):
            continue
        if is_range and mine.values != theirs.values:
            continue  # `3–5 June`
        count += is_exclusive or _share_words(mine.reads[0], theirs.reads[0], candidate.is_counted)
    return 2 * count > len(candidate.hits)


def _overlap(a: Cell, b: Cell) -> bool:
    if a.element is None or b.element is None or a.find.attribute or b.find.attribute:
        return a.element is b.element and a.find == b.find
    are_parts = a.find.part and b.find.part and a.find.part != b.find.part
    return a.start < b.end and b.start < a.end and not are_parts


def _share_words(one: Read, other: Read, is_counted: bool) -> bool:
    """Two properties may share a text, as in `Vintage (June 2009)` or `2-room flat`."""
    inner, outer = sorted((one, other), key=lambda read: len(read.span))
    is_within = outer.reading.start <= inner.reading.start < outer.reading.end
    if inner.span not in outer.span or (one.text == other.text and not is_within):
        return False
    is_sure = inner.reading.score >= 0.6 or is_counted
    return not is_sure or 1.5 * len(inner.span) >= len(outer.span)
