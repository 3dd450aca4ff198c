"""Learning which elements of a template's pages are enough to parse."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile

from selectolax.lexbor import LexborNode

from gleanery import bytesearch
from gleanery.documents import Document
from gleanery.ontology import Ontology
from gleanery.wrappers.digests import digest_of
from gleanery.wrappers.locate import Locator, Page, holding, record_roots
from gleanery.wrappers.model import Cut, Landmark, Wrapper
from gleanery.wrappers.page import lineage, text_of
from gleanery.wrappers.replay.replayer import Replayer
from gleanery.wrappers.replay.slices import Slice, element_at, sliced
from gleanery.wrappers.rules import CompiledRule, Draft

_SAMPLE = 12
_WORTHWHILE = 0.8  # of the bytes; finding the slices costs up to a fifth of a whole parse
_PLACES = 6  # matches of a selector around which a landmark is sought
_NAMING = ("id", "itemprop", "property", "name", "rel", "class")
_RARE = 3  # times on a page; a block is often repeated for another tab or for small screens
_LONG_LIST = 200  # entries; reading them costs far more than parsing the rest of the page
_FIRST_ENTRIES = 3  # enough to choose a landmark by; the finished cut is tried on all
_LONGEST = 120
_SERIAL = re.compile(r"\d{3}")


@dataclass
class _Need:
    """Something that must read the same from the slices as from the whole page."""

    select: str
    """CSS for where it is, more or less."""
    read: Callable[[Page], object]


def with_cut(wrapper: Wrapper, ontology: Ontology, documents: Sequence[Document]) -> Wrapper:
    """The wrapper with a cut that gives the same records on these pages, if one saves time.

    Marks outside the cut are dropped until half lie inside it. Call this after any change to finds
    or marks, since a cut is used only with those that it was made for.
    """
    wrapper = replace(wrapper, cut=None)
    if any(document.is_data for document in documents):
        return wrapper
    whole = Replayer(wrapper, ontology)
    pages = [Page.whole(document) for document in documents[:_SAMPLE]]
    pages = [page for page in pages if whole.fits(page)]
    if wrapper.body or not pages:
        return wrapper
    if any(_has_long_list(wrapper, page) for page in pages):
        return wrapper
    survey = _Survey(pages)
    needs = [need for rule in whole.rules for need in _needs(rule)]
    landmarks = survey.outermost([mark for need in needs for mark in survey.cover(need)])
    if wrapper.marks and not survey.marks_within(landmarks, wrapper.marks):
        covers = [mark for select in wrapper.marks for mark in survey.cover(_mark(select))]
        landmarks = survey.outermost([*landmarks, *sorted(covers, key=survey.size)[:1]])
    inner = survey.marks_within(landmarks, wrapper.marks)
    outer = [mark for mark in wrapper.marks if mark not in inner]
    if outer and not inner:
        return wrapper
    marked = replace(wrapper, marks=(*inner, *outer[: len(inner)]))
    cut = replace(marked, cut=Cut(digest_of(marked), tuple(landmarks)))
    size = sum(map(survey.size, landmarks))
    return cut if _pays(Replayer(cut, ontology), whole, pages, size) else wrapper


def _has_long_list(wrapper: Wrapper, page: Page) -> bool:
    lists = (page.matches(rule.select) for rule in wrapper.records if rule.select)
    return any(len(entries) > _LONG_LIST for entries in lists)


def _pays(short: Replayer, whole: Replayer, pages: list[Page], size: int) -> bool:
    for page in pages:
        replay = short.replay(page.document)
        if replay is None or _outcome(replay.drafts) != _outcome(whole.on(page).drafts):
            return False
        size += 0 if replay.is_cut else len(page.document.markup)
    return size < _WORTHWHILE * sum(len(page.document.markup) for page in pages)


def _outcome(drafts: Sequence[Draft]) -> list[object]:
    return [(draft.values, draft.evidence, draft.warnings) for draft in drafts]


def _needs(rule: CompiledRule) -> Iterator[_Need]:
    if select := rule.rule.select:
        yield _Need(select, lambda page: _entries(rule, select, page))
        yield from map(_all_texts, rule.selects_above)
        return
    for field in rule.fields.values():
        for way in field.consulted:
            if way.find.needs_tree:
                yield _located(way.locator)
    for _, part in rule.parts:
        yield from _needs(part)


def _all_texts(select: str) -> _Need:
    return _Need(select, lambda page: list(map(text_of, page.matches(select))))


def _entries(rule: CompiledRule, select: str, page: Page) -> object:
    """The number of a list's entries, and the texts that the first few hold."""
    entries = record_roots(page, [page.root], select, rule.rule.span, rule.rule.by)
    ways = [way for field in rule.fields.values() for way in field.consulted]
    inner = [way.locator for way in ways if way.find.take != "above"]
    first = entries[:_FIRST_ENTRIES]
    return entries and (
        len(entries),
        [each.locate(page, roots) for each in inner for roots in first],
    )


