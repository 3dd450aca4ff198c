"""Doubts that arise only in comparison: with another class, template or page."""

from collections.abc import Iterator, Sequence

from gleanery.learning.assignment import Choice
from gleanery.learning.layout import Layout
from gleanery.learning.proposals import Proposal
from gleanery.learning.targets import Hit

_FAR_RICHER = 3  # times as many properties
_SHORT_LIST = 8
_MINOR_LIST = 0.3  # of the share that the list has on its usual page


def doubt_shadows(proposals: Sequence[Proposal]) -> None:
    """Object to each class that has nothing but values which a better fitting class has too.

    A book's page has a title and a price, as a bicycle's has, but it shows no bicycle.
    """
    believed = [proposal for proposal in proposals if proposal.objection is None]
    believed.sort(key=lambda p: (-len(p.found) - len(p.parts), len(p.telling), -p.support))
    kept: list[Proposal] = []
    for proposal in believed:
        name = proposal.study.cls.name
        if rival := next((other for other in kept if _is_shadow(proposal, other)), None):
            proposal.objection = f"what looks like {name} belongs to {rival.study.cls.name}"
        else:
            kept.append(proposal)


def _is_shadow(proposal: Proposal, rival: Proposal) -> bool:
    theirs = {_place(hit) for choice in _all_choices(rival) for hit in choice.hits.values()}
    names = [c for c in proposal.choices if c.target.prop.type == "title" and c.chosen]

    def is_theirs(choice: Choice) -> bool:
        return any(_place(hit) in theirs for hit in choice.hits.values())

    # One name is the name of one thing, whatever else a second class finds.
    is_same_thing = bool(names) and all(map(is_theirs, names))
    own = [choice for choice in proposal.found if not is_theirs(choice)]
    if is_same_thing:
        return 2 * len(own) <= len(proposal.telling)
    return bool(proposal.found) and not own


def _all_choices(proposal: Proposal) -> Iterator[Choice]:
    yield from proposal.choices
    for part in proposal.parts.values():
        yield from _all_choices(part)


def _place(hit: Hit) -> tuple[Layout, str]:
    return hit.cell.scope.layout, hit.reads[0].span


def doubt_strays(proposals: Sequence[Proposal]) -> None:
    """Object to a page with a single value, where the site's real pages of the class have many.

    A contact page has a title and a phone number, and a page about delivery has a price.
    """
    believed = [proposal for proposal in proposals if proposal.objection is None]
    for proposal in believed:
        cls, found = proposal.study.cls, proposal.found
        if proposal.parts or len(found) != 1:
            continue
        richest = max(len(other.found) for other in believed if other.study.cls is cls)
        if proposal.region:
            if richest > 1 and _leads_nowhere(proposal):
                proposal.objection = (
                    f"its short list has only a {found[0].target.prop.name}, and no links, "
                    f"where the site's other pages have more of {cls.name}"
                )
            continue
        if richest >= _FAR_RICHER and "declared" not in found[0].chosen[0].findings:
            proposal.objection = (
                f"of {cls.name}, only a stray {found[0].target.prop.name}, "
                f"where the site's other pages have {richest} properties"
            )


def _leads_nowhere(listed: Proposal) -> bool:
    """A table of delivery charges has names and prices too."""
    entries = listed.study.scopes
    has_links = any(element.tag in ("a", "img") for e in entries for element in e.elements)
    return (
        not has_links and len(entries) < _SHORT_LIST and not (listed.region and listed.region.data)
    )


def unfitting_pages(proposal: Proposal) -> set[Layout]:
    """The studied pages that have little of what was found on the others."""
    if region := proposal.region:
        counts = {scope.layout: len(entries) for scope, entries in region.entries.items()}
        shares = {
            scope.layout: sum(e.end - e.start for e in entries) / (scope.end or 1)
            for scope, entries in region.entries.items()
        }
        least = _MINOR_LIST * max(shares.values())
        return {page for page, count in counts.items() if not count or shares[page] < least}
    found = proposal.found
    return {
        scope.layout
        for scope in proposal.study.scopes
        if found and 2 * sum(scope in choice.hits for choice in found) <= len(found)
    }
