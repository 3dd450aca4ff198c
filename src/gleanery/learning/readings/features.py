"""Features of a reading that hold whichever slots its properties get: shape and standing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from math import copysign, log1p
from statistics import fmean, pstdev

from gleanery.documents.embedded import blocks
from gleanery.language.labels import is_known_label
from gleanery.learning.cells import Cell, Kind
from gleanery.learning.features import cue_for
from gleanery.learning.names import Lexicon, knowledge, name_words
from gleanery.learning.page import BOLD, CONTROL, HEADING, HIDDEN, LINK, Element, Scope
from gleanery.learning.readings.prominence import Prominence
from gleanery.learning.readings.reading import Reading, sample_of
from gleanery.learning.readings.surroundings import setting_of
from gleanery.learning.study import Study
from gleanery.learning.targets import Target
from gleanery.ontology import Property
from gleanery.ontology.model import ON_ANY_PAGE, labels_of
from gleanery.wrappers.page import BREAK, COLONS

_SAMPLE = 12
_COUNTED = 60  # entries in which signs are counted
_SURE = 0.5


class Setting:
    """The page on which lists are sought, with the signs that it has of one class."""

    def __init__(self, study: Study, page: Scope, rank: Prominence) -> None:
        self.study, self.page, self.rank = study, page, rank
        self.layout = page.layout
        self.lexicon = Lexicon(Property("", labels=labels_of(study.cls)))
        """Of the class's own name."""
        self._fits: dict[int, tuple[Sequence[Scope], float]] = {}

    @cached_property
    def signs(self) -> list[list[int]]:
        """For each property, a running count of the text nodes that look or are named like it."""
        cells = [c for c in self.study.cells[self.page] if c.element and c.end - c.start < 4]
        signs = []
        for target in (t for t in self.study.targets if t.prop.type not in ON_ANY_PAGE):
            marked = {cell.start for cell in cells if _is_a_sign(cell, target)}
            signs.append(
                list(accumulate((at in marked for at in range(self.page.end + 1)), initial=0))
            )
        return signs

    def counts(self, entries: Sequence[Scope]) -> list[list[int]]:
        """For each property, its signs in each of the first entries."""
        return [[own[e.end] - own[e.start] for e in entries[:_COUNTED]] for own in self.signs]

    def fit(self, entries: Sequence[Scope]) -> float:
        """How nearly each entry has one sign of each property; a short list counts for less."""
        if id(entries) not in self._fits:
            shares = [
                fmean([count and count**-0.5 for count in own]) for own in self.counts(entries)
            ]
            self._fits[id(entries)] = entries, sum(shares) * (1 - 1 / (len(entries) + 0.2))
        return self._fits[id(entries)][1]

    def mass(self, entries: Sequence[Scope]) -> float:
        """Their share of the page's own text, in characters."""
        return (
            self.rank.mass(entries[0])
            if entries[0].by == "column"
            else sum(map(self.rank.mass, entries))
        )

    @cached_property
    def declared_types(self) -> set[str]:
        """The schema.org and OpenGraph types that the page declares."""
        names = {b.name[3:] for b in blocks(self.layout.document) if b.name.startswith("ld:")}
        for node in self.layout.page.root.css('[itemtype], meta[property="og:type"]')[:50]:
            names.add(
                (node.attrs.get("itemtype") or node.attrs.get("content") or "").rpartition("/")[2]
            )
        return names


def _is_a_sign(cell: Cell, target: Target) -> bool:
    if cue_for(cell, target) >= _SURE:
        return True
    is_typed = (
        target.prop.vocabulary or (target.has_looks and not target.is_free) or target.kind == "time"
    )
    if not is_typed or len(cell.texts[0]) > 60 or cell.kind is Kind.LINK:
        return False
    if not target.prop.vocabulary and not any(map(str.isdigit, cell.texts[0])):
        return False
    return (hit := target.hit(cell)) is not None and hit.reads[0].reading.score >= _SURE


def is_the_page(reading: Reading, setting: Setting) -> float:
    return reading.is_page


def is_a_table(reading: Reading, setting: Setting) -> float:
    """1 for a table's rows, and 2 if they have headers."""
    headers = reading.scopes[0].headers.values()
    return (reading.kind == "rows" or bool(headers)) + any(header.text for header in headers)


def is_of_columns(reading: Reading, setting: Setting) -> float:
    return reading.kind == "columns"


def is_side_by_side(reading: Reading, setting: Setting) -> float:
    return reading.kind == "cells"


def is_of_lines(reading: Reading, setting: Setting) -> float:
    return reading.kind == "lines"


