"""From a site's pages to one wrapper for each template that shows the ontology's things."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain

from gleanery.documents import Document
from gleanery.garbage import uncollected
from gleanery.learning.examples import Example, Unmet
from gleanery.learning.names import Lexicon
from gleanery.learning.page import CLOSELY_ALIKE, Layout, Scope, align, templates
from gleanery.learning.proposals import Proposal, Proposer, object_to_shadows, object_to_strays
from gleanery.learning.readings import Prominence
from gleanery.learning.selectors import marks_for
from gleanery.learning.targets import as_it_looks
from gleanery.ontology import Class, Ontology
from gleanery.values.conventions import site_conventions
from gleanery.wrappers.model import RecordRule, Wrapper

__all__ = ["SAMPLE", "Example", "Lesson", "Proposal", "Unmet", "learn", "learn_within"]

SAMPLE = 8
"""How many pages of a template are studied. More add cost and hardly any accuracy."""
_SAMPLE_TEXTS = 4800  # fewer pages are studied if they are large; this many take about a second
_LEAST_SAMPLE = 4
_MINOR_LIST = 0.3  # of the share that a list has of its usual page
_DECLARED_CURRENCY = re.compile(
    rb'(?:priceCurrency|price:currency)"(?:\s*:\s*|\s+content=)"([A-Z]{3})"'
)


@dataclass
class Lesson:
    """What came of studying one template."""

    documents: list[Document]
    """The pages of the template."""
    proposals: list[Proposal] = field(default_factory=list)
    wrapper: Wrapper | None = None
    """The learned wrapper, if any. It has no id, which is given by whoever keeps it."""
    proposer: Proposer | None = None

    @property
    def objection(self) -> str:
        return "; ".join(dict.fromkeys(p.objection for p in self.proposals if p.objection))

    @property
    def unmet(self) -> list[Unmet]:
        """The examples' values that are not on their pages."""
        believed = [proposal for proposal in self.proposals if proposal.rule]
        return [unmet for proposal in believed or self.proposals for unmet in proposal.unmet]


@uncollected()
def learn(
    documents: Sequence[Document],
    ontology: Ontology,
    examples: Sequence[Example] = (),
    *,
    lists: bool = True,
) -> list[Lesson]:
    """A lesson for each template among these pages of one site.

    Every page is parsed, so the caller bounds their number. An example counts only if its document
    is one of them. Without `lists`, each page is known to be about one thing, and no list is
    searched for.
    """
    layouts, proposer = prepare(documents, ontology, examples, lists=lists)
    studied = [pair for group in templates(layouts) for pair in _sort_out(group, proposer)]
    object_to_strays([proposal for _, proposals in studied for proposal in proposals])
    lessons = []
    for group, proposals in studied:
        others = [pages[0] for pages, theirs in studied if _kind(theirs) != _kind(proposals)]
        wrapper = wrapper_of(proposals, group, others, ontology)
        lessons.append(Lesson([layout.document for layout in group], proposals, wrapper, proposer))
    return lessons


@uncollected()
def learn_within(
    rule: RecordRule,
    cls: Class,
    documents: Sequence[Document],
    ontology: Ontology,
    examples: Sequence[Example] = (),
) -> Proposal | None:
    """The class's fields in the records that `rule` finds on these pages; None if it finds none."""
    layouts, proposer = prepare(documents, ontology, examples)
    proposal = proposer.within(proposer.hypotheses(cls, sample_pages(layouts, examples)), rule)
    if proposal is not None:
        proposal.rule = proposal.to_rule(rule.name)
    return proposal


def prepare(
    documents: Sequence[Document],
    ontology: Ontology,
    examples: Sequence[Example] = (),
    *,
    lists: bool = True,
) -> tuple[list[Layout], Proposer]:
    """The pages' layouts, and a proposer that knows their site's conventions."""
    classes = ontology.classes.values()
    lexicons = [Lexicon(as_it_looks(p, cls)) for cls in classes for p in cls.properties.values()]
    is_label = cache(lambda text: len(text) < 60 and any(x.label(text) > 0.7 for x in lexicons))
    shown = {example.document for example in examples}  # their values may be anywhere
    layouts = [Layout(document, is_label, whole=document in shown) for document in documents]
    texts = (text.text for layout in layouts[:SAMPLE] for text in layout.texts)
    first = documents[0]
    site = site_conventions(chain(_currencies(layouts[0]), texts), first.language, first.site)
    return layouts, Proposer(ontology, site, Prominence(layouts), examples, lists)


