"""One way to reach a field's text on a page: WDML's `<find>`."""

import re
from dataclasses import dataclass, fields

TAKES = (
    "own",
    "between",
    "next",
    "line",
    "block",
    "links",
    "chapter",
    "opposite",
    "heading",
    "position",
    "above",
    "cells",
    "words",
)
KEEPS = ("known", "current", "former")

_BY_ID = re.compile(r"\w*#[^\W\d]+(?:-+[^\W\d]+)*")  # one with a number is a position: `#row3`


@dataclass(frozen=True, slots=True)
class Find:
    """Where to start (`select`, `label`, a table's cell or `data`), and what to take from there."""

    select: str | None = None
    """CSS for the element, within the record. With `label`, for the element that holds it."""
    label: str | None = None
    """The value follows this text."""
    section: str | None = None
    """The label, or the column's header, is the first such one under this text: `Type` under
    `Battery`."""
    column: str | None = None
    """The value is in the table column under this header."""
    row: str | None = None
    """In a record that is a table's column, the value is in the row that this text heads."""
    cell: int | None = None
    """The value is in this column of the record's row, from 1, whatever the cells span. In a
    record that is a column, it is this one of its cells."""
    data: str | None = None
    """The value is in this block of embedded JSON, at `path`."""
    path: str | None = None
    address: str | None = None
    """The value is the code in the page's address that stands for `{}` here: `/item/{}.html`."""
    noun: str | None = None
    """Of the elements that `select` matches, the first that has a word which starts so right beside
    a figure: `bed` for `3 beds`."""
    attribute: str | None = None
    take: str | None = None
    """Without it, all the text of the element, or the text node after the label. `own` is one of
    the element's own text nodes, and `between` one of those between the siblings of a record.
    After a label: the rest of the `line`, the whole `block`, the `links` in that block, the
    `chapter` up to the next heading, or the line `opposite` in the next box. `next` lets a label
    with no colon share its text node with the value (`by Jane Roe`). `heading` is the one that the
    record stands under, and `position` the coordinates that the element holds for a map. `above`
    makes `select` find the last such element before the record, and `cells` joins all the cells
    under a wide header. `words` reads an attribute as words: `state open` for `state-open`."""
    index: int | None = None
    """Which of those text nodes, from 1."""
    part: int | None = None
    """Which part of a line that `|`, `·` or a dash divides, from 1. After a label such as
    `Height / Weight`, which part of the value."""
    parts: int | None = None
    """A line with another number of parts gives nothing, since they may have shifted."""
    reach: int | None = None
    """The value lies within this many ancestors of the label; further away, it is missing."""
    without: str | None = None
    """CSS for the parts to leave out of the element's text, or to pass over after the label."""
    prefix: str | None = None
    """Fixed text to cut off the start."""
    suffix: str | None = None
    regex: str | None = None
    """The value is the part of the text that this matches first, or its first group."""
    scale: float | None = None
    """A bare number counts in these, as under the header `Revenue, $ million`."""
    keep: str | None = None
    """`known` takes only the vocabulary's words, as for a brand within a product's name.
    `current` passes over what is crossed out, as the price before a discount is, and `former`
    takes only that."""

    @property
    def is_anchored(self) -> bool:
        """Whether the page itself says what the value is, by a label or a declaration."""
        declares = any(word in (self.select or "") for word in ("[itemprop=", "[property="))
        declares = declares or "[data-key=" in (self.select or "")
        return bool(self.label or self.header or self.data or self.address or self.noun or declares)

    @property
    def header(self) -> str | None:
        """The header of the table's column or row that the value is in."""
        return self.column or self.row

    @property
    def is_named(self) -> bool:
        """Whether it selects by what an element is called, and not by where it stands."""
        select = self.select or ""
        last = select.rpartition(" ")[2]
        is_named = last in ("", "h1", "title") or any(sign in last for sign in ".#[")
        return (
            is_named
            and ":nth" not in select
            and self.take not in ("between", "heading")
            and not (self.part or self.cell)
        )

    @property
    def is_positional(self) -> bool:
        """Whether it counts its way to the value, and so takes whatever moves into that place."""
        return not self.is_anchored and (not self.is_named or self.take == "own")

    @property
    def is_unmistakable(self) -> bool:
        """Whether it gives nothing, and not a neighbour's value, on a page that lacks its own."""
        return self.is_anchored or bool(
            _BY_ID.fullmatch(self.select or "") and not (self.take or self.part)
        )

    @property
    def needs_tree(self) -> bool:
        return not (self.data or self.address)

    def given(self) -> list[tuple[str, object]]:
        """The attributes that it has. Stored digests are made of this, so it has a fixed order."""
        names = sorted(spec.name for spec in fields(self))
        return [(name, value) for name in names if (value := getattr(self, name)) is not None]

    def __str__(self) -> str:
        """The place in short, for evidence and reports."""
        place = self._place()
        return f"{place} /{self.regex}/" if self.regex else place

    def _place(self) -> str:
        if self.row:
            return f'beside "{self.row}"'
        if self.cell:
            return f"column {self.cell}"
        if self.take == "above":
            return f"{self.select} above the record"
        if self.data:
            return f"{self.data} {self.path}"
        if self.address:
            return f"the address, {self.address}"
        if self.label or self.column:
            names = [name for name in (self.section, self.label or self.column) if name]
            return ("after " if self.label else "under ") + " > ".join(f'"{n}"' for n in names)
        if self.take == "heading":
            return "the heading over the record"
        place = self.select or "the record"
        if self.noun:
            return f'{place} with "{self.noun}"'
        if self.part:
            return f"{place} part({self.part})"
        if self.attribute:
            return f"{place} @{self.attribute}"
        return f"{place} text({self.index or 1})" if self.take in ("own", "between") else place
