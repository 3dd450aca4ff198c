"""Deciding whether a template shows one thing of a class, a list of them, or none."""

from collections.abc import Iterator, Sequence

from gleanery.learning.assignment import Choice
from gleanery.learning.cells import Cell
from gleanery.learning.layout import LINK
from gleanery.learning.page_clues import PAGE
from gleanery.learning.prominence import Prominence
from gleanery.learning.proposals import FIRM, Proposal, doubt, is_whole_text, lacking
from gleanery.learning.proposing import Proposer
from gleanery.learning.regions import Region, find_regions
from gleanery.learning.scopes import Scope
from gleanery.learning.study import Hit, Study
from gleanery.ontology import Class
from gleanery.wrappers.text import BREAK

_REGIONS = 3
_LEAST_SHARE = 0.12  # of a page's own content; below it, a list is not what the page is for
_MAIN_SHARE = 0.5  # from here on a list's size leaves no doubt
_TITLE_WORDS = 3  # a link with fewer, and nothing else, is an item of a menu
_NO_LIST = "it has no list other than menus and side strips"


class Template:
    """The sample of a template's pages, and the lists on them."""

    def __init__(self, pages: Sequence[Scope], proposer: Proposer, rank: Prominence) -> None:
        self._pages = pages
        self._proposer = proposer
        self._search = find_regions(pages, rank, _REGIONS, least_share=_LEAST_SHARE)
        self._found: list[Region] = []

    def _regions(self) -> Iterator[Region]:
        """Each is found when a class first asks for it; most templates need only the first."""
        yield from self._found
        for region in self._search:
            if not _is_aside(region):
                self._found.append(region)
                yield region

    def propose(self, cls: Class) -> Proposal:
        """The best way to read the class, with an objection if even that is not to be believed."""
        if cls.origin == "list":
            listed = self._as_list(cls)
            if listed is None or listed.objection:
                listed = self._proposer.for_data(cls, self._pages) or listed
            return listed or Proposal(Study(cls, self._pages, []), [], objection=_NO_LIST)
        single = self._proposer.for_pages(cls, self._pages)
        single.objection = doubt(single)
        if not single.objection and _is_plainly_one(single):
            return single
        listed = self._as_list(cls)
        if listed and _outweighs(listed, single):
            return listed
        if single.objection or not any(map(_is_shown, single.telling)):
            embedded = self._proposer.for_data(cls, self._pages)
            if embedded and (single.objection or embedded.support >= single.support / 2):
                return embedded
        return single

    def _as_list(self, cls: Class) -> Proposal | None:
        """The most prominent list that shows the class; if none does, the first with its fault."""
        takes_any = cls.origin == "list" and any(map(is_whole_text, cls.properties.values()))
        first = None
        for region in self._regions():
            if takes_any and _is_bare(region):
                continue
            proposal = self._proposer.for_entries(cls, region)
            proposal.objection = lacking(proposal) if takes_any else doubt(proposal)
            if proposal.objection is None:
                return proposal
            first = first or proposal
        return first


def _is_aside(region: Region) -> bool:
    entries = region.sample(9)
    return sum(entry.roots[0].aside for entry in entries) / len(entries) > 0.85


def _is_bare(region: Region) -> bool:
    """Paragraphs, or a menu's words. A class that takes any text cannot turn them down itself."""
    entries = region.sample(9)
    rich = 0
    for entry in entries:
        texts = entry.layout.texts[entry.start : entry.end]
        if any(text.gap == BREAK for text in texts[1:]) or any(
            element.tag == "img" for element in entry.elements
        ):
            rich += 1
        elif texts[0].parent.flags & LINK or (len(texts) > 1 and entry.roots[0].tag != "p"):
            rich += sum(text.text.count(" ") + 1 for text in texts) >= _TITLE_WORDS
    return 2 * rich < len(entries)


def _is_among_many(cell: Cell) -> bool:
    """Whether embedded data has it for several things, in an array or in a block for each."""
    name = cell.find.data
    return name is not None and max(len(cell.texts), len(cell.scope.layout.page.blocks(name))) > 2


def _is_shown(choice: Choice) -> bool:
    """Whether it was found as one value of the page's, and not among many in embedded data."""
    return any(not _is_among_many(hit.cell) for hit in choice.hits.values())


def _is_plainly_one(single: Proposal) -> bool:
    """Several firm values that have no like on the page spare the search for a list."""
    peers = single.study.slots.peers
    alone = [
        choice.score
        for choice in single.telling
        if choice.score >= FIRM
        and not any(h.cell.find.column or _is_among_many(h.cell) for h in choice.hits.values())
        and all(len(peers.get(h.cell, ())) <= 2 for h in choice.chosen[0].hits)
    ]
    return len(alone) > 1 and sum(alone) > 0.6 * single.support


def _outweighs(listed: Proposal, single: Proposal) -> bool:
    """Whether the list accounts for the page.

    Read as one record, a list page gives the values of one of its entries. A detail page has
    values of its own, besides those in its strip of related things.
    """
    region = listed.region
    assert region is not None
    if not _shows_different_things(listed):
        return False
    own = sum(_best_outside(choice, region) for choice in single.telling if choice.chosen)
    own += sum(p.support for name, p in single.parts.items() if name not in listed.parts)
    return listed.support * min(1.0, region.share / _MAIN_SHARE) ** 2 > own


def _shows_different_things(listed: Proposal) -> bool:
    """The tabs and rows of one thing's page repeat too, but have no names of their own."""
    assert listed.region is not None
    counts = [len(entries) for entries in listed.region.entries.values()]
    headlined = sum(any(e.tag == "h1" for e in scope.elements) for scope in listed.study.scopes)
    if max(counts) < 2 or 0 < headlined < 0.8 * len(listed.study.scopes):
        return False
    for choice in listed.choices:
        things = {(scope.layout, repr(hit.values)) for scope, hit in choice.hits.items()}
        is_name = choice.target.prop.type == "title"
        if is_name and (listed.filled(choice) < 0.8 or 2 * len(things) < len(choice.hits)):
            return False
    return True


def _best_outside(choice: Choice, region: Region) -> float:
    """The score of the best place for the property that is not in the list."""
    for candidate in choice.ranking:
        if 2 * sum(_is_in(hit, region) for hit in candidate.hits) < len(candidate.hits):
            return candidate.score if candidate.score >= PAGE.floor else 0.0
    return 0.0


def _is_in(hit: Hit, region: Region) -> bool:
    """Embedded data has no place, so it counts as the list's if it gives many values."""
    cell, entries = hit.cell, region.entries[hit.cell.scope]
    if cell.element is None:
        return _is_among_many(cell)
    number = cell.element.number
    return any(entry.roots[0].number <= number <= entry.roots[-1].last for entry in entries)
