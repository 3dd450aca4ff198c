"""What gleanery produces: records, and the evidence for their values."""

from collections.abc import Callable, ItemsView, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

Value: TypeAlias = Any
"""What JSON can hold: text, a number, a boolean, None, or a list or dict of those."""


@dataclass(slots=True)
class Evidence:
    """Where one value was read."""

    text: str
    """The span, as written."""
    context: str
    """The whole text node or sentence around it."""
    path: str
    """Its place in the document."""
    confidence: float
    parse: Value = None
    """For a fact in prose, the parse tree of the rule that found it."""
    source: str | None = None
    """For a stored record, the document that it came from."""
    precision: float | None = None
    """For a date counted back from now, the seconds in its unit. The store uses it; it is not
    printed."""

    def to_dict(self) -> dict[str, Value]:
        entry: dict[str, Value] = {
            "text": self.text,
            "context": self.context,
            "path": self.path,
            "confidence": self.confidence,
        }
        if self.parse is not None:
            entry["parse"] = self.parse
        if self.source is not None:
            entry["source"] = self.source
        return entry


Proof: TypeAlias = dict[str, list[Evidence]] | Callable[[], dict[str, list[Evidence]]]
"""A record's evidence, or a function that makes it: most records are never asked for theirs."""


class Record(Mapping[str, Value]):
    """One thing of an ontology's class, as a read-only mapping with the keys of its JSON form.

    Keys that start with `@` are gleanery's (`@type`, `@source`, `@url`, ...); the others are the
    class's properties. `evidence` maps a property to one entry for each of its values.
    """

    __slots__ = ("_evidence", "_fields")

    def __init__(self, fields: dict[str, Value], evidence: Proof | None = None) -> None:
        self._fields = fields
        self._evidence = evidence or {}

    @property
    def evidence(self) -> dict[str, list[Evidence]]:
        if callable(self._evidence):
            self._evidence = self._evidence()
        return self._evidence

    def __reduce__(self) -> tuple[Any, ...]:
        return Record, (self._fields, self.evidence)

    @classmethod
    def assemble(
        cls,
        type_name: str,
        source: str,
        url: str | None,
        values: dict[str, Value],
        evidence: Proof,
        warnings: dict[str, str],
    ) -> "Record":
        """The record that an extractor gives for its values, with its keys in a fixed order."""
        fields = {"@type": type_name, "@source": source, "@url": url, **values}
        if warnings:
            fields["@warnings"] = warnings
        return cls(fields, evidence)

    def __getitem__(self, key: str) -> Value:
        return self._fields[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def get(self, key: str, default: Value = None) -> Value:
        return self._fields.get(key, default)  # `Mapping`'s own raises and catches

    def items(self) -> ItemsView[str, Value]:
        return self._fields.items()  # `Mapping`'s own looks up each key

    def __repr__(self) -> str:
        return f"Record({self._fields!r})"

    def to_dict(self, *, evidence: bool = False) -> dict[str, Value]:
        """The record as the command prints it; with `evidence`, as `--evidence` prints it."""
        fields = dict(self._fields)
        if evidence:
            fields["@evidence"] = {
                name: [entry.to_dict() for entry in entries]
                for name, entries in self.evidence.items()
            }
        return fields


def properties_of(record: Mapping[str, Value]) -> dict[str, Value]:
    """A record's own properties, without gleanery's `@` keys."""
    return {name: value for name, value in record.items() if name[0] != "@"}


def is_filled(value: Value) -> bool:
    """Whether a property has a value; `0` and `False` are values."""
    return value is not None and value != []