def sample_pages(group: Sequence[Layout], examples: Sequence[Example] = ()) -> list[Scope]:
    """The pages of a template that are studied, aligned; those of the examples come first."""
    usual_texts = sum(len(layout.texts) for layout in group) // len(group)
    size = min(SAMPLE, max(_LEAST_SAMPLE, _SAMPLE_TEXTS // max(1, usual_texts)))
    hard = [
        layout
        for layout in group
        if any(e.document is layout.document and not e.soft for e in examples)
    ]
    soft = [layout for layout in group if any(e.document is layout.document for e in examples)]
    spread = group[:: max(1, len(group) // size)]
    sample = list(dict.fromkeys([*hard, *soft, *spread]))[: max(size, len(hard) + 2)]
    align(sample)
    return [Scope.page(layout) for layout in sample]


def learned_classes(ontology: Ontology) -> list[Class]:
    return [cls for cls in ontology.concrete if cls.origin in ("page", "list")]


def wrapper_of(
    proposals: Sequence[Proposal],
    group: Sequence[Layout],
    others: Sequence[Layout],
    ontology: Ontology,
) -> Wrapper | None:
    """The wrapper for the proposals that are believed, with marks that keep it off `others`."""
    believed = [proposal for proposal in proposals if proposal.objection is None]
    for proposal in believed:
        proposal.rule = proposal.to_rule(proposal.study.cls.name)
        if not (proposal.rule.fields or proposal.rule.parts):
            proposal.rule, proposal.objection = None, "no selector reaches its values"
    if not (rules := tuple(proposal.rule for proposal in believed if proposal.rule)):
        return None
    marks = marks_for([choice for p in believed for choice in p.found], group, others)
    site = group[0].document.site
    return Wrapper("", rules, site=site, fingerprint=ontology.fingerprint, marks=marks)


def _currencies(layout: Layout) -> list[str]:
    """The currency codes that the page's metadata declares, which tell whose dollar it shows."""
    return [code.decode() for code in _DECLARED_CURRENCY.findall(layout.document.markup)[:3]]


def _kind(proposals: Sequence[Proposal]) -> set[tuple[str, bool]]:
    """The classes that a template shows, each with whether the page is one record of it.

    A wrapper's marks must keep it off the templates of any other kind.
    """
    return {(p.study.cls.name, p.region is None) for p in proposals if p.objection is None}


def _sort_out(group: list[Layout], proposer: Proposer) -> list[tuple[list[Layout], list[Proposal]]]:
    """Study the group, and again in two parts if some pages neither look nor read like the rest."""
    proposals = _study(group, proposer)
    believed = [proposal for proposal in proposals if proposal.objection is None]
    misfits = set.intersection(*map(_unfitting_pages, believed)) if believed else set()
    if misfits or (not believed and len(group) > 1):
        closer = templates(group, CLOSELY_ALIKE)
        strangers = [g for g in closer if misfits.issuperset(g)] if believed else closer[1:]
        rest = [layout for layout in group if not any(layout in g for g in strangers)]
        if strangers and rest:
            return [(g, _study(g, proposer)) for g in (rest, *strangers)]
    return [(group, proposals)]


def _study(group: list[Layout], proposer: Proposer) -> list[Proposal]:
    pages = sample_pages(group, proposer.examples)
    classes = learned_classes(proposer.ontology)
    proposals = [proposer.propose(proposer.hypotheses(cls, pages)) for cls in classes]
    object_to_shadows(proposals)
    return proposals


def _unfitting_pages(proposal: Proposal) -> set[Layout]:
    """The studied pages that have little of what was found on the others."""
    if region := proposal.region:
        shares = {
            page.layout: sum(e.end - e.start for e in entries) / (page.end or 1) if entries else -1
            for page, entries in region.entries.items()
        }
        least = _MINOR_LIST * max(shares.values())
        return {page for page, share in shares.items() if share < least}
    found = [
        choice for choice in proposal.found if choice.target.prop.type != "title"
    ] or proposal.found
    return {
        page.layout
        for page in proposal.study.scopes
        if found and 2 * sum(page in choice.hits for choice in found) <= len(found)
    }