def is_embedded(reading: Reading, setting: Setting) -> float:
    return reading.kind == "embedded"


def is_a_reply(reading: Reading, setting: Setting) -> float:
    return setting.layout.document.is_data


def siblings_in_an_entry(reading: Reading, setting: Setting) -> float:
    return min(reading.span, 5)


def pages_studied(reading: Reading, setting: Setting) -> float:
    return min(3, len(setting.study.scopes))


def only_lists_are_wanted(reading: Reading, setting: Setting) -> float:
    return setting.study.cls.origin == "list"


def size_of_the_page(reading: Reading, setting: Setting) -> float:
    return log1p(setting.page.end)


def class_is_in_the_title(reading: Reading, setting: Setting) -> float:
    """The page's title, headline or address has the class's name."""
    layout = setting.layout
    headline = layout.texts[layout.headline].text if layout.texts else ""
    address = (layout.document.url or "").partition("//")[2].partition("/")[2]
    return max(map(setting.lexicon.resembles, (layout.title, headline, address)))


def class_is_on_the_page(reading: Reading, setting: Setting) -> float:
    texts = setting.layout.texts[setting.layout.headline :][:150]
    return log1p(sum(setting.lexicon.resembles(text.text) > 0.5 for text in texts))


def class_is_declared(reading: Reading, setting: Setting) -> float:
    """1 if the page declares a thing of the class, and -1 if it declares a thing of another."""
    term = (setting.study.cls.same_as or "").rpartition("/")[2].rpartition(":")[2]
    types = setting.declared_types - knowledge().site_types - {"website", "WebPage", ""}
    if any(name == term or setting.lexicon.name(name) > 0.8 for name in types):
        return 1.0
    return -1.0 if types else 0.0


def properties_with_signs(reading: Reading, setting: Setting) -> float:
    return fmean([own[-1] > 0 for own in setting.signs] or [0])


def signs_on_the_page(reading: Reading, setting: Setting) -> float:
    """A list's page has a dozen prices, and a product's has a few."""
    return fmean([log1p(own[-1]) for own in setting.signs] or [0])


def headline_echoes_the_title(reading: Reading, setting: Setting) -> float:
    layout = setting.layout
    headline = layout.texts[layout.headline].text if layout.texts else ""
    return len(headline) / len(layout.title) if layout.title and headline in layout.title else 0.0


def entries(reading: Reading, setting: Setting) -> float:
    return log1p(len(reading.scopes))


def prominence(reading: Reading, setting: Setting) -> float:
    return log1p(reading.prominence)


def share_of_the_content(reading: Reading, setting: Setting) -> float:
    return setting.mass(reading.scopes) / (setting.mass([setting.page]) or 1)


def share_of_the_texts(reading: Reading, setting: Setting) -> float:
    return min(1.0, sum(e.end - e.start for e in reading.scopes) / (setting.page.end or 1))


def signs_in_each_entry(reading: Reading, setting: Setting) -> float:
    return setting.fit(reading.scopes) / (len(setting.signs) or 1)


def most_signs_in_an_entry(reading: Reading, setting: Setting) -> float:
    """An entry with many is a group of the real ones."""
    return log1p(max(map(fmean, setting.counts(reading.scopes)), default=0))


def share_of_the_signs(reading: Reading, setting: Setting) -> float:
    inside = sum(own[e.end] - own[e.start] for own in setting.signs for e in reading.scopes[:300])
    return min(1.0, inside / (sum(own[-1] for own in setting.signs) or 1))


def texts_in_an_entry(reading: Reading, setting: Setting) -> float:
    return fmean([log1p(len(entry.studied_texts)) for entry in _sample(reading)])


def lines_in_an_entry(reading: Reading, setting: Setting) -> float:
    texts = setting.layout.texts
    return fmean(
        [log1p(sum(t.gap == BREAK for t in texts[e.start : e.end])) for e in _sample(reading)]
    )


def length_of_an_entry(reading: Reading, setting: Setting) -> float:
    return fmean(_lengths(reading, setting))


def variety_of_lengths(reading: Reading, setting: Setting) -> float:
    return pstdev(_lengths(reading, setting))


def likeness(reading: Reading, setting: Setting) -> float:
    return fmean(setting.rank.fits(_sample(reading)))


def strangers(reading: Reading, setting: Setting) -> float:
    """The share of entries that are not built like the rest."""
    return fmean([fit <= 0.15 for fit in setting.rank.fits(reading.scopes[:_COUNTED])])


