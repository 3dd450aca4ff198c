"""Whether a page has a subject of its own, or only the entries of its list."""

from gleanery.learning.assignment import Choice
from gleanery.learning.cells import Cell
from gleanery.learning.clues import label_match
from gleanery.learning.layout import HEADING, LINK
from gleanery.learning.page_clues import PAGE
from gleanery.learning.proposals import FIRM, Proposal
from gleanery.learning.regions import Region
from gleanery.learning.targets import Hit
from gleanery.wrappers.text import BREAK

_MAIN_SHARE = 0.5  # from here on a list's size leaves no doubt
_SURE_LOOKS = 2.0  # what `$19.99` gets for its looks as money, and `19.99` does not
_FEW = 4  # entries on a page; a detail page often has two or three like boxes
_CHANCE = 3.5  # what the best of a page's texts scores for a property that it does not show
_RIVAL = 0.85  # of the winner's score
_MANY = 6  # like values on a page, from which it is worth looking for a list


def _is_among_many(cell: Cell) -> bool:
    """Whether embedded data has it for several things, in an array or in a block for each."""
    name = cell.find.data
    return name is not None and max(len(cell.texts), len(cell.scope.layout.page.blocks(name))) > 2


def is_shown(choice: Choice) -> bool:
    """Whether it was found as one value of the page's, and not among many in embedded data."""
    likely = (candidate for candidate in choice.ranking if candidate.score >= PAGE.floor)
    return any(not _is_among_many(candidate.hits[0].cell) for candidate in likely)


def is_plainly_one(single: Proposal) -> bool:
    """Several firm values that have no like on the page spare the search for a list."""
    peers = single.study.slots.peers

    def is_alone(choice: Choice) -> bool:
        cells = [hit.cell for hit in choice.hits.values()]
        if any(c.find.column or _is_among_many(c) or len(peers.get(c, ())) > 2 for c in cells):
            return False
        # The winner may be the one entry that is built differently.
        if (
            len({repr(c.hits[0].values) for c in choice.ranking if c.score > _RIVAL * choice.score})
            > 2
        ):
            return False
        rivals = (c for c in choice.ranking if c.findings.get("looks right", 0) >= _SURE_LOOKS)
        return all(len(peers.get(rival.hits[0].cell, ())) < _MANY for rival in rivals)

    alone = [c.score for c in single.telling if c.score * _own_share(c) >= FIRM and is_alone(c)]
    return len(alone) > 1 and sum(alone) > 0.6 * single.support


def outweighs(listed: Proposal, single: Proposal) -> bool:
    """Whether the list accounts for the page.

    Read as one record, a list page gives the values of one of its entries. A detail page has
    values of its own, besides those in its strip of related things.
    """
    region = listed.region
    assert region is not None
    if not _shows_different_things(listed) or _is_a_fact_sheet(listed, single):
        return False
    outside = (_best_outside(c, region) * _own_share(c) for c in single.telling if c.chosen)
    best, *others = sorted(outside, reverse=True) or [0.0]
    # On a large page something passes for each property, so weak values do not add up.
    own = best + sum(max(0.0, min(score, 2 * (score - _CHANCE))) for score in others)
    own += sum(p.support for name, p in single.parts.items() if name not in listed.parts)
    return listed.support * min(1.0, region.share / _MAIN_SHARE) ** 2 > own


def _own_share(choice: Choice) -> float:
    """A list's page has a description too."""
    return 0.5 if choice.target.prop.type == "longtext" else 1.0


def _is_a_fact_sheet(listed: Proposal, single: Proposal) -> bool:
    """Rows that each give another property of one thing, and not the same ones of many things."""
    stated = [c for c in single.telling if c.score >= FIRM and _has_its_label(c)]
    shares = {choice.target.prop.name: listed.filled(choice) for choice in listed.choices}
    once = [choice for choice in stated if shares.get(choice.target.prop.name, 0) < 0.5]
    return not single.objection and bool(once) and 2 * len(once) > len(single.found)


def _has_its_label(choice: Choice) -> bool:
    cell = choice.chosen[0].hits[0].cell
    return any(label_match(label, choice.target) for label in (cell.label, cell.caption))


def _shows_different_things(listed: Proposal) -> bool:
    """The tabs and rows of one thing's page repeat too, but have no names of their own."""
    assert listed.region is not None
    counts = [len(entries) for entries in listed.region.entries.values()]
    headlined = sum(any(e.tag == "h1" for e in scope.elements) for scope in listed.study.scopes)
    if max(counts) < 2 or 0 < headlined < 0.8 * len(listed.study.scopes):
        return False
    if sum(counts) < _FEW * len(counts) and not _is_plainly_a_list(listed, counts):
        return False
    if max(counts) < _FEW < len(counts) + 2 and _are_headings(listed, max(counts)):
        return False
    for choice in listed.choices:
        things = {(scope.layout, repr(hit.values)) for scope, hit in choice.hits.items()}
        is_name = choice.target.prop.type == "title"
        if is_name and (listed.filled(choice) < 0.8 or 2 * len(things) < len(choice.hits)):
            return False
        if is_name and 2 * sum(map(_is_whole_entry, choice.hits.values())) > len(choice.hits):
            return False
    return True


def _are_headings(listed: Proposal, most: int) -> bool:
    """The few boxes of a template have the same names on every page: `Package`, `Product`."""
    names = {title.texts[0] for title in listed.study.titles.values()}
    return 0 < len(names) <= most


def _is_whole_entry(hit: Hit) -> bool:
    """For want of a name, all the rows of a box were taken for one."""
    return hit.cell.texts[0].count(BREAK) > 1 and not hit.cell.flags & (LINK | HEADING)


def _is_plainly_a_list(listed: Proposal, counts: list[int]) -> bool:
    """Two or three boxes may be one thing's tabs, unless each has a value of its own."""
    if 2 * sum(count > 1 for count in counts) <= len(counts):
        return False
    titles = listed.study.titles.values()
    is_linked = bool(titles) and all(title.flags & LINK for title in titles)
    return any(
        len({(scope.layout, repr(hit.values)) for scope, hit in choice.hits.items()})
        >= (0.6 if is_linked else 0.9) * len(listed.study.scopes)
        for choice in listed.found
    )


def _best_outside(choice: Choice, region: Region) -> float:
    """The score of the best place for the property that is not in the list."""
    for candidate in choice.ranking:
        if 2 * sum(_is_in(hit, region) for hit in candidate.hits) < len(candidate.hits):
            return candidate.score if candidate.score >= PAGE.floor else 0.0
    return 0.0


def _is_in(hit: Hit, region: Region) -> bool:
    """Embedded data has no place, so it counts as the list's if it gives many values."""
    cell, entries = hit.cell, region.entries[hit.cell.scope]
    headings = {cell.scope.layout.page.groups.heading_over(entry.nodes[0]) for entry in entries}
    if len(headings) > 1 and cell.texts[0] in headings:
        return True
    if cell.element is None:
        return _is_among_many(cell)
    number = (cell.holder or cell.element).number
    if any(entry.roots[0].number <= number <= entry.roots[-1].last for entry in entries):
        return True
    if cell.start < cell.end and any(e.start <= cell.start and cell.end <= e.end for e in entries):
        return True  # bare text between an entry's elements
    # A featured card is left out of the list for its build, but is no subject of the page.
    return any(
        box.parent is first.parent and not set(box.classes).isdisjoint(first.classes)
        for first in (entry.roots[0] for entry in entries[:1])
        for box in cell.element.lineage()
    )
