"""Clues for one entry of a list, and the weights of all the clues in such an entry."""

import re
from collections.abc import Callable
from itertools import pairwise
from math import log2, sqrt

from gleanery.learning import clues
from gleanery.learning.cells import Cell, Kind
from gleanery.learning.layout import BOLD, HEADING, LINK, STRUCK, Element
from gleanery.learning.page_clues import declared
from gleanery.learning.scoring import Candidate, Clue, Rubric, each
from gleanery.learning.study import Study
from gleanery.learning.targets import Hit, Target

_ADDRESS = re.compile(r"https?://|www\.")
_ICON = 40  # pixels; a picture declared smaller than this is a star, a flag or a badge


def _variety(texts: list[str]) -> float:
    """From 0 if the texts are all the same to 1 if all differ."""
    return (len(set(texts)) - 1) / (len(texts) - 1) if len(texts) > 1 else 0.5


def _link_of(cell: Cell) -> Element | None:
    """The link that the cell's text starts in."""
    lineage = cell.scope.layout.texts[cell.start].parent.lineage()
    return next((element for element in lineage if element.tag == "a"), None)


@each
def prominent(hit: Hit, candidate: Candidate) -> float:
    """It is a heading or a link, all of it, and early in the entry."""
    cell, scope = hit.cell, hit.cell.scope
    if candidate.target.prop.type != "title" or cell.kind is not Kind.TEXT or cell.find.label:
        return 0.0
    texts = scope.layout.texts[cell.start : cell.end]
    flags = texts[0].parent.flags & texts[-1].parent.flags
    link = _link_of(cell) if flags & LINK else None
    is_link = link is not None and (link.start, link.end) == (cell.start, cell.end)
    looks = 0.4 * bool(flags & HEADING) + (0.35 if is_link else 0.1 * bool(link))
    is_piece = cell.find.take == "own" or _is_emphasis(cell)
    looks += 0.15 * bool(flags & BOLD and not flags & HEADING) - 0.25 * is_piece
    return looks + 0.25 / (1 + (cell.start - scope.start) / 3)


def _is_emphasis(cell: Cell) -> bool:
    """Whether the text is a few words within a heading or a link, as a search marks them."""
    parent = cell.element.parent if cell.element else None
    return bool(parent and parent.flags & (LINK | HEADING) and _has_own_text(parent, cell))


def _has_own_text(element: Element, cell: Cell) -> bool:
    return any(t.parent is element for t in cell.scope.layout.texts[element.start : element.end])


def names_the_entry(candidate: Candidate) -> float:
    """It is made of words, and differs from entry to entry."""
    if candidate.target.prop.type != "title":
        return 0.0
    spans = [hit.reads[0].span for hit in candidate.hits]
    letters = [0 if _ADDRESS.match(span) else sum(map(str.isalpha, span)) for span in spans]
    wording = sum(
        min(1.0, log2(1 + count) / 4) * min(1.0, 1.6 * count / len(span))
        for count, span in zip(letters, spans, strict=True)
    )
    return wording / len(spans) * sqrt(_variety(spans))


@each
def leads_to_it(hit: Hit, candidate: Candidate) -> float:
    """The link goes where the entry's title does; with no such link, it is the entry's first."""
    cell = hit.cell
    if candidate.target.prop.type != "url" or cell.kind is not Kind.LINK or not cell.element:
        return 0.0
    title = candidate.study.titles.get(cell.scope)
    if title is not None and (link := _link_of(title)):
        is_same = link.attributes.get("href") == cell.element.attributes.get("href")
        return 1.0 if link is cell.element else 0.8 * is_same
    links = (other for other in candidate.study.cells[cell.scope] if other.kind is Kind.LINK)
    return 0.6 if next(links) is cell else 0.2


def only_text_of_a_link(candidate: Candidate) -> float:
    """It is an address written out, where the entry has a link to take."""
    if candidate.target.prop.type != "url":
        return 0.0
    return float(candidate.hits[0].cell.kind is Kind.TEXT)


