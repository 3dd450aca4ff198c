"""Clues in the value itself."""

import re
from math import log2

from gleanery.learning.cells import Kind
from gleanery.learning.clues.labels import is_too_high_a_rating, label_match
from gleanery.learning.labelling import common_box
from gleanery.learning.layout import LINK
from gleanery.learning.scoring import Candidate, each
from gleanery.learning.targets import Hit
from gleanery.wrappers.inline import BARS
from gleanery.wrappers.text import BREAK

_WHOLE, _CENTS = re.compile(r"\W?\d[\d., ]*"), re.compile(r"\d\d\D*")
_USUAL_FORM = 0.8
_SHORT_LINE = 40
_USUAL_WORDS = {"title": 25, "address": 16, "longtext": 10**6, "text": 14}
# Pages are full of numbers, so being one says little.
_TELLING = {"integer": 0.4, "number": 0.4, "boolean": 0.4, "duration": 0.7, "quantity": 0.8}


@each
def known_value(hit: Hit, candidate: Candidate) -> float:
    """The page is known to hold this value."""
    known = candidate.study.known.get(hit.cell.scope.layout.document, {})
    value = known.get(candidate.target.prop.name)
    if value is None:
        return 0.0
    pages = sum(candidate.target.prop.name in page for page in candidate.study.known.values())
    same = hit.values == (value if isinstance(value, list) else [value])
    return same * len(candidate.hits) / max(pages, 1)


def looks_right(candidate: Candidate) -> float:
    """The text looks like a value of the property, and is not mostly something else.

    A vocabulary lists only some of the values, so a few known words speak for the whole slot.
    """
    hits, prop = candidate.hits, candidate.target.prop
    mean = sum([_looks(hit) for hit in hits]) / len(hits)
    usual = sum([candidate.target.lexicon.has_usual_form(hit.cell.texts[0]) for hit in hits])
    if 2 * usual > len(hits):
        return max(mean, _USUAL_FORM)
    if prop.vocabulary and len(hits) > 2:
        return float(mean**0.5)
    is_narrowed = prop.regex or prop.pattern or prop.is_year or None not in (prop.min, prop.max)
    return (
        mean if is_narrowed else mean * _TELLING.get("money" if prop.is_price else prop.type, 1.0)
    )


def _looks(hit: Hit) -> float:
    reads = hit.reads
    score = sum([read.reading.score for read in reads]) / len(reads)
    if not score:
        return 0.0
    used = sum([read.reading.end - read.reading.start for read in reads])
    length = len(hit.cell.texts[0]) if len(reads) == 1 else sum(map(len, hit.cell.texts))
    return float(score * min(1.0, (used + 2 * len(reads)) / length) ** 0.35)


@each
def many_alike(hit: Hit, candidate: Candidate) -> float:
    """A list has item after item like the property's examples, or a few that are known."""
    prop = candidate.target.prop
    if not (prop.examples or prop.vocabulary) or len(hit.reads) < 2:
        return 0.0
    most = 1.2 if prop.examples else 0.2  # a long list of known words is a menu
    return min(most, log2(1 + sum([read.reading.score for read in hit.reads])) / 3)


@each
def on_a_map(hit: Hit, candidate: Candidate) -> float:
    """Little else looks like a position; but the one in a footer is that of the site's office."""
    if candidate.target.prop.type != "geometry":
        return 0.0
    reading = hit.reads[0].reading
    if hit.cell.is_aside:
        return -1.0
    return -0.5 if reading.warning else float(reading.score >= 0.8)  # a town's centre comes last


