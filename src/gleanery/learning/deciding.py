"""Deciding whether a template shows one thing of a class, a list of them, or none."""

from collections.abc import Iterator, Sequence

from gleanery.learning.layout import LINK
from gleanery.learning.prominence import Prominence
from gleanery.learning.proposals import Proposal, doubt, lacking, whole_texts
from gleanery.learning.proposing import Proposer
from gleanery.learning.regions import Region, find_regions
from gleanery.learning.scopes import Scope
from gleanery.learning.study import Study
from gleanery.learning.subjects import is_plainly_one, is_shown, outweighs
from gleanery.ontology import Class
from gleanery.wrappers.text import BREAK

_REGIONS = 3
_LEAST_SHARE = 0.12  # of a page's own content; below it, a list is not what the page is for
_TITLE_WORDS = 3  # a link with fewer, and nothing else, is an item of a menu
_CROWDED = -0.5  # what a value loses for one rival in each entry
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
        if not single.objection and (not self._proposer.lists or is_plainly_one(single)):
            return single
        listed = self._as_list(cls)
        if listed and outweighs(listed, single):
            return listed
        if single.objection or not any(map(is_shown, single.telling)):
            embedded = self._proposer.for_data(cls, self._pages)
            if embedded and (single.objection or embedded.support >= single.support / 2):
                return embedded
        return single

    def _as_list(self, cls: Class) -> Proposal | None:
        """The most prominent list that shows the class; if none does, the first with its fault."""
        takes_any = bool(whole_texts(cls))
        first: Proposal | None = None
        groups: Proposal | None = None
        for region in self._regions():
            if takes_any and _is_bare(region):
                continue
            proposal = self._proposer.for_entries(cls, region)
            proposal.objection = lacking(proposal) if takes_any else doubt(proposal)
            if proposal.objection is None:
                if _fills(proposal, groups) if groups else takes_any or not _has_groups(proposal):
                    return proposal
                groups = groups or proposal
            first = first or proposal
        return groups or first


def _has_groups(proposal: Proposal) -> bool:
    """Whether its entries have several values for one property, and so may hold the real ones."""
    shown = (choice.chosen[0] for choice in proposal.found if not choice.target.prop.many)
    return any(candidate.findings.get("among rivals", 0) <= _CROWDED for candidate in shown)


def _fills(listed: Proposal, groups: Proposal) -> bool:
    """Whether its entries stand in the groups, several to each, and have all that those have."""
    assert listed.region is not None and groups.region is not None
    if sum(bool(c.chosen) for c in listed.choices) < sum(bool(c.chosen) for c in groups.choices):
        return False
    outer = groups.region.entries
    grouped = {
        page: {at for g in found for at in range(g.start, g.end)} for page, found in outer.items()
    }
    held = [
        e.start in grouped[page] for page, found in listed.region.entries.items() for e in found
    ]
    return sum(held) > 0.9 * len(held) and sum(held) >= 2 * sum(map(len, outer.values()))


def _is_aside(region: Region) -> bool:
    entries = region.sample(9)
    return sum(entry.roots[0].aside for entry in entries) / len(entries) > 0.85


def _is_bare(region: Region) -> bool:
    """Paragraphs, or a menu's words. A class that takes any text cannot turn them down itself."""
    entries = region.sample(9)
    rich = 0
    for entry in entries:
        texts = entry.layout.texts[entry.start : entry.end]
        has_picture = any(element.tag == "img" for element in entry.elements)
        if has_picture or any(text.gap == BREAK for text in texts[1:]):
            rich += 1
        elif texts[0].parent.flags & LINK or (len(texts) > 1 and entry.roots[0].tag != "p"):
            rich += sum(text.text.count(" ") + 1 for text in texts) >= _TITLE_WORDS
    return 2 * rich < len(entries)
