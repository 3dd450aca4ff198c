"""Features of the value that a cell gives for a property."""

import re
from functools import lru_cache
from math import log1p, log2, log10

from gleanery.learning.cells import Cell, Kind
from gleanery.learning.page import common_box
from gleanery.learning.study import Candidate, Study
from gleanery.learning.targets import Hit
from gleanery.ontology import Property
from gleanery.values import Context
from gleanery.values.kinds import fit_to_kind
from gleanery.values.recognisers import recognise
from gleanery.wrappers.profiles import number_in

_WHOLE, _CENTS = re.compile(r"\W?\d[\d., ]*"), re.compile(r"\d\d\D*")
_SURE = 0.5
_AROUND = 8  # text nodes to each side
_PEERS = 8
_DATE = Property("", "date")
_DATED = ("date", "time", "url", "image")
_LONGEST_DATED = 60  # characters


def looks_right(hit: Hit, candidate: Candidate) -> float:
    """How surely the recogniser of the property's type takes it for such a value."""
    return sum([read.reading.score for read in hit.reads]) / len(hit.reads)


def fits_its_name(hit: Hit, candidate: Candidate) -> float:
    """It is the sort of value that the property's name asks for, such as a code or a rank."""
    read = hit.reads[0]
    return fit_to_kind(candidate.target.kind, read.reading.value, read.span)


def has_its_usual_form(hit: Hit, candidate: Candidate) -> float:
    return candidate.target.lexicon.has_usual_form(hit.cell.texts[0])


def fills_its_text(hit: Hit, candidate: Candidate) -> float:
    used = sum([read.reading.end - read.reading.start + 2 for read in hit.reads]) - 2
    texts = hit.cell.texts if hit.reads[1:] else hit.cell.texts[:1]
    return min(1.0, used / (sum(map(len, texts)) or 1))


def text_before_it(hit: Hit, candidate: Candidate) -> float:
    return log1p(hit.reads[0].reading.start)


def value_length(hit: Hit, candidate: Candidate) -> float:
    return log1p(sum([r.reading.end - r.reading.start for r in hit.reads]) / len(hit.reads))


def values_that_look_right(hit: Hit, candidate: Candidate) -> float:
    return log1p(sum([read.reading.score for read in hit.reads])) if hit.reads[1:] else 0.0


def magnitude(hit: Hit, candidate: Candidate) -> float:
    number = number_in(hit.reads[0].reading.value)
    return -2.0 if number is None else log10(abs(number)) if number else -1.0


def is_vague(hit: Hit, candidate: Candidate) -> float:
    """It is a date that is counted back from now or has no day, or its reader has doubts."""
    reading = hit.reads[0].reading
    lacks_a_day = candidate.target.prop.type == "date" and len(reading.value) < 10
    return bool(reading.precision or reading.warning or lacks_a_day)


def within_a_date(hit: Hit, candidate: Candidate) -> float:
    """The share of it that is part of a date, as in `3 months ago`, where no date is wanted."""
    read, prop = hit.reads[0], candidate.target.prop
    if prop.type in _DATED or prop.is_year or candidate.target.kind in _DATED:
        return 0.0
    start, end = read.reading.start, read.reading.end
    spans = _dates_in(read.text) if len(read.text) < _LONGEST_DATED else ()
    return max([0, *(min(end, b) - max(start, a) for a, b in spans)]) / (end - start or 1)


def only_cents(hit: Hit, candidate: Candidate) -> float:
    """It is one half of `24` `99 €`, each of which has a box of its own."""
    cell, texts = hit.cell, hit.cell.scope.layout.texts
    if (
        not candidate.target.prop.is_price
        or cell.kind is not Kind.TEXT
        or cell.end > cell.start + 1
    ):
        return 0.0
    for at in (cell.start - 1, cell.start):
        if at >= 0 and at + 1 < len(texts) and _WHOLE.fullmatch(texts[at].text):
            if _CENTS.fullmatch(texts[at + 1].text.lstrip(".,")):
                return common_box(texts[at].parent, at + 1).size <= 4 and not cell.header
    return 0.0


