"""What one way of finding a field gives over several pages."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from selectolax.lexbor import LexborNode

from gleanery.documents import Document
from gleanery.ontology import Ontology
from gleanery.records import Value
from gleanery.wrappers.locate import Page, Row, row_at
from gleanery.wrappers.model import Field, RecordRule
from gleanery.wrappers.profiles import ENOUGH, Profile
from gleanery.wrappers.rules import CompiledRule, Read
from gleanery.wrappers.verify import agree

_ENTRIES = 200  # of a long list; the rest say nothing new
_MOST = 0.6
_ROWS = 60  # records whose rows are looked at

RecordKey = tuple[Document, int]
"""A page, and the number of a record on it."""


@dataclass(frozen=True, eq=False)
class Column:
    field: Field
    rule: RecordRule
    reads: Mapping[RecordKey, Sequence[Read]]
    size: int
    """How many records there are, with a value or without."""
    unread: Sequence[str]
    """The texts at the field's place that were not understood; empty ones too."""
    roots: Mapping[RecordKey, Sequence[LexborNode]]
    """The records in which the field's first find gave the value."""

    @classmethod
    def of(
        cls, field: Field, rule: RecordRule, documents: Sequence[Document], ontology: Ontology
    ) -> "Column":
        alone = replace(rule, fields=(field,), parts=())
        compiled = CompiledRule(alone, ontology, ontology.classes[rule.name])
        reads, roots, unread, size = {}, {}, [], 0
        for document in documents:
            page = Page.whole(document)
            for number, draft in enumerate(compiled.drafts(page, [page.root], _ENTRIES)):
                size += 1
                if (sighting := draft.sightings.get(field.name)) and sighting.reads:
                    reads[document, number] = sighting.reads
                    if sighting.find == field.finds[0]:
                        roots[document, number] = draft.roots
                elif sighting:
                    unread.append(" ".join(sighting.texts))
        return cls(field, rule, reads, size, unread, roots)

    @property
    def firsts(self) -> list[Read]:
        return [reads[0] for reads in self.reads.values()]

    @property
    def filled(self) -> float:
        return len(self.reads) / self.size if self.size else 0.0

    @property
    def is_constant(self) -> bool:
        return len(self.reads) >= ENOUGH and len({read.span for read in self.firsts}) == 1

    @property
    def rows(self) -> dict[RecordKey, Row | None]:
        cells = list(self.roots)[:: len(self.roots) // _ROWS + 1]
        return {cell: row_at(self.field.finds[0], self.roots[cell]) for cell in cells}

    def is_displaced(self, profile: Profile) -> bool:
        """Whether most of its values stand where a neighbour in the profile may have moved to."""
        rows = self.rows if profile.row else {}
        displaced = (profile.is_displaced(r, self.reads[c][0].reading) for c, r in rows.items())
        return 2 * sum(displaced) > len(rows)

    def agreement(self, other: "Column") -> float | None:
        """The share of the records that both fill in which they agree; None if there are none."""
        both = [cell for cell in self.reads if cell in other.reads]
        same = sum(agree(self._first(cell), other._first(cell)) for cell in both)
        return same / len(both) if both else None

    def equals(self, other: "Column") -> bool:
        """Whether nearly all of its values are exactly those of the other column."""
        same = sum(c in other.reads and self._all(c) == other._all(c) for c in self.reads)
        return bool(self.reads) and same >= 0.8 * len(self.reads)

    def is_written_as(self, other: "Column") -> bool:
        """Whether each of its values has the same text as the other's, however that is parsed."""
        theirs = other.reads
        return all(
            c in theirs and own[0].span == theirs[c][0].span for c, own in self.reads.items()
        )

    def surrounds(self, other: "Column") -> bool:
        """Whether most of its values are the other's with more text around them."""
        spans = (
            (own[0].span, other.reads[c][0].span)
            for c, own in self.reads.items()
            if c in other.reads
        )
        return 2 * sum(inner in outer != inner for outer, inner in spans) > len(self.reads)

    def recall(self, known: Mapping[Document, Mapping[str, Value]]) -> float | None:
        """The share of the known values that it gives; None if none are known."""
        values = {d: page[self.field.name] for d, page in known.items() if self.field.name in page}
        found = sum(
            (document, 0) in self.reads
            and self._all((document, 0)) == (value if isinstance(value, list) else [value])
            for document, value in values.items()
        )
        return found / len(values) if values else None

    def recall_among(
        self, entries: Mapping[Document, Sequence[Mapping[str, Value]]]
    ) -> float | None:
        """Like `recall`, for some entries of lists, which may have come in any order.

        A few values in common are chance, and count for nothing.
        """
        name, shown = self.field.name, Counter[tuple[Document, str]]()
        for cell in self.reads:
            shown[cell[0], repr(self._all(cell))] += 1
        values = Counter(
            (document, repr(value if isinstance(value, list) else [value]))
            for document, found in entries.items()
            for value in (entry[name] for entry in found if name in entry)
        )
        share = (values & shown).total() / values.total() if values else None
        return share and share * (share >= _MOST)

    def _first(self, cell: RecordKey) -> Value:
        return self.reads[cell][0].reading.value

    def _all(self, cell: RecordKey) -> list[Value]:
        return [read.reading.value for read in self.reads[cell]]
