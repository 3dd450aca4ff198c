"""One way to read a class from a template, and the reasons not to believe it."""

import math
from dataclasses import dataclass, field

from gleanery.language.folding import words
from gleanery.learning.assignment import Choice
from gleanery.learning.cells import Kind
from gleanery.learning.finding import field_for
from gleanery.learning.layout import HIDDEN
from gleanery.learning.regions import Region
from gleanery.learning.study import Study
from gleanery.ontology import Class, Property
from gleanery.ontology.model import labels_of
from gleanery.wrappers.finds import Find
from gleanery.wrappers.model import Field, RecordRule

FIRM = 4.5  # a score that a label or a declaration reaches, and looks alone do not
_FIRM_IN_A_LIST = 3.8  # entries seldom have labels, so sure looks are enough
_NAMED = 0.5  # or a bare number in a box that is called `price`
_HIDDEN = '[hidden], [style*="display:none"], [style*="display: none"]'


@dataclass(eq=False)
class Proposal:
    """One way to read a class from a template."""

    study: Study
    choices: list[Choice]
    region: Region | None = None
    """The list whose entries are the records, or the box that is one. Without it, the page is."""
    parts: dict[str, "Proposal"] = field(default_factory=dict)
    """Nested objects, by property."""
    rule: RecordRule | None = None
    objection: str | None = None
    """Why it is not believed, if there is no rule."""

    @property
    def telling(self) -> list[Choice]:
        """The choices that show what a record is about: anything has a title and a link."""
        telling = [c for c in self.choices if c.target.prop.type not in ("title", "url", "image")]
        return telling or [c for c in self.choices if c.target.prop.type != "title"] or self.choices

    @property
    def support(self) -> float:
        return sum(map(self.weight, self.telling)) + sum(p.support for p in self.parts.values())

    @property
    def found(self) -> list[Choice]:
        """The telling choices that have a slot, and in a list, values in a fair part of it."""
        chosen = (c for c in self.telling if c.chosen and not (self.telling[1:] and _is_a_blurb(c)))
        return [choice for choice in chosen if not self.region or self.filled(choice) >= 0.4]

    def weight(self, choice: Choice) -> float:
        """A value that few entries have says little about the list."""
        return choice.score * (self.filled(choice) if self.region else 1.0)

    def filled(self, choice: Choice) -> float:
        return len(choice.hits) / len(self.study.scopes)

    def to_rule(self, name: str) -> RecordRule:
        study, region = self.study, self.region
        found = (field_for(choice, study) for choice in self.choices if choice.chosen)
        fields = {field.name: field for field in found if field}
        for prop in whole_texts(study.cls) if region and not region.data else ():
            hides = any(e.flags & HIDDEN and e.size for s in study.scopes for e in s.elements)
            hides &= not any(scope.roots[0].flags & HIDDEN for scope in study.scopes)
            find = Find(without=_HIDDEN if hides else None)
            fields[prop.name] = Field(prop.name, (find,), filled=1.0)
        return RecordRule(
            name,
            tuple(fields[name] for name in study.cls.properties if name in fields),
            select=region.select if region else None,
            span=region.span if region else 1,
            data=region.data if region else None,
            path=region.path if region else None,
            parts=tuple(part.to_rule(name) for name, part in self.parts.items()),
        )


def _is_a_blurb(choice: Choice) -> bool:
    """Every page describes itself in a meta tag."""
    find = choice.chosen[0].hits[0].cell.find
    return choice.target.prop.type == "longtext" and (find.select or "").startswith("meta")


def _is_an_id(choice: Choice) -> bool:
    """Most pages have some id in their address or their scripts."""
    cell = choice.chosen[0].hits[0].cell
    return cell.kind is Kind.DATA and cell.owner is None and choice.target.lexicon.name("id") > 0.5


def whole_texts(cls: Class) -> list[Property]:
    """In a class `from: list`, a `longtext` called `text` is all that the entry says."""
    props = cls.properties.values() if cls.origin == "list" else ()
    return [p for p in props if p.type == "longtext" and not p.many and "text" in labels_of(p)]


def lacking(proposal: Proposal) -> str | None:
    """An objection if a required property was not found."""
    cls = proposal.study.cls
    found = {*proposal.parts, *(c.target.prop.name for c in proposal.choices if c.chosen)}
    found.update(p.name for p in whole_texts(cls) if proposal.region)
    names = [p.name for p in cls.properties.values() if p.required and p.name not in found]
    return f"no {' or '.join(names)}, which {cls.name} requires" if names else None


def doubt(proposal: Proposal) -> str | None:
    """An objection if too little was found to say that these are things of the class."""
    name, telling = proposal.study.cls.name, proposal.telling
    if (objection := lacking(proposal)) or proposal.parts:
        return objection
    if not (found := proposal.found):
        wanted = [c.target.prop.name for c in telling] or proposal.study.cls.properties
        return f"nothing on it looks like {name}'s {', '.join(wanted)}"
    if not proposal.region and 2 * sum(map(_is_compared, found)) > max(2, len(found)):
        return "it compares several things side by side, and records in columns are not read"
    firm = _FIRM_IN_A_LIST if proposal.region else FIRM
    if proposal.region and any("named in markup" in c.chosen[0].findings for c in found):
        firm -= _NAMED
    if len(found) == 1 < len(telling) / 2 and _is_an_id(found[0]):
        firm = math.inf
    first, *others = sorted((choice.score for choice in found), reverse=True)
    if 2 * len(found) < len(telling) and first + bool(proposal.region) * sum(others) / 4 < firm:
        return f"of {name}, only a doubtful {' and '.join(c.target.prop.name for c in found)}"
    return None


def _is_compared(choice: Choice) -> bool:
    """Whether its row goes on with other things' values, and its column is not the page's own."""
    scope, hit = next(iter(choice.hits.items()))
    cell = (
        next((e for e in hit.cell.holder.lineage() if e.tag == "td"), None)
        if hit.cell.holder
        else None
    )
    row = cell.parent if cell else None
    if row is None or row.parent is None or len(row.children) < 3 or row.children[1] is not cell:
        return False
    table = row.parent.parent or row.parent
    head = next(e for e in scope.layout.descendants(table) if e.tag == "tr").children
    if len(head) != len(row.children) or not all(e.size for e in (*head[1:], *row.children[1:])):
        return False
    names = [set(words(scope.layout.text(e.start, e.end))) for e in head[1:]]
    title = set(words(scope.layout.title))
    other = scope.layout.text(row.children[2].start, row.children[2].end)
    is_own = names[0] <= title and not names[1] <= title
    return (
        head[1].tag == "th"
        and not is_own
        and bool(choice.target.read([other], Find(), scope.layout, ""))
    )
