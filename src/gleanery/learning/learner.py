"""From a site's pages to one wrapper for each template that shows the ontology's things."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gleanery.documents import Document
from gleanery.learning.assignment import Choice, assign
from gleanery.learning.finding import field_for
from gleanery.learning.layout import Layout, align
from gleanery.learning.marks import marks_for
from gleanery.learning.page_clues import PAGE
from gleanery.learning.scopes import Scope
from gleanery.learning.study import Known, Study, Target
from gleanery.learning.templates import templates
from gleanery.ontology import Class, Ontology
from gleanery.values import Conventions
from gleanery.values.conventions import site_conventions
from gleanery.wrappers.model import RecordRule, Wrapper

SAMPLE = 10
"""Pages of a template that are studied. More add cost and hardly any accuracy."""
_FIRM = 4.5  # a score that a label or a declaration reaches, and looks alone do not


@dataclass
class Proposal:
    """One way to read a class from a template."""

    study: Study
    choices: list[Choice]
    rule: RecordRule | None = None
    objection: str | None = None
    """Why it is not believed, if there is no rule."""

    @property
    def support(self) -> float:
        return sum(c.score for c in self.choices if c.target.prop.type != "title")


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
    """Study these pages of one site. Each is parsed and walked, so the caller bounds their number."""
    layouts = [Layout(document) for document in documents]
    texts = (text.text for layout in layouts[:SAMPLE] for text in layout.texts)
    site = site_conventions(texts, documents[0].language, documents[0].site)
    groups = templates(layouts)
    lessons = [_study(group, ontology, site, known or {}) for group in groups]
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


def _study(group: list[Layout], ontology: Ontology, site: Conventions, known: Known) -> Lesson:
    taught = [layout for layout in group if layout.document in known]
    spread = group[:: max(1, len(group) // SAMPLE)]
    sample = list(dict.fromkeys([*taught, *spread]))[:SAMPLE]
    align(sample)
    lesson = Lesson([layout.document for layout in group])
    for cls in ontology.concrete:
        if cls.origin in ("page", "list"):
            targets = [Target(ontology, cls, prop, site) for prop in cls.properties.values()]
            study = Study(cls, [Scope.page(layout) for layout in sample], targets, known)
            lesson.proposals.append(_propose(study))
    return lesson


def _propose(study: Study) -> Proposal:
    proposal = Proposal(study, assign(study, PAGE))
    proposal.objection = _objection(study.cls, proposal.choices)
    if proposal.objection is None:
        fields = (field_for(choice, study) for choice in proposal.choices if choice.chosen)
        proposal.rule = RecordRule(study.cls.name, tuple(filter(None, fields)))
    return proposal


def _objection(cls: Class, choices: Sequence[Choice]) -> str | None:
    """Every page has a title, so it takes the other properties to show what a page is about."""
    if lacking := [c.target.prop.name for c in choices if c.target.prop.required and not c.chosen]:
        return f"no {' or '.join(lacking)}, which {cls.name} requires"
    telling = [c for c in choices if c.target.prop.type != "title"] or choices
    found = [choice for choice in telling if choice.chosen]
    if not found:
        return f"nothing on it looks like {cls.name}'s {', '.join(c.target.prop.name for c in telling)}"
    if 2 * len(found) < len(telling) and max(choice.score for choice in found) < _FIRM:
        return f"of {cls.name}, only a doubtful {' and '.join(c.target.prop.name for c in found)}"
    return None