def _located(locator: Locator) -> _Need:
    find = locator.find
    label = find.section or find.label or find.column
    select = holding(None if find.column else find.select, label) if label else find.select
    return _Need(select or "html", lambda page: locator.locate(page, [page.root]))


def _mark(select: str) -> _Need:
    return _Need(select, lambda page: page.root.css_first(select) is not None)


class _Survey:
    """The sample's pages, and the elements that a landmark finds on every one."""

    def __init__(self, pages: list[Page]) -> None:
        self._pages = pages
        self._landmarks: dict[str, Landmark | None] = {}
        self._slices: dict[Landmark, list[Slice]] = {}
        self._alone = cache(lambda document, landmark: sliced(document, [landmark]))

    def size(self, landmark: Landmark) -> int:
        return sum(found.end - found.start for found in self._slices[landmark])

    def cover(self, need: _Need) -> list[Landmark]:
        """The landmark of the smallest element that meets the need, if there is one."""
        wanted = [(page, read) for page in self._pages if (read := need.read(page))]
        if not wanted:
            return []
        model = wanted[0][0]
        nodes = (n for place in model.root.css(need.select)[:_PLACES] for n in _boxes_around(place))
        offers = (self._landmark(node, model) for node in dict.fromkeys(nodes))
        for landmark in sorted(dict.fromkeys(filter(None, offers)), key=self.size):
            cuts = ((self._alone(page.document, landmark), read) for page, read in wanted)
            if all(cut is not None and need.read(cut.page) == read for cut, read in cuts):
                return [landmark]
        return []

    def outermost(self, landmarks: list[Landmark]) -> list[Landmark]:
        """The landmarks in page order, without those that lie within another."""
        kept: list[Landmark] = []
        for landmark in sorted(dict.fromkeys(landmarks), key=lambda m: self._slices[m][0]):
            if not kept or self._slices[landmark][0].start >= self._slices[kept[-1]][0].end:
                kept.append(landmark)
        return kept

    def marks_within(self, landmarks: list[Landmark], marks: Sequence[str]) -> list[str]:
        cuts = (sliced(page.document, landmarks) for page in self._pages)
        roots = [cut.page.root for cut in cuts if cut]
        return [mark for mark in marks if all(root.css_first(mark) is not None for root in roots)]

    def _landmark(self, node: LexborNode, model: Page) -> Landmark | None:
        for spelling in _spellings(node):
            if spelling not in self._landmarks and spelling.encode() in model.document.markup:
                self._landmarks[spelling] = self._found_everywhere(spelling)
            if landmark := self._landmarks.get(spelling):
                return landmark
        return None

    def _found_everywhere(self, spelling: str) -> Landmark | None:
        slices, most = [], 0
        for page in self._pages:
            markup = page.document.markup
            most = max(most, bytesearch.count(markup, spelling.encode()))
            # Drawings have titles too, but the page's own comes first.
            is_rare = most <= _RARE or spelling == "<title"
            if not is_rare or (found := element_at(markup, spelling.encode())) is None:
                return None
            slices.append(found)
        self._slices[landmark := Landmark(spelling, repeated=most > 1)] = slices
        return landmark


def _boxes_around(node: LexborNode) -> Iterator[LexborNode]:
    return takewhile(lambda box: box.tag not in ("html", "head", "body"), lineage(node))


def _spellings(node: LexborNode) -> Iterator[str]:
    """Pieces that the element's start tag may have, the most telling first."""
    tag = node.tag or ""
    attributes = {name: value for name, value in node.attributes.items() if value}
    pairs = [f"{n}={q}{attributes[n]}{q}" for n in _NAMING if n in attributes for q in "\"'"]
    every = " ".join(f'{name}="{value}"' for name, value in attributes.items())
    pieces = [piece for pair in pairs for piece in (f"<{tag} {pair}", pair)]
    for piece in (*pieces, f"<{tag} {every}".strip() + ">", f"<{tag}", f"<{tag.upper()}"):
        # A number in a name is the page's own more often than the template's.
        if len(piece) <= _LONGEST and piece.isprintable() and not _SERIAL.search(_names(piece)):
            yield piece


def _names(piece: str) -> str:
    return "".join(re.findall(r"""(?:id|class)=["'][^"']*""", piece))