def never_shown(hit: Hit, candidate: Candidate) -> float:
    """It is declared, and no text on the page has it."""
    cell = hit.cell
    if cell.kind is not Kind.DATA or not candidate.target.is_free or candidate.study.block:
        return 0.0
    return hit.reads[0].span[:40] not in cell.scope.layout.all_text


def in_the_address(hit: Hit, candidate: Candidate) -> float:
    """The page's address, or one of the entry's links, has it."""
    cell, span = hit.cell, hit.reads[0].span
    if cell.kind is Kind.LINK or cell.find.address or not 3 < len(span) < 40:
        return 0.0
    scope = cell.scope
    links = [scope.layout.address] if scope.is_page else candidate.study.links[scope][:9]
    return any(span.lower().replace(" ", "-") in link.lower() for link in links)


def among_rivals(hit: Hit, candidate: Candidate) -> float:
    """The same place, under the same label, holds such values for several other things."""
    cell, study = hit.cell, candidate.study
    peers = study.slots.peers.get(cell, ())
    if len(peers) < 2:
        return 0.0
    heading, least = _heading(cell, study), 0.7 * hit.reads[0].reading.score
    others = (candidate.target.hit(p) for p in peers[:_PEERS] if _heading(p, study) == heading)
    spans = {
        other.reads[0].span for other in others if other and other.reads[0].reading.score >= least
    }
    return log2(len(spans | {hit.reads[0].span}))


def such_values_before(hit: Hit, candidate: Candidate) -> float:
    """How many other values of its type stand shortly before it in the record."""
    return _others(hit, candidate, range(hit.cell.start - _AROUND, hit.cell.start))


def such_values_after(hit: Hit, candidate: Candidate) -> float:
    return _others(hit, candidate, range(hit.cell.end, hit.cell.end + _AROUND))


def lowest_of_its_neighbours(hit: Hit, candidate: Candidate) -> float:
    """1 if the amounts around it are all higher, and -1 if one is lower."""
    own = number_in(hit.reads[0].reading.value) if candidate.target.prop.is_price else None
    places = range(hit.cell.start - 3, hit.cell.end + 3) if own else ()
    amounts = {number_in(other.values[0]) or 0 for other in _sure_hits(hit, candidate, places)}
    return 0.0 if not own or amounts <= {own} else 1.0 if min(amounts) >= own else -1.0


@lru_cache(maxsize=20_000)
def _dates_in(text: str) -> list[tuple[int, int]]:
    dates = recognise(_DATE, text, Context()) if any(map(str.isdigit, text)) else ()
    return [(date.start, date.end) for date in dates if date.score >= _SURE]


def _others(hit: Hit, candidate: Candidate, places: range) -> int:
    spans = {other.reads[0].span for other in _sure_hits(hit, candidate, places)}
    return len(spans - {hit.reads[0].span})


def _sure_hits(hit: Hit, candidate: Candidate, places: range | tuple[()]) -> list[Hit]:
    target, study, scope = candidate.target, candidate.study, hit.cell.scope
    if target.is_free or hit.cell.kind is not Kind.TEXT:
        return []
    cells = (cell for at in places for cell in study.starting_at(scope, at)[:1])
    least = min(_SURE, hit.reads[0].reading.score)
    return [h for cell in cells if (h := target.hit(cell)) and h.reads[0].reading.score >= least]


def _heading(cell: Cell, study: Study) -> str | None:
    """The label that tells the cell from its peers, as in a table of specifications.

    The name over the price of a related item looks like one too, but differs from page to page.
    """
    label = cell.label
    if cell.caption is not None and (label is None or label.firmness < 0.8):
        return cell.caption.text
    if label is None or not (label.firmness >= 0.8 or cell.find.label):
        return None
    is_fixed = len(study.scopes) == 1 or study.scopes_labelled[label.text] > 1
    return label.text if label.firmness == 1 or is_fixed else None


FEATURES = (
    looks_right,
    fits_its_name,
    has_its_usual_form,
    fills_its_text,
    text_before_it,
    value_length,
    values_that_look_right,
    magnitude,
    is_vague,
    within_a_date,
    only_cents,
    never_shown,
    in_the_address,
    among_rivals,
    such_values_before,
    such_values_after,
    lowest_of_its_neighbours,
)