def pictures_it(candidate: Candidate) -> float:
    """The image differs from entry to entry, and is no icon."""
    cells = [hit.cell for hit in candidate.hits if hit.cell.kind is Kind.IMAGE]
    if not cells:
        return 0.0
    widths = [cell.element.attributes.get("width") or "" for cell in cells if cell.element]
    icons = sum(width.isdecimal() and len(width) < 4 and int(width) < _ICON for width in widths)
    early = sum(1 / (1 + (cell.start - cell.scope.start) / 4) for cell in cells) / len(cells)
    return _variety([cell.texts[0] for cell in cells]) * (0.7 + 0.3 * early) - icons / len(cells)


@each
def repeats_title(hit: Hit, candidate: Candidate) -> float:
    """It is the title, a part of it, or a box around it."""
    cell, title = hit.cell, candidate.study.titles.get(hit.cell.scope)
    if title is None or candidate.target.prop.type == "title" or cell.find.attribute:
        return 0.0
    if candidate.is_counted or _is_measured(hit, candidate):
        return 0.0  # `2-room flat, 47 m²`
    overlaps = cell.start < title.end and title.start < cell.end
    return float(overlaps or cell.texts[0] == title.texts[0])


def _is_measured(hit: Hit, candidate: Candidate) -> bool:
    prop = candidate.target.prop
    return hit.reads[0].reading.score >= 0.7 and (
        prop.type in ("quantity", "duration") or prop.is_year
    )


@each
def says_most(hit: Hit, candidate: Candidate) -> float:
    """It has the entry's longest text, and that is a phrase or more."""
    cell, scope = hit.cell, hit.cell.scope
    if candidate.target.prop.type != "longtext" or cell.start == cell.end:
        return 0.0
    title, texts = candidate.study.titles.get(scope), scope.layout.texts
    others = (at for at in scope.studied_texts if not (title and title.start <= at < title.end))
    longest = max(others, key=lambda at: len(texts[at].text), default=-1)
    if not cell.start <= longest < cell.end:
        return 0.0
    return min(1.0, sum(map(str.isalpha, texts[longest].text.split())) / 4)


@each
def only_such_measure(hit: Hit, candidate: Candidate) -> float:
    """The entry has one figure with a unit of this kind, or one year, whatever stands around it."""
    return float(
        _is_measured(hit, candidate) and _is_the_only(hit, candidate.target, candidate.study)
    )


@each
def holds_a_price(hit: Hit, candidate: Candidate) -> float:
    """It is a heading that ends with the price, in an element of its own."""
    cell, study = hit.cell, candidate.study
    if candidate.target.prop.type != "title" or cell.end - cell.start < 2:
        return 0.0
    ends = (c for c in study.starting_at(cell.scope, cell.end - 1) if c.end == cell.end)
    prices = (t.hit(end) for end in ends for t in study.targets if t.prop.type == "money")
    return float(any(p and p.reads[0].reading.score >= 0.7 for p in prices))


def heads_its_group(candidate: Candidate) -> float:
    """The headings within a list give its entries' category. Any other value is likelier to be
    the entry's own."""
    if candidate.hits[0].cell.find.take != "heading":
        return 0.0
    return 1.0 if candidate.target.lexicon.label("category") > 0.8 else -0.3


def numbers_the_entries(candidate: Candidate) -> float:
    """It is the 1, 2, 3 that the entries start with, which only a rank can be."""
    hits = candidate.hits
    if len(hits) < 3 or "labelled" in candidate.findings:
        return 0.0
    if any(h.cell.start != h.cell.scope.start or type(h.values[0]) is not int for h in hits):
        return 0.0
    on_a_page = [
        h.reads[0].reading.value for h in hits if h.cell.scope.layout is hits[0].cell.scope.layout
    ]
    steps = [after - before for before, after in pairwise(on_a_page)]
    if not steps or not 0 < min(steps) >= max(steps) - 1:
        return 0.0
    return -0.4 if candidate.target.lexicon.label("rank") > 0.8 else 1.0