def looks_wrong(candidate: Candidate) -> float:
    """The ontology says what the values look like, and none of these does."""
    prop, hits = candidate.target.prop, candidate.hits
    if hits[0].cell.owner or any(read.reading.score > 0.1 for hit in hits for read in hit.reads):
        return 0.0
    if prop.vocabulary or prop.examples:
        is_stated = label_match(hits[0].cell.label, candidate.target) > 0.9
        return min(1.0, 0.3 + 0.1 * len(hits)) + (0.0 if is_stated else 0.4)
    if prop.type == "organization" and all(_is_a_sentence(hit.reads[0].span) for hit in hits):
        return 1.0
    return 0.5 if prop.type in ("person", "place", "address", "url") else 0.0


@each
def only_cents(hit: Hit, candidate: Candidate) -> float:
    """It is the two digits after a whole number that has a box of its own: `24` `99 €`."""
    cell, texts = hit.cell, hit.cell.scope.layout.texts
    if not candidate.target.prop.is_price or cell.kind is not Kind.TEXT or cell.label is None:
        return 0.0
    whole = texts[cell.start - 1]
    is_split = _WHOLE.fullmatch(whole.text) and _CENTS.fullmatch(hit.reads[0].span)
    return float(bool(is_split) and common_box(whole.parent, cell.start).size <= 4)


def unlikely_size(candidate: Candidate) -> float:
    """It is a count, by its size, and no year or rating; and no label or range says otherwise."""
    hits, target = candidate.hits, candidate.target
    if "labelled" in candidate.findings or target.prop.max is not None or hits[0].cell.owner:
        return 0.0
    if target.prop.is_year:
        return sum(hit.reads[0].reading.score < 0.3 for hit in hits) / len(hits)
    return min(1.0, 3 * sum(is_too_high_a_rating(hit, target) for hit in hits) / len(hits))


def _is_a_sentence(text: str) -> bool:
    return text.islower() and text.count(" ") > 3


@each
def wordy(hit: Hit, candidate: Candidate) -> float:
    """The text is longer than such a value is, or runs over several lines."""
    prop, cell = candidate.target.prop, hit.cell
    texts = {read.text for read in hit.reads}
    length = sum(text.count(" ") + 1 for text in texts) / (len(hit.reads) if prop.many else 1)
    if cell.owner is not None:
        return 0.0
    excess = max(0.0, log2(length / _USUAL_WORDS.get(prop.type, 10))) / 2
    if not prop.many and prop.type not in ("address", "longtext"):
        excess += 0.15 * cell.texts[0].count(BREAK)
        if (cell.end - cell.start > 1 or not cell.find.label) and prop.type != "title":
            excess += 0.15 * len(BARS.findall(hit.reads[0].span))
    return min(1.0, excess)


@each
def complete(hit: Hit, candidate: Candidate) -> float:
    """It is all of its line, or of its list, and not a piece cut out."""
    cell, prop = hit.cell, candidate.target.prop
    if prop.many:
        return min(
            1.0,
            0.4 * (cell.find.take == "links" or bool(cell.flags & LINK)) + log2(len(hit.reads)) / 3,
        )
    texts = cell.scope.layout.texts
    if cell.kind is not Kind.TEXT:
        return 0.0 if cell.is_hint else 0.5
    if cell.find.part and not cell.find.label:
        return 0.2  # its place in the line holds only while no part before it is missing
    ends = cell.end >= len(texts) or texts[cell.end].gap == BREAK
    glued = not ends and not texts[cell.end].gap and texts[cell.end].text[0].isalnum()
    return 0.5 if ends else 0.0 if glued else 0.4


@each
def with_trimmings(hit: Hit, candidate: Candidate) -> float:
    """A long text starts or ends with short lines of another kind, such as a name or a date."""
    cell = hit.cell
    if candidate.target.prop.type != "longtext" or cell.end - cell.start < 2:
        return 0.0
    texts = cell.scope.layout.texts[cell.start : cell.end]
    body = max(texts, key=lambda text: len(text.text)).parent
    edges = (text for text in (texts[0], texts[-1]) if len(text.text) < _SHORT_LINE)
    return (
        sum(text.parent.role != body.role and body not in text.parent.lineage() for text in edges)
        / 2
    )
