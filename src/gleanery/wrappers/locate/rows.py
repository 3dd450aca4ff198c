"""The row of like places in which a value is found by its position, and whether it has shifted.

When a site drops or adds a place, the position leads to a neighbour, which may look just as sound.
So the profile keeps the looks of the whole row, and a row of another length is aligned with it:

    learned   9kg  9cm  9cm  a  9/9/9
    now       9kg  9cm       a  9/9/9      `9kg` stands; either `9cm` may be the one that is gone
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from gleanery.wrappers.finds import Find
from gleanery.wrappers.page import first_in, own_texts, parts_of, text_of

_ENOUGH = 8  # records that must all have a row of one length, before another length is news
_LONGEST = 16
_LEVELS = 3
_LOOK_LENGTH = 16
_NUMBER = re.compile(r"\d+(?:[.,٬٫]?\d+)*")
_FIGURES, _WORDS, _ANYTHING, _EMPTY = "9", "a", "*", "-"


@dataclass(frozen=True, slots=True)
class Row:
    looks: tuple[str, ...]
    """For each place, the start of its text, with `9` for a number and no spaces."""
    place: int
    """The value's, from 1."""


def row_at(find: Find, roots: Sequence[LexborNode]) -> Row | None:
    """The row that the find counts along; None if it goes by a name or a label, or finds none."""
    if not find.is_positional or not find.select or find.take not in (None, "own"):
        return None
    if (element := first_in(roots, find.select)) is None:
        return None
    if find.take == "own" and not find.part:
        return _row(own_texts(element), find.index or 1)
    if find.part:
        return None if find.take else _row(parts_of(text_of(element)), find.part)
    tops = {root.mem_id for root in roots}  # `==` is true of any two nodes with the same markup
    for _ in range(_LEVELS):
        if (parent := element.parent) is None or element.mem_id in tops:
            break
        kind = kind_of(element)
        alike = [other for other in parent.iter() if kind_of(other) == kind]
        if len(alike) > 1:
            place = [other.mem_id for other in alike].index(element.mem_id) + 1
            return _row([text_of(other) for other in alike[: _LONGEST + 1]], place)
        element = parent
    return None


def kind_of(node: LexborNode) -> tuple[str | None, str | None]:
    """Equal for the members of a row."""
    return node.tag, node.attrs.get("class") if node.is_element_node else None


def usual_row(rows: Sequence[Row | None]) -> Row | None:
    """What the rows have in common, if they are all of one length."""
    found = [row for row in rows if row]
    if len(found) < max(_ENOUGH, len(rows)) or len({(len(r.looks), r.place) for r in found}) > 1:
        return None
    columns = zip(*(row.looks for row in found), strict=True)
    return Row(tuple(map(_common, columns)), found[0].place)


def has_shifted(usual: Row, now: Row) -> bool:
    """Whether the value of `now` may well be another than the one that `usual` led to."""
    look = usual.looks[usual.place - 1]
    if len(usual.looks) == len(now.looks):
        fitting = [n for n, other in enumerate(now.looks, 1) if _fits(look, other)]
        return bool(fitting) and now.place not in fitting
    before, after = usual.looks[: usual.place - 1], usual.looks[usual.place :]
    best = _shared(usual.looks, now.looks)
    if best < min(len(usual.looks), len(now.looks)) - 2:
        return False  # it is another row altogether
    places = [
        n
        for n, other in enumerate(now.looks, 1)
        if _fits(look, other)
        and _shared(before, now.looks[: n - 1]) + 1 + _shared(after, now.looks[n:]) == best
    ]
    return places != [now.place] or _shared((*before, *after), now.looks) == best


def _row(texts: Sequence[str], place: int) -> Row | None:
    if not place <= len(texts) <= _LONGEST:
        return None
    looks = (_NUMBER.sub(_FIGURES, "".join(text.split()))[:_LOOK_LENGTH] for text in texts)
    return Row(tuple(look if look.isprintable() and look else _EMPTY for look in looks), place)


def _common(looks: Sequence[str]) -> str:
    """The look that all these texts of one place have.

    Words that never varied may yet; those beside a number are its unit or its label.
    """
    if len(kinds := set(map(_kind, looks))) > 1:
        return _ANYTHING
    return looks[0] if kinds == {_FIGURES} and len(set(looks)) == 1 else kinds.pop()


def _kind(look: str) -> str:
    return _FIGURES if _FIGURES in look else _WORDS


def _fits(usual: str, look: str) -> bool:
    return usual in (_ANYTHING, look, _kind(look))


def _shared(usual: Sequence[str], looks: Sequence[str]) -> int:
    """The length of the longest common subsequence."""
    lengths = [0] * (len(looks) + 1)
    for old in usual:
        above = lengths.copy()
        for n, look in enumerate(looks):
            lengths[n + 1] = above[n] + 1 if _fits(old, look) else max(lengths[n], above[n + 1])
    return lengths[-1]
