"""Choosing between classes that would read the same things on a page."""

from collections.abc import Iterator, Sequence

from gleanery.learning.page import Layout
from gleanery.learning.proposals import Proposal
from gleanery.learning.study import Choice
from gleanery.learning.targets import Hit


def object_to_shadows(proposals: Sequence[Proposal]) -> None:
    """Object to each class that has little but values which a better fitting class has too.

    A book's page has a title and a price, as a bicycle's has, but it shows no bicycle.
    """
    believed = [proposal for proposal in proposals if proposal.objection is None]
    believed.sort(key=lambda p: (not any(c.is_taught for c in p.choices), -_fit(p)))
    kept: list[Proposal] = []
    for proposal in believed:
        name = proposal.study.cls.name
        if rival := next((other for other in kept if _is_shadow(proposal, other)), None):
            proposal.objection = f"what looks like {name} belongs to {rival.study.cls.name}"
        else:
            kept.append(proposal)


def _fit(proposal: Proposal) -> float:
    """The values that it finds, less a little for those that it does not."""
    return proposal.support - 0.2 * len(proposal.choices)


def _is_shadow(proposal: Proposal, rival: Proposal) -> bool:
    theirs = {_place(hit) for choice in _all_choices(rival) for hit in choice.hits.values()}
    names = [choice for choice in proposal.found if choice.target.prop.type == "title"]
    own = [c for c in proposal.found if not any(_place(h) in theirs for h in c.hits.values())]
    # One name is the name of one thing, whatever else a second class finds.
    if names and not any(name in own for name in names):
        return 2 * len(own) < len(proposal.choices)
    return bool(proposal.found) and all(choice in names for choice in own) and own != proposal.found


def _all_choices(proposal: Proposal) -> Iterator[Choice]:
    yield from proposal.found
    for part in proposal.parts.values():
        yield from _all_choices(part)


def _place(hit: Hit) -> tuple[Layout, str]:
    return hit.cell.scope.layout, hit.reads[0].span
