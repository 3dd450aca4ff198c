"""From a site's pages to one wrapper for each template that shows the ontology's things."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from gleanery.documents import Document
from gleanery.garbage import uncollected
from gleanery.learning.deciding import Template
from gleanery.learning.layout import Layout, align
from gleanery.learning.marks import marks_for
from gleanery.learning.prominence import Prominence
from gleanery.learning.proposals import Proposal
from gleanery.learning.proposing import Proposer
from gleanery.learning.rivalry import doubt_shadows, doubt_strays, unfitting_pages
from gleanery.learning.scopes import Scope
from gleanery.learning.study import Known
from gleanery.learning.templates import CLOSELY_ALIKE, templates
from gleanery.ontology import Ontology
from gleanery.values.conventions import site_conventions
from gleanery.wrappers.model import Wrapper

__all__ = ["SAMPLE", "Known", "Lesson", "Proposal", "learn"]

SAMPLE = 10
"""Pages of a template that are studied. More add cost and hardly any accuracy."""
_SAMPLE_TEXTS = 6000  # fewer pages are studied if they are large; this many take about a second
_LEAST_SAMPLE = 4
_DECLARED_CURRENCY = re.compile(
    rb'(?:priceCurrency|price:currency)"(?:\s*:\s*|\s+content=)"([A-Z]{3})"'
)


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


@uncollected()
def learn(
    documents: Sequence[Document],
    ontology: Ontology,
    known: Known | None = None,
    *,
    lists: bool = True,
) -> list[Lesson]:
    """Study these pages of one site. Each is walked, so the caller bounds their number.

    Without `lists`, each page is known to be about one thing, and no list is searched for.
    """
    layouts = [Layout(document) for document in documents]
    texts = (text.text for layout in layouts[:SAMPLE] for text in layout.texts)
    site = site_conventions(
        chain(_currencies(layouts[0]), texts), documents[0].language, documents[0].site
    )
    proposer, rank = Proposer(ontology, site, known or {}, lists), Prominence(layouts)
    studied = [pair for group in templates(layouts) for pair in _sort_out(group, proposer, rank)]
    doubt_strays([proposal for _, proposals in studied for proposal in proposals])
    lessons = []
    for group, proposals in studied:
        lesson = Lesson([layout.document for layout in group], proposals)
        if believed := [proposal for proposal in proposals if proposal.objection is None]:
            for proposal in believed:
                proposal.rule = proposal.to_rule(proposal.study.cls.name)
            others = [pages[0] for pages, theirs in studied if _kind(theirs) != _kind(proposals)]
            lesson.wrapper = Wrapper(
                "",
                tuple(proposal.rule for proposal in believed if proposal.rule),
                site=documents[0].site,
                fingerprint=ontology.fingerprint,
                marks=marks_for([c for p in believed for c in p.choices], group, others),
            )
        lessons.append(lesson)
    return lessons


def _currencies(layout: Layout) -> list[str]:
    """What the page declares, which tells whose dollar or crown it shows."""
    return [code.decode() for code in _DECLARED_CURRENCY.findall(layout.document.markup)[:3]]


def _kind(proposals: Sequence[Proposal]) -> set[tuple[str, bool]]:
    """A wrapper must keep off the pages that show other classes, or a list in place of one."""
    return {(p.study.cls.name, p.region is None) for p in proposals if p.objection is None}


def _sort_out(
    group: list[Layout], proposer: Proposer, rank: Prominence
) -> list[tuple[list[Layout], list[Proposal]]]:
    """Study the group, and again in two parts if some pages neither look nor read like the rest."""
    proposals = _study(group, proposer, rank)
    believed = [proposal for proposal in proposals if proposal.objection is None]
    misfits = set.intersection(*map(unfitting_pages, believed)) if believed else set()
    if misfits or (not believed and len(group) > 1):
        closer = templates(group, CLOSELY_ALIKE)
        strangers = [g for g in closer if misfits.issuperset(g)] if believed else closer[1:]
        rest = [layout for layout in group if not any(layout in g for g in strangers)]
        if strangers and rest:
            return [(g, _study(g, proposer, rank)) for g in (rest, *strangers)]
    return [(group, proposals)]


def _study(group: list[Layout], proposer: Proposer, rank: Prominence) -> list[Proposal]:
    usual_texts = sum(len(layout.texts) for layout in group) // len(group)
    size = min(SAMPLE, max(_LEAST_SAMPLE, _SAMPLE_TEXTS // max(1, usual_texts)))
    taught = [layout for layout in group if layout.document in proposer.known]
    spread = group[:: max(1, len(group) // size)]
    sample = list(dict.fromkeys([*taught, *spread]))[:size]
    align(sample)
    template = Template([Scope.page(layout) for layout in sample], proposer, rank)
    classes = [cls for cls in proposer.ontology.concrete if cls.origin in ("page", "list")]
    proposals = [template.propose(cls) for cls in classes]
    doubt_shadows(proposals)
    return proposals