def opens_with_a_stranger(reading: Reading, setting: Setting) -> float:
    return setting.rank.fits(reading.scopes[:_SAMPLE])[0] <= 0.15


def text_between_entries(reading: Reading, setting: Setting) -> float:
    """The share of its stretch of the page that is in no entry."""
    first, last = reading.scopes[0], reading.scopes[-1]
    return max(
        0.0, 1 - sum(e.end - e.start for e in reading.scopes) / max(1, last.end - first.start)
    )


def like_siblings_left_out(reading: Reading, setting: Setting) -> float:
    """For each entry, the boxes built like it that stand between the entries and are in none."""
    first = reading.scopes[:_COUNTED]
    taken = {root for entry in first for root in entry.roots}
    builds = {_build(entry.roots[0]) for entry in first}
    boxes = dict.fromkeys(entry.roots[0].parent for entry in first)
    between = (
        sibling
        for box in filter(None, boxes)
        for sibling in box.children[: 4 * _COUNTED]
        if sibling not in taken and first[0].start < sibling.start < first[-1].start
    )
    return min(1.0, sum(_build(sibling) in builds for sibling in between) / len(first))


def entries_of_like_parts(reading: Reading, setting: Setting) -> float:
    """The share of entries that are several boxes of one build, each of which could be one."""
    parts = ([_build(root) for root in e.roots if root.size] for e in _sample(reading))
    return fmean([len(own) > 1 and len(set(own)) == 1 and own[0][1] > 1 for own in parts])


def parents(reading: Reading, setting: Setting) -> float:
    return len({entry.roots[0].parent for entry in reading.scopes}) / len(reading.scopes)


def fixed_texts(reading: Reading, setting: Setting) -> float:
    """The share of an entry's texts that most entries have."""
    texts, sample = setting.layout.texts, _sample(reading)
    counts = Counter(t for e in sample for t in {texts[at].text for at in e.studied_texts})
    return sum(n for n in counts.values() if 2 * n > len(sample)) / (counts.total() or 1)


def repeated_entries(reading: Reading, setting: Setting) -> float:
    """The share that say what another does, as copies for another size of screen would."""
    layout, first = setting.layout, reading.scopes[:200]
    said = {tuple(t.text for t in layout.texts[e.start : e.end][:6]) for e in first}
    return 1 - len(said) / len(first)


def entries_that_open_with_a_label(reading: Reading, setting: Setting) -> float:
    """The rows of a fact sheet do."""
    firsts = [setting.layout.texts[e.start].text for e in _sample(reading) if e.start < e.end]
    labels = {text for text in firsts if is_known_label(text) or text.endswith(COLONS)}
    return len(labels) / (len(firsts) or 1)


def properties_as_entries(reading: Reading, setting: Setting) -> float:
    """How many different labels of the class's own properties open an entry."""
    texts, first = setting.layout.texts, reading.scopes[:_COUNTED]
    opening = {texts[e.start].text.partition(":")[0] for e in first if e.start < e.end}
    return min(4, sum(map(setting.layout.is_label, opening)))


def linked_text(reading: Reading, setting: Setting) -> float:
    return _share_of(reading, LINK)


def headings(reading: Reading, setting: Setting) -> float:
    return _share_of(reading, HEADING | BOLD)


def hidden_text(reading: Reading, setting: Setting) -> float:
    return _share_of(reading, HIDDEN | CONTROL)


def entries_with_links(reading: Reading, setting: Setting) -> float:
    return fmean([any(e.flags & LINK for e in entry.elements) for entry in _sample(reading)])


def entries_with_pictures(reading: Reading, setting: Setting) -> float:
    return fmean([any(e.tag == "img" for e in entry.elements) for entry in _sample(reading)])


def is_of_paragraphs(reading: Reading, setting: Setting) -> float:
    return reading.scopes[0].roots[0].tag == "p"


def in_an_aside(reading: Reading, setting: Setting) -> float:
    return fmean([entry.roots[0].aside for entry in _sample(reading)])


