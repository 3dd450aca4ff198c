"""Saying why a value of an example was not used."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from gleanery.learning.examples import sought
from gleanery.lifecycle.corrections.correction import Correction
from gleanery.lifecycle.corrections.differences import ExampleMatch, quoted, wanted_for
from gleanery.lifecycle.examples import classes_for
from gleanery.ontology import Ontology
from gleanery.records import is_filled


def complaints(
    example: Correction, found: ExampleMatch, others: Sequence[Correction], ontology: Ontology
) -> Iterator[str]:
    """A message for each value of the example that the final wrapper does not give exactly."""
    head, missed = head_of(example), found.missed()
    for name in found.missed(1):
        value = example.values[name]
        if found.record is not None and name not in missed:
            yield f"{head}{name}: {quoted(value)} is taken as {quoted(found.record[name])}"
        elif found.record is not None or is_filled(value):
            yield f"{head}{name}: {quoted(value)} {_cause(example, name, others, ontology)}"


def head_of(example: Correction) -> str:
    return "".join(f"{part}: " for part in (example.origin, example.document.source) if part)


def clashes(examples: Sequence[Correction]) -> Iterator[tuple[Correction, Correction, list[str]]]:
    """The pairs of examples that give one page different values, with the properties' names.

    They contradict each other only if the page has one record, which the caller checks.
    """
    for one, other in combinations(examples, 2):
        if one.document is other.document and one.cls == other.cls:
            if names := [n for n, v in one.values.items() if other.values.get(n, v) != v]:
                yield one, other, names


def _cause(example: Correction, name: str, others: Sequence[Correction], ontology: Ontology) -> str:
    cls = classes_for(example.values, example.cls, ontology)[0]
    prop, value = cls.properties[name], example.values[name]
    if prop.type in ontology.classes and not prop.pattern:
        return "is a nested object, which cannot be taught; edit its <record> in the wrapper"
    rivals = [o for o in others if o is not example and name in o.values]
    if is_filled(value):
        if not wanted_for(example, name, cls, ontology).is_readable:
            return f"cannot be read as {cls.name}.{name}, of the type {prop.type}"
        if not (search := sought(example, name, cls, ontology)).is_there:
            nearest = f"; the nearest text is {quoted(search.nearest)}" if search.nearest else ""
            same = [o.origin for o in rivals if _is_same_thing(example, o, name)]
            against = f", and contradicts {' and '.join(same)}" if same else ""
            return f"is not on the page{against}{nearest}"
    if rivals:
        origins = " and ".join(dict.fromkeys(other.origin for other in rivals[:3]))
        return f"contradicts {origins}, since no one place gives both; correct or remove one"
    if not is_filled(value):
        return "could not be taught; give another value of the same record with it"
    return "is on the page, but no place in its record gives it; give more of that record"


def _is_same_thing(one: Correction, other: Correction, but: str) -> bool:
    shared = (one.values.keys() & other.values.keys()) - {but}
    is_alike = bool(shared) and all(one.values[name] == other.values[name] for name in shared)
    return is_alike and one.document is other.document
