"""Making a value null, and saying why, where it would more likely be wrong than right."""

from collections.abc import Sequence

from gleanery.lifecycle.outcome import Outcome, Status
from gleanery.lifecycle.routing.drift import Health
from gleanery.lifecycle.routing.router import Visit
from gleanery.ontology import Ontology
from gleanery.records import Record, is_filled
from gleanery.wrappers.verify import Fault, Key

_DOUBTS = {
    Fault.CONTRADICTED: "another place on the page gives a different value",
    Fault.SWAPPED: "it looks like the value of another property",
    Fault.SHIFTED: "its place on the page seems to have gone to another value",
    Fault.MISDATED: "the site has begun to write day and month in the other order",
}
_WITHHELD = (Fault.SWAPPED, Fault.SHIFTED)


def withhold_doubtful(visits: Sequence[Visit], health: Health, ontology: Ontology) -> None:
    """Null the values of broken, swapped and shifted fields, and flag the other doubtful ones."""
    for visit in visits:
        for key in sorted(health.misdated):
            _flag(visit.outcome, key, _DOUBTS[Fault.MISDATED], ontology, withhold=False)
        for key, fault in visit.faults.items():
            if key in health.broken and fault is not Fault.MOVED:
                _flag(visit.outcome, key, health.broken[key], ontology, withhold=True)
            elif fault in _DOUBTS and key not in health.excused:
                _flag(visit.outcome, key, _DOUBTS[fault], ontology, withhold=fault in _WITHHELD)


def _flag(outcome: Outcome, key: Key, warning: str, ontology: Ontology, *, withhold: bool) -> None:
    kind, name = key
    prop = ontology.classes[kind].properties[name]
    records = []
    for record in outcome.records:
        if record["@type"] == kind:
            fields, evidence = record.to_dict(), dict(record.evidence)
            fields["@warnings"] = {**fields.get("@warnings", {}), name: warning}
            if withhold:
                fields[name] = [] if prop.many else None
                evidence.pop(name, None)
            record = Record(fields, evidence)
            if not evidence or (prop.required and not is_filled(fields[name])):
                outcome.reason = f"{name}: {warning}"
                continue
        records.append(record)
    outcome.records = records
    if withhold:
        outcome.doubted |= {name}
    if not records:
        outcome.status = Status.REJECTED
