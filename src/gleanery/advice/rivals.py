"""What a doubtful or missing property could be, in one record, for a person to choose from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gleanery.learning.learn import learn_within
from gleanery.learning.page import Scope
from gleanery.learning.proposals import Proposal
from gleanery.ontology import Ontology
from gleanery.records import Value
from gleanery.wrappers.rules import CompiledField, Draft, Read

_MOST = 3
_STUDIED = 3  # pages; a person is waiting
_LEAST_CHANCE = 0.01  # that the learner gives a place, for it to be worth a person's look


@dataclass(frozen=True)
class Rival:
    text: str
    """As the page writes it; for several values, a line for each."""
    place: str
    is_current: bool = False
    """The wrapper reads this one."""


class Rivals:
    """For the records of one class on some of a site's pages, of which there is at least one."""

    def __init__(self, drafts: Sequence[Draft], ontology: Ontology) -> None:
        self._drafts, self._ontology = drafts, ontology

    def of(self, name: str) -> tuple[Draft, list[Rival]]:
        """The record that offers the widest choice, and its candidates, the likeliest first.

        They are the wrapper's place and its runner-up; or if it reads nothing, the learner's best.
        """
        offers = {draft: list(self._read(draft, name)) for draft in self._drafts}
        if not any(offers.values()):
            for draft, rival in self._learned(name):
                offers[draft].append(rival)
        distinct = {d: {r.text: r for r in reversed(rivals)} for d, rivals in offers.items()}
        best = max(offers, key=lambda draft: min(len(distinct[draft]), _MOST))
        return best, [r for r in offers[best] if distinct[best][r.text] is r][:_MOST]

    def _read(self, draft: Draft, name: str) -> Iterator[Rival]:
        if (seen := draft.sightings.get(name)) and seen.reads and name in draft.evidence:
            yield Rival(self._text(draft, name, seen.reads), str(seen.find), is_current=True)
            for spec in (s for s in draft.rule.fields if s.name == name and s.rival):
                field = CompiledField(replace(spec, spare=spec.rival), self._ontology, draft.cls)
                other = field.spare and field.spare.look(draft.page, draft.roots)
                if other and other.reads:
                    yield Rival(self._text(draft, name, other.reads), str(other.find))

    def _learned(self, name: str) -> Iterator[tuple[Draft, Rival]]:
        choices = self._proposal.choices if self._proposal else ()
        ranking = (
            c for choice in choices if choice.target.prop.name == name for c in choice.ranking
        )
        for hit in (hit for c in ranking if c.chance >= _LEAST_CHANCE for hit in c.hits):
            if draft := self._draft_at(hit.cell.scope):
                text, label = self._text(draft, name, hit.reads), hit.cell.label
                if _bare(hit.values[0]) not in map(_bare, draft.values.values()):
                    yield draft, Rival(text, f'after "{label.whole}"' if label else "")

    @cached_property
    def _proposal(self) -> Proposal | None:
        rule = Counter(draft.rule for draft in self._drafts).most_common(1)[0][0]
        own = [draft for draft in self._drafts if draft.rule == rule]
        documents = list(dict.fromkeys(draft.page.document for draft in own))[:_STUDIED]
        return learn_within(rule, own[0].cls, documents, self._ontology)

    def _draft_at(self, scope: Scope) -> Draft | None:
        """Objects of embedded data have no nodes to tell them by."""
        own = [d for d in self._drafts if d.page.document is scope.layout.document]
        if len(own) == 1:
            return own[0]
        return next((d for d in own if not d.rule.data and scope.roots[0].node in d.roots), None)

    def _text(self, draft: Draft, name: str, reads: Sequence[Read]) -> str:
        return "\n".join(r.span for r in (reads if draft.cls.properties[name].many else reads[:1]))


def _bare(value: Value) -> Value:
    """For telling what another property has taken already: money without its currency."""
    return value.get("amount", value) if isinstance(value, dict) else value
