"""Comparing a page's records with an example."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from unicodedata import category

from gleanery.learning.examples import NEAR, Example, Wanted, layout_of
from gleanery.learning.targets import Target
from gleanery.lifecycle.corrections.correction import Correction, as_json
from gleanery.lifecycle.examples import classes_for
from gleanery.ontology import Class, Ontology
from gleanery.records import Record, Value, is_filled
from gleanery.values import Conventions, Reading
from gleanery.wrappers.rules import Read

_SHOWN = 100  # characters of a value
_MINUTE = len("2024-03-05T19:30")


@dataclass(frozen=True)
class Difference:
    """A value of an example that its page does not give."""

    example: str
    """The file and line of the example."""
    source: str
    property: str | None
    """None if the page gives no such record at all, or cannot be read."""
    expected: Value
    found: Value
    """The value that was extracted; or, if there is no record, the reason."""

    def __str__(self) -> str:
        if self.property is None:
            return f"{self.example}: {self.source}: {self.found}"
        values = f"is {quoted(self.found)}, and should be {quoted(self.expected)}"
        return f"{self.example}: {self.source}: {self.property} {values}"


@dataclass(frozen=True)
class ExampleMatch:
    """The record that an example is about, and how like the example's each of its values is."""

    record: Record | None
    likeness: dict[str, float]

    def missed(self, least: float = NEAR) -> list[str]:
        return [name for name, likeness in self.likeness.items() if likeness < least]


def match(example: Example, records: Sequence[Record], ontology: Ontology) -> ExampleMatch:
    """The record that has most of the example's values. A value counts for more if it is rare."""
    classes = {cls.name: cls for cls in classes_for(example.values, example.cls, ontology)}
    rows = [
        (record, {name: _likeness(example, name, record, cls, ontology) for name in example.values})
        for record in records
        if (cls := classes.get(record["@type"]))
    ]
    given = [name for name, value in example.values.items() if is_filled(value)]
    holders = {name: sum(row[name] >= NEAR for _, row in rows) for name in given}

    def merit(record: Record, row: dict[str, float]) -> tuple[float, float]:
        properties = classes[record["@type"]].properties
        held = (name for name in given if row[name] >= NEAR)
        weights = ((1 + (properties[n].type == "title") / 2) * row[n] / holders[n] for n in held)
        return sum(weights), sum(row.values())

    best = max(rows, key=lambda pair: merit(*pair), default=None)
    if best is None or (len(rows) > 1 and given and not any(holders.values())):
        return ExampleMatch(None, dict.fromkeys(example.values, 0.0))
    return ExampleMatch(*best)


def differences(
    example: Correction, records: Sequence[Record], ontology: Ontology, reason: str | None = None
) -> list[Difference]:
    """The example's values that are not read exactly. `reason` says why there are no records."""
    found, head = match(example, records, ontology), (example.origin, example.document.source)
    if found.record is None:
        lack = f"none of its {len(records)} records has {_listed(example.values.items())}"
        lack = lack if records else f"it gives no record: {reason or 'no wrapper fits it'}"
        return [Difference(*head, None, dict(example.values), lack)]
    return [Difference(*head, n, example.values[n], found.record[n]) for n in found.missed(1)]


def quoted(value: Value) -> str:
    text = as_json(value)
    return text if len(text) <= _SHOWN else f"{text[: _SHOWN - 1]}…"


def wanted_for(example: Example, name: str, cls: Class, ontology: Ontology) -> Wanted:
    memo, given = example.document.memo, example.values[name]
    if (key := (__name__, cls.properties[name], as_json(given))) not in memo:
        target = Target(ontology, cls, cls.properties[name], Conventions())
        memo[key] = Wanted(target, given, layout_of(example.document), None)
    wanted: Wanted = memo[key]
    return wanted


def _listed(values: Iterable[tuple[str, Value]]) -> str:
    return " or ".join(f"the {name} {quoted(value)}" for name, value in values if is_filled(value))


def _likeness(example: Example, name: str, record: Record, cls: Class, ontology: Ontology) -> float:
    given, value = example.values[name], record.get(name)
    if given == value or not (is_filled(given) and is_filled(value)):
        return float(given == value or is_filled(given) == is_filled(value))
    if cls.properties[name].type in ontology.classes:
        return float(_has_parts(value, given))
    items = value if isinstance(value, list) else [value]
    texts = [entry.text for entry in record.evidence.get(name, ())] + [""] * len(items)
    reads = [Read(Reading(i, 0, len(t), 1.0), t) for i, t in zip(items, texts, strict=False)]
    likeness = wanted_for(example, name, cls, ontology).likeness_of(reads)
    differs = _differs_in_detail(given, value, cls, name) or _has_another_sign(given, texts[0])
    return min(likeness, NEAR) if differs else likeness


def _has_another_sign(given: Value, shown: str) -> bool:
    """Whether both have currency signs, and none in common."""
    mine, theirs = ({c for c in str(text) if category(c) == "Sc"} for text in (given, shown))
    return bool(mine and theirs) and mine.isdisjoint(theirs)


def _differs_in_detail(given: Value, value: Value, cls: Class, name: str) -> bool:
    """Whether an equal amount has another currency, or an equal day another time."""
    if isinstance(given, dict) and isinstance(value, dict):
        return given.get("currency") not in (None, value.get("currency"))
    is_timed = cls.properties[name].type == "date" and str(given)[10:11] == "T"
    return is_timed and str(given)[:_MINUTE] != str(value)[:_MINUTE]


def _has_parts(value: Value, given: Value) -> bool:
    """Whether a nested object has all that the example says of it."""
    if isinstance(value, list) and isinstance(given, list):
        return len(value) == len(given) and all(map(_has_parts, value, given))
    if isinstance(value, dict) and isinstance(given, dict):
        return all(_has_parts(value.get(name), part) for name, part in given.items())
    return bool(value == given)
