"""Comparing a proposal with those for other classes, and for the site's other templates."""

from collections.abc import Iterator, Sequence

from gleanery.learning.page import Layout
from gleanery.learning.proposals.proposal import Proposal
from gleanery.learning.study import Choice
from gleanery.learning.targets import Hit
from gleanery.ontology.model import ON_ANY_PAGE

_FAR_RICHER = 3  # properties
_LONG_LIST = 8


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


def object_to_strays(proposals: Sequence[Proposal]) -> None:
    """Object to a template with a single value, where the site's real pages of the class have many.

    A contact page has a title and a phone number, and a table of delivery charges has prices.
    """
    believed = [proposal for proposal in proposals if proposal.objection is None]
    for proposal in believed:
        cls, found = proposal.study.cls, _telling(proposal)
        richest = max(len(_telling(other)) for other in believed if other.study.cls is cls)
        if (
            len(found) > 1
            or richest < _FAR_RICHER
            or proposal.parts
            or any(c.is_taught for c in proposal.choices)
        ):
            continue
        entries = proposal.study.scopes if proposal.region else ()
        is_linked = any(element.tag in ("a", "img") for e in entries for element in e.elements)
        is_declared = any(choice.chosen[0].hits[0].cell.keys for choice in found)
        if not (is_linked or is_declared or len(entries) >= _LONG_LIST):
            stray = f"a stray {found[0].target.prop.name}" if found else "a title"
            proposal.objection = (
                f"of {cls.name}, only {stray}, "
                f"where the site's other pages have {richest} properties"
            )


def _telling(proposal: Proposal) -> list[Choice]:
    """The choices that were found, except the title, link and image that any page has."""
    return [c for c in proposal.found if c.target.prop.type not in ON_ANY_PAGE]


def _fit(proposal: Proposal) -> float:
    """How well the class fits: the support of its values, less a little for each property."""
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