def in_the_main_box(reading: Reading, setting: Setting) -> float:
    return setting_of(reading.scopes[len(reading.scopes) // 2])


def after_the_headline(reading: Reading, setting: Setting) -> float:
    """By how many text nodes it starts after it, or ends before it."""
    at, first, last = setting.layout.headline, reading.scopes[0], reading.scopes[-1]
    distance = first.start - at if at <= first.start else min(0, last.end - at - 1)
    return copysign(log1p(abs(distance)), distance)


def content_before_it(reading: Reading, setting: Setting) -> float:
    """The share of the page's own text that lies between the headline and the list."""
    at, start = setting.layout.headline, reading.scopes[0].start
    between = replace(setting.page, start=min(at, start), end=start)
    return setting.mass([between]) / (setting.mass([setting.page]) or 1)


def holds_the_headline(reading: Reading, setting: Setting) -> float:
    return any(entry.start <= setting.layout.headline < entry.end for entry in reading.scopes)


def class_is_in_its_names(reading: Reading, setting: Setting) -> float:
    """The entries, their boxes or their keys are called by the class's name."""
    first = reading.scopes[0].roots[0]
    boxes = [*list(first.lineage())[:5], *first.children[:1]]
    values = (
        v for box in boxes for v in (*box.classes, *map(box.attributes.get, ("id", "data-key")))
    )
    names = [*filter(None, values), reading.data or "", reading.path or ""]
    return max(setting.lexicon.resembles(" ".join(name_words(name))) for name in names)


def class_is_over_it(reading: Reading, setting: Setting) -> float:
    """A heading, a caption or a header just before the list has the class's name."""
    return _class_before(reading.scopes[0].start, setting)


def sections_named_otherwise(reading: Reading, setting: Setting) -> float:
    """Where the class's name is over some of its sections, the share of entries in the others."""
    named, end, is_named = 0, -1, False
    for entry in (first := reading.scopes[: 4 * _COUNTED]):
        if entry.start > end:
            is_named = _class_before(entry.start, setting, max(0, end)) > _SURE
        named, end = named + is_named, entry.end
    return 1 - named / len(first) if named else 0.0


def _class_before(start: int, setting: Setting, limit: int = 0) -> float:
    best = 0.0
    for text in reversed(setting.layout.texts[max(limit, start - 14) : start]):
        if text.text.count(" ") < 6:
            best = max(best, setting.lexicon.resembles(text.text))
        if text.parent.flags & HEADING:
            break
    return best


def _build(box: Element) -> tuple[str, int, int]:
    return box.tag, len(box.children), box.size.bit_length()


def _sample(reading: Reading) -> list[Scope]:
    return sample_of(reading.scopes, _SAMPLE)


def _lengths(reading: Reading, setting: Setting) -> list[float]:
    offsets = setting.layout.offsets
    return [log1p(offsets[entry.end] - offsets[entry.start]) for entry in _sample(reading)]


def _share_of(reading: Reading, flags: int) -> float:
    texts = [text for e in _sample(reading) for text in e.layout.texts[e.start : e.end][:40]]
    return sum(bool(text.parent.flags & flags) for text in texts) / (len(texts) or 1)


_FEATURES = (
    is_the_page,
    is_a_table,
    is_of_columns,
    is_side_by_side,
    is_of_lines,
    is_embedded,
    is_a_reply,
    siblings_in_an_entry,
    pages_studied,
    only_lists_are_wanted,
    size_of_the_page,
    class_is_in_the_title,
    class_is_on_the_page,
    class_is_declared,
    properties_with_signs,
    signs_on_the_page,
    headline_echoes_the_title,
    entries,
    prominence,
    share_of_the_content,
    share_of_the_texts,
    signs_in_each_entry,
    most_signs_in_an_entry,
    share_of_the_signs,
    texts_in_an_entry,
    lines_in_an_entry,
    length_of_an_entry,
    variety_of_lengths,
    likeness,
    strangers,
    opens_with_a_stranger,
    text_between_entries,
    like_siblings_left_out,
    entries_of_like_parts,
    parents,
    fixed_texts,
    repeated_entries,
    entries_that_open_with_a_label,
    properties_as_entries,
    linked_text,
    headings,
    hidden_text,
    entries_with_links,
    entries_with_pictures,
    is_of_paragraphs,
    in_an_aside,
    in_the_main_box,
    after_the_headline,
    content_before_it,
    holds_the_headline,
    class_is_in_its_names,
    class_is_over_it,
    sections_named_otherwise,
)
_OF_ANY_READING = _FEATURES[: _FEATURES.index(entries)]
_OF_EMBEDDED_LISTS = (*_OF_ANY_READING, entries, class_is_in_its_names)
READING_FEATURES = tuple(feature.__name__.replace("_", " ") for feature in _FEATURES)


def facts_of(reading: Reading, setting: Setting) -> list[float]:
    """A value for each of `READING_FEATURES`; those that only shown lists have are 0 for others."""
    known = (
        _OF_ANY_READING if reading.is_page else _OF_EMBEDDED_LISTS if reading.data else _FEATURES
    )
    return [float(feature(reading, setting)) if feature in known else 0.0 for feature in _FEATURES]
