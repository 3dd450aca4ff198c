"""What the learner decided for each property, and why."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from gleanery.advice.hints import hints_for
from gleanery.advice.samples import sample_sites
from gleanery.documents import Document, Unreadable
from gleanery.learning.assignment import Choice
from gleanery.learning.learner import Lesson, learn
from gleanery.learning.proposals import Proposal
from gleanery.learning.scoring import Candidate
from gleanery.ontology import Ontology
from gleanery.pipeline import Pipeline
from gleanery.records import Record
from gleanery.wrappers.model import RecordRule
from gleanery.wrappers.replay import Replayer

_RUNNERS_UP = 3
_SAMPLES = 3


@dataclass
class Contender:
    """A slot that was weighed for a property."""

    place: str
    score: float
    samples: list[str]
    clues: list[tuple[str, float]]
    """With what each adds to the score, weightiest first."""


@dataclass
class Verdict:
    name: str
    finds: list[str]
    """How the wrapper reaches it; empty if it was not found."""
    filled: str
    chosen: Contender | None
    runners_up: list[Contender]
    hints: list[str]


@dataclass
class Explanation:
    """Of one class on one template; or, for what needs no template, of one document."""

    site: str
    subject: str
    documents: Sequence[Document]
    objection: str | None = None
    verdicts: list[Verdict] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    """Of the first document."""


def explain(ontology: Ontology, inputs: Iterable[Document | Unreadable]) -> Iterator[Explanation]:
    """Learn from a sample of each site, as `extract` would with no saved wrapper."""
    learned = [cls for cls in ontology.concrete if cls.origin in ("page", "list")]
    for site, documents in sample_sites(inputs).items():
        pages = [document for document in documents if document.has_tree]
        for lesson in learn(pages, ontology) if learned and pages else ():
            yield from (_of_proposal(site, lesson, p, ontology) for p in lesson.proposals)
        if len(learned) < len(ontology.concrete):
            yield from _of_others(site, documents[:_SAMPLES], ontology)
        elif not pages:
            yield Explanation(site, "nothing", documents, "none of them is a page or a reply")


def _of_proposal(site: str, lesson: Lesson, proposal: Proposal, ontology: Ontology) -> Explanation:
    name, rule = proposal.study.cls.name, proposal.rule
    subject = f"a list of {name} at {rule.select}" if rule and rule.select else f"one {name} a page"
    explanation = Explanation(site, subject, lesson.documents, proposal.objection)
    explanation.verdicts = list(_verdicts(proposal, rule, ""))
    if lesson.wrapper and rule:
        replay = Replayer(replace(lesson.wrapper, records=(rule,)), ontology)
        explanation.records = replay.records(proposal.study.scopes[0].layout.page)
        first = proposal.study.scopes[0].layout.document
        explanation.documents = [first, *(d for d in lesson.documents if d is not first)]
    return explanation


def _of_others(
    site: str, documents: Sequence[Document], ontology: Ontology
) -> Iterator[Explanation]:
    """Posts, facts and features are explained by their evidence."""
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


def _verdicts(proposal: Proposal, rule: RecordRule | None, prefix: str) -> Iterator[Verdict]:
    fields = {spec.name: spec for spec in rule.fields} if rule else {}
    for choice in proposal.choices:
        name, count = choice.target.prop.name, len(proposal.study.scopes)
        yield Verdict(
            prefix + name,
            [str(find) for find in fields[name].finds] if name in fields else [],
            f"{len(choice.hits)} of {count} {'entries' if proposal.region else 'pages'}",
            _contender(choice.chosen[0]) if choice.chosen else None,
            _runners_up(choice),
            [] if choice.chosen else hints_for(choice, proposal.study),
        )
    parts = {part.name: part for part in rule.parts} if rule else {}
    for name, part in proposal.parts.items():
        yield from _verdicts(part, parts.get(name), f"{prefix}{name}.")


def _runners_up(choice: Choice) -> list[Contender]:
    """The best slots that would have given other values."""
    seen = {value for hit in choice.hits.values() for value in [repr(hit.values)]}
    others = []
    for candidate in choice.ranking:
        if (values := repr(candidate.hits[0].values)) not in seen:
            seen.add(values)
            others.append(candidate)
    return [_contender(candidate) for candidate in others[:_RUNNERS_UP]]


def _contender(candidate: Candidate) -> Contender:
    cell = candidate.hits[0].cell
    find = cell.find
    if cell.element is not None and not (find.label or find.column):
        steps = [element.role for element in cell.scope.lineage(cell.element)[:3]]
        find = replace(find, select=" > ".join(reversed(steps)))
    samples = dict.fromkeys("; ".join(read.span for read in hit.reads) for hit in candidate.hits)
    clues = [
        (name, round(gain, 1)) for name, gain in candidate.findings.items() if abs(gain) >= 0.05
    ]
    clues.sort(key=lambda clue: -abs(clue[1]))
    return Contender(str(find), round(candidate.score, 1), list(samples)[:_SAMPLES], clues)