def fixed(candidate: Candidate) -> float:
    """The same text stands in every entry. Equal prices or dates are no sign of that."""
    if candidate.target.prop.type in ("url", "image", "title"):
        return clues.constant(candidate)
    return clues.constant(candidate) * (1 - clues.looks_right(candidate))


def _is_the_only(hit: Hit, target: Target, study: Study) -> bool:
    others = (target.hit(cell) for cell in study.cells[hit.cell.scope] if cell.kind is Kind.TEXT)
    sure = (other for other in others if other and other.reads[0].reading.score >= 0.7)
    return all(other.values == hit.values for other in sure)


def qualified(candidate: Candidate) -> float:
    """It is called `old` or the like. A shop may call an entry's only price `regular`, though:
    that is the price, and no former one."""
    target, hits = candidate.target, candidate.hits[:6]
    if not target.prop.is_price:
        return clues.qualified(candidate)
    alone = sum(_is_the_only(hit, target, candidate.study) for hit in hits) / len(hits)
    if target.lexicon.is_former_price:
        is_struck = all(hit.cell.flags & STRUCK for hit in hits)
        return 0.0 if is_struck else max(clues.qualified(candidate), 1.5 * alone)
    return clues.qualified(candidate) * (1 - alone)


def _if_fixed(
    clue: Callable[[Candidate], float], text_of: Callable[[Cell], str]
) -> Callable[[Candidate], float]:
    """Labels are the same in every entry. In `Volga: 3530`, what stands before a colon is not."""

    def measure(candidate: Candidate) -> float:
        texts = [text_of(hit.cell) for hit in candidate.hits]
        return clue(candidate) * (1 - _variety(texts))

    return measure


def _label(cell: Cell) -> str:
    return cell.label.text if cell.label else ""


def _opening(cell: Cell) -> str:
    return cell.texts[0].partition(":")[0]


# An entry has few texts, so looks count for more than on a page, and a missing part for less.
ENTRY = Rubric(
    leads=[
        Clue("declared", 5.5, declared),
        Clue("labelled", 4.0, clues.labelled),
        Clue("prominent", 4.0, prominent),
        Clue("names the entry", 3.5, names_the_entry),
        Clue("leads to it", 4.0, leads_to_it),
        Clue("pictures it", 3.0, pictures_it),
        Clue("on a map", 1.5, clues.on_a_map),
        Clue("looks right", 3.5, clues.looks_right),
        Clue("named in markup", 2.5, clues.named),
        Clue("label inside", 1.5, clues.label_inside),
        Clue("heads its group", 2.5, heads_its_group),
        Clue("says the most", 1.8, says_most),
    ],
    checks=[
        Clue("only such measure", 0.9, only_such_measure),
        Clue("holds the price", -2.0, holds_a_price),
        Clue("complete", 1.0, clues.complete),
        Clue("missing", -2.0, clues.missing),
        Clue("unreadable", -2.0, clues.unreadable),
        Clue("constant", -4.0, fixed),
        Clue("among rivals", -1.0, clues.among_rivals),
        Clue("qualified", -3.0, qualified),
        Clue("repeats the title", -2.0, repeats_title),
        Clue("numbers the entries", -3.0, numbers_the_entries),
        Clue("not a link", -2.0, only_text_of_a_link),
        Clue("other label", -2.0, _if_fixed(clues.other_label, _label)),
        Clue("is a label", -4.0, _if_fixed(clues.is_a_label, _opening)),
        Clue("second of its type", -4.0, clues.second_of_its_type),
        Clue("with trimmings", -2.0, clues.with_trimmings),
        Clue("unlikely size", -3.0, clues.unlikely_size),
        Clue("only cents", -3.0, clues.only_cents),
        Clue("wordy", -3.0, clues.wordy),
        Clue("out of sight", -2.0, clues.out_of_sight),
    ],
    floor=2.4,
)
