"""From a site's pages to one wrapper for each template that shows the ontology's things."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gleanery.documents import Document
from gleanery.learning.deciding import Template
from gleanery.learning.layout import Layout, align
from gleanery.learning.marks import marks_for
from gleanery.learning.prominence import Prominence
from gleanery.learning.proposals import Proposal
from gleanery.learning.proposing import Proposer
from gleanery.learning.scopes import Scope
from gleanery.learning.study import Known
from gleanery.learning.templates import templates
from gleanery.ontology import Ontology
from gleanery.values.conventions import site_conventions
from gleanery.wrappers.model import Wrapper

__all__ = ["SAMPLE", "Known", "Lesson", "Proposal", "learn"]

SAMPLE = 10
"""Pages of a template that are studied. More add cost and hardly any accuracy."""


@dataclass
class Lesson:
    """What came of studying one template."""

    documents: list[Document]
    """The pages that belong to it."""
    proposals: list[Proposal] = field(default_factory=list)
    wrapper: Wrapper | None = None
    """Without an id: that is given by whoever keeps it."""

    @property
    def objection(self) -> str:
        return "; ".join(dict.fromkeys(p.objection for p in self.proposals if p.objection))


def learn(
    documents: Sequence[Document], ontology: Ontology, known: Known | None = None
) -> list[Lesson]:
    """Study these pages of one site. Each is walked, so the caller bounds their number."""
    layouts = [Layout(document) for document in documents]
    texts = (text.text for layout in layouts[:SAMPLE] for text in layout.texts)
    site = site_conventions(texts, documents[0].language, documents[0].site)
    groups = templates(layouts)
    proposer, rank = Proposer(ontology, site, known or {}), Prominence(layouts)
    lessons = [_study(group, proposer, rank) for group in groups]
    for lesson, group in zip(lessons, groups, strict=True):
        if rules := [p for p in lesson.proposals if p.rule]:
            pairs = zip(lessons, groups, strict=True)
            others = [g[0] for other, g in pairs if not any(p.rule for p in other.proposals)]
            lesson.wrapper = Wrapper(
                "",
                tuple(p.rule for p in rules if p.rule),
                site=documents[0].site,
                fingerprint=ontology.fingerprint,
                marks=marks_for([c for p in rules for c in p.choices], group, others),
            )
    return lessons


def _study(group: list[Layout], proposer: Proposer, rank: Prominence) -> Lesson:
    taught = [layout for layout in group if layout.document in proposer.known]
    spread = group[:: max(1, len(group) // SAMPLE)]
    sample = list(dict.fromkeys([*taught, *spread]))[:SAMPLE]
    align(sample)
    template = Template([Scope.page(layout) for layout in sample], proposer, rank)
    classes = [cls for cls in proposer.ontology.concrete if cls.origin in ("page", "list")]
    proposals = [template.propose(cls) for cls in classes]
    for proposal in proposals:
        if proposal.objection is None:
            proposal.rule = proposal.to_rule(proposal.study.cls.name)
    return Lesson([layout.document for layout in group], proposals)
