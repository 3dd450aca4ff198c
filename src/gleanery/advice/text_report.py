"""An explanation as plain text."""

from collections.abc import Iterator

from gleanery.advice.explanation import Alternative, Decision, Explanation
from gleanery.records import Record, Value
from gleanery.wrappers.rules import LIKELY

_RECORDS = 20
_SAMPLE_WIDTH = 40


def heading(explanation: Explanation) -> str:
    count, first = len(explanation.documents), explanation.documents[0].source
    pages = first if count == 1 else f"{count} pages like {first}"
    if explanation.objection:
        return f"{explanation.site}: no record from {pages}: {explanation.objection}"
    return f"{explanation.site}: {explanation.subject}, from {pages}"


def as_lines(explanation: Explanation) -> Iterator[str]:
    yield heading(explanation)
    for number, reading in enumerate(explanation.readings):
        is_chosen = not number and not explanation.objection
        yield from _alternative("read as" if is_chosen else "not as", reading, reading.place)
    for decision in explanation.decisions:
        yield ""
        yield from _decision(decision)
    if not explanation.decisions:
        for record in explanation.records[:_RECORDS]:
            yield ""
            yield from evidence_lines(record)
        if (more := len(explanation.records) - _RECORDS) > 0:
            yield f"  ... and {more} more"
    yield ""


def _decision(decision: Decision) -> Iterator[str]:
    if decision.chosen:
        finds = ", else ".join(decision.finds) or decision.chosen.place
        verdict = "left out, being only " * (decision.confidence < LIKELY)
        sure = f"{verdict}{decision.confidence:.0%} sure"
        yield f"  {decision.name}: {finds} ({decision.filled}), {sure}"
        yield from _alternative("chosen", decision.chosen)
    else:
        yield f"  {decision.name}: not found"
    for other in decision.runners_up:
        yield from _alternative("runner-up" if decision.chosen else "too weak", other, other.place)
    yield from (f"    {hint}" for hint in decision.hints)


def _alternative(role: str, alternative: Alternative, place: str = "") -> Iterator[str]:
    samples = " | ".join(_shortened(sample) for sample in alternative.samples)
    yield f"    {role:9} {alternative.chance:5.0%}  " + "  at ".join(filter(None, (samples, place)))
    yield " " * 21 + ", ".join(f"{name} {gain:+.1f}" for name, gain in alternative.reasons)


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _SAMPLE_WIDTH else text[: _SAMPLE_WIDTH - 1] + "…"


def evidence_lines(record: Record) -> Iterator[str]:
    """A record's values with their places, and for a fact its sentence and parse tree."""
    yield f"  {record['@type']}" + (f" ({record['@status']})" if "@status" in record else "")
    parsed = None
    for name, entries in record.evidence.items():
        for entry in entries[:3]:
            yield f"    {name}: {_shortened(entry.text)}  at {entry.path}"
            parsed = parsed or (entry if entry.parse else None)
    if parsed:
        yield f"    in: {parsed.context}"
        yield from _tree(parsed.parse, "      ")


def _tree(node: Value, indent: str) -> Iterator[str]:
    yield f"{indent}{node['match']}: {node['text']}"
    for part in node.get("parts", ()):
        yield from _tree(part, indent + "  ")
