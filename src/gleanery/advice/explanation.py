"""What the learner decided for each property, and why."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from gleanery.advice.hints import hints_for
from gleanery.advice.samples import sample_sites
from gleanery.documents import Document, Unreadable
from gleanery.learning.learn import Lesson, learn
from gleanery.learning.proposals import Proposal
from gleanery.learning.study import Candidate, Choice
from gleanery.lifecycle.corrections import Correction, TemplateReader, complaints, with_pages
from gleanery.ontology import Ontology
from gleanery.pipeline import Pipeline
from gleanery.pipeline.examples import Examples
from gleanery.records import Record
from gleanery.wrappers.model import RecordRule, Wrapper
from gleanery.wrappers.replay import Replayer

_RUNNERS_UP = 3
_SAMPLES = 3
_READINGS = 4
_REASONS = 7


@dataclass
class Alternative:
    """A slot that was weighed for a property, or a reading that was weighed for a class."""

    place: str
    chance: float
    samples: list[str]
    reasons: list[tuple[str, float]]
    """The weightiest features, with what each adds to the log-odds."""


@dataclass
class Decision:
    """What the learner decided for one property."""

    name: str
    finds: list[str]
    """How the wrapper reaches it; empty if it was not found."""
    filled: str
    chosen: Alternative | None
    runners_up: list[Alternative]
    hints: list[str]
    confidence: float = 0.0
    """The chosen slot's chance together with its reading's."""


@dataclass
class Explanation:
    """The decisions for one class on one template, or for one document that needs no template."""

    site: str
    subject: str
    documents: Sequence[Document]
    objection: str | None = None
    decisions: list[Decision] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    """The records of the first document."""
    readings: list[Alternative] = field(default_factory=list)
    """The reading that was chosen, or came nearest to that, and then those that lost."""


def explain_sites(
    ontology: Ontology, inputs: Iterable[Document | Unreadable], examples: Examples | None = None
) -> Iterator[Explanation]:
    """Learn from a sample of each site, as `extract` would with no saved wrapper."""
    learned = [cls for cls in ontology.concrete if cls.origin in ("page", "list")]
    for site, documents in sample_sites(inputs).items():
        pages = [document for document in documents if document.has_tree]
        given = [e for e in examples.take(site, pages) if e.document.has_tree] if examples else []
        pages = with_pages(given, pages) if given else pages
        for lesson in learn(pages, ontology, given) if learned and pages else ():
            if examples:
                _complain(lesson, given, ontology, examples)
            yield from (_of_proposal(site, lesson, p, ontology) for p in lesson.proposals)
        if len(learned) < len(ontology.concrete):
            yield from _of_others(site, documents[:_SAMPLES], ontology)
        elif not pages:
            yield Explanation(site, "nothing", documents, "none of them is a page or a reply")


def _complain(
    lesson: Lesson, given: Sequence[Correction], ontology: Ontology, examples: Examples
) -> None:
    own = [example for example in given if example.document in lesson.documents]
    found = TemplateReader(ontology).matches(lesson.wrapper or Wrapper("", ()), own)
    for example, match in zip(own, found, strict=True):
        for complaint in complaints(example, match, own, ontology):
            examples.warn(complaint)


def _of_proposal(site: str, lesson: Lesson, proposal: Proposal, ontology: Ontology) -> Explanation:
    name, rule = proposal.study.cls.name, proposal.rule
    subject = f"a list of {name} at {rule.select}" if rule and rule.select else f"one {name} a page"
    explanation = Explanation(site, subject, lesson.documents, proposal.objection)
    explanation.decisions = list(_decisions(proposal, rule, ""))
    explanation.readings = _readings(proposal)
    if lesson.wrapper and rule:
        replay = Replayer(replace(lesson.wrapper, records=(rule,)), ontology)
        explanation.records = replay.records(proposal.study.scopes[0].layout.page)
        first = proposal.study.scopes[0].layout.document
        explanation.documents = [first, *(d for d in lesson.documents if d is not first)]
    return explanation


def _of_others(
    site: str, documents: Sequence[Document], ontology: Ontology
) -> Iterator[Explanation]:
    """The explanations of posts, facts and features, which consist of their evidence."""
    by_source = {document.source: document for document in documents}
    for outcome in Pipeline(ontology).run(documents):
        records = [
            r
            for r in outcome.records
            if ontology.classes[r["@type"]].origin not in ("page", "list")
        ]
        if document := by_source.pop(outcome.source, None):
            subject = ", ".join(dict.fromkeys(r["@type"] for r in records)) or "nothing"
            subject += f" by the wrapper {outcome.wrapper}" if outcome.wrapper else ""
            objection = None if records else outcome.reason or "no rule or reader matched"
            yield Explanation(site, subject, [document], objection, records=records)


def _decisions(proposal: Proposal, rule: RecordRule | None, prefix: str) -> Iterator[Decision]:
    fields = {spec.name: spec for spec in rule.fields} if rule else {}
    order = list(proposal.study.cls.properties)
    for choice in sorted(proposal.choices, key=lambda choice: order.index(choice.target.prop.name)):
        name, count = choice.target.prop.name, len(proposal.study.scopes)
        yield Decision(
            prefix + name,
            [str(find) for find in fields[name].finds] if name in fields else [],
            f"{len(choice.hits)} of {count} {'entries' if proposal.region else 'pages'}",
            _alternative(choice.chosen[0], proposal) if choice.chosen else None,
            _runners_up(choice, proposal),
            [] if choice in proposal.found else hints_for(choice, proposal.study),
            choice.confidence,
        )
    parts = {part.name: part for part in rule.parts} if rule else {}
    for name, part in proposal.parts.items():
        yield from _decisions(part, parts.get(name), f"{prefix}{name}.")


def _readings(proposal: Proposal) -> list[Alternative]:
    if (tried := proposal.tried) is None:
        return []
    order = sorted(
        range(len(tried.readings)), key=lambda at: (at != proposal.reading, -tried.chances[at])
    )
    found = []
    for at in order[:_READINGS]:
        reading = tried.readings[at]
        entries = [] if reading.is_page else reading.scopes[:_SAMPLES]
        samples = [e.layout.text(e.start, e.end) for e in entries if e.start < e.end]
        chance, reasons = float(tried.chances[at]), _weightiest(tried.reasons(at))
        found.append(Alternative(str(reading), chance, samples, reasons))
    return found


def _weightiest(reasons: dict[str, float]) -> list[tuple[str, float]]:
    ranked = sorted(reasons.items(), key=lambda reason: -abs(reason[1]))
    return [(name, round(gain, 1)) for name, gain in ranked[:_REASONS] if abs(gain) >= 0.05]


def _runners_up(choice: Choice, proposal: Proposal) -> list[Alternative]:
    """The best slots that would have given other values."""
    seen = {value for hit in choice.hits.values() for value in [repr(hit.values)]}
    others = []
    for candidate in choice.ranking:
        if (values := repr(candidate.hits[0].values)) not in seen:
            seen.add(values)
            others.append(candidate)
    return [_alternative(candidate, proposal) for candidate in others[:_RUNNERS_UP]]


def _alternative(candidate: Candidate, proposal: Proposal) -> Alternative:
    cell = candidate.hits[0].cell
    find = cell.find
    if cell.element is not None and not (find.label or find.column or find.select):
        steps = [element.role for element in cell.scope.lineage(cell.element)[:3]]
        find = replace(find, select=" > ".join(reversed(steps)))
    samples = dict.fromkeys("; ".join(read.span for read in hit.reads) for hit in candidate.hits)
    reasons = _weightiest(proposal.assessment.reasons(candidate))
    return Alternative(str(find), candidate.chance, list(samples)[:_SAMPLES], reasons)
