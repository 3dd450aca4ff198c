"""Choosing the slots that are worth measuring in full as places for a property."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice

from gleanery.learning.cells import Cell, Kind, Slot, pieces_of
from gleanery.learning.features.cues import cue_for, cues_of
from gleanery.learning.features.places import echoes_the_title, nearness, on_a_card
from gleanery.learning.names import name_words
from gleanery.learning.page import HEADING, LINK, NAMED_LIKE_A_MENU, STRUCK
from gleanery.learning.study import Candidate, Study
from gleanery.learning.targets import Target
from gleanery.values.kinds import fit_to_kind
from gleanery.wrappers.page import BREAK

_PLACES = 8  # that each ordering fills
_CUT = 8  # slots whose pieces are tried
_FEW = 20  # slots, which are all taken
_MANY_PROPERTIES = 24
_OWN_LABEL = 0.85  # more than a name in the markup can give
_RARE = 0.25
_LONGEST_UNCUED = 300  # characters
_LONGEST_FIGURE = 60  # characters, if it has several lines
_SETTINGS = {"options", "settings", "config", "configuration", "conf", "env"}
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_NUMBERED_NAME = re.compile(r"\D*[^\W\d] \d+")
_TYPES_WITH_DIGITS = ("integer", "number", "money", "quantity", "phone")


@dataclass(slots=True, eq=False)
class _Lead:
    """A slot with the rough scores, taken from its first cell, by which it is shortlisted."""

    slot: Slot
    cue: float
    looks: float
    standing: float
    """How usual it is, and how near to the start of its record."""


def candidates_for(target: Target, study: Study) -> list[Candidate]:
    """The slots that come first by their labels, by their looks, or by their place.

    Each ordering has its own places to fill, so no weights are needed to compare them.
    """
    leads = [lead for slot in _open_slots(target, study) if (lead := _lead(slot, target, study))]
    if len(leads) > _FEW:
        orderings: list[Callable[[_Lead], float]] = [
            lambda lead: lead.cue * (4 + lead.standing),
            lambda lead: lead.looks * lead.standing,
            lambda lead: lead.looks * len(lead.slot) * (0.2 + lead.cue),
            lambda lead: lead.standing,
        ]
        if target.prop.type == "title":
            orderings[1] = lambda lead: _prominence(lead.slot[0], study) * (1 + lead.standing)
        leads = _firsts(leads, orderings)
    slots = [lead.slot for lead in leads]
    return [
        c for slot in (*slots, *_pieces(leads, target)) if (c := Candidate.of(study, target, slot))
    ]


def _open_slots(target: Target, study: Study) -> list[Slot]:
    """The slots to look at: all, or in a large class only those that are called like a property
    that has a slot under its own label. Else the work grows with the square of the properties."""
    slots = study.slots_for(target)
    if len(study.targets) <= _MANY_PROPERTIES or target.prop.type == "title":
        return slots
    cued = {slot: cue for slot in slots if (cue := cues_of(slot[0], study).get(target))}
    return list(cued) if max(cued.values(), default=0) >= _OWN_LABEL else slots


def _firsts(leads: list[_Lead], orderings: Iterable[Callable[[_Lead], float]]) -> list[_Lead]:
    taken: dict[_Lead, None] = {}
    for worth in orderings:
        best = nlargest(_PLACES, (lead for lead in leads if lead not in taken), key=worth)
        taken.update(dict.fromkeys(lead for lead in best if worth(lead) > 0))
    return list(taken)


def _lead(slot: Slot, target: Target, study: Study) -> _Lead | None:
    first, prop = slot[0], target.prop
    if not target.accepts(first.kind) or (
        prop.type == "image" and not first.keys and first.kind is Kind.TEXT
    ):
        return None
    text, share = first.texts[0], len(slot) / len(study.scopes)
    cue = cue_for(first, target)
    if first.label and cue < 0.4:
        cue = max(cue, 0.4 * target.lexicon.resembles(first.label.text) * first.label.firmness)
    if not cue:
        is_long = len(text) > _LONGEST_UNCUED and prop.type not in ("longtext", "url", "image")
        is_anothers = first.kind is Kind.DATA and first.find.data and prop.type != "geometry"
        if is_long or is_anothers or share < _RARE * (1 if first.scope.is_page else 0.5):
            return None
        if prop.type in _TYPES_WITH_DIGITS and not any(map(str.isdigit, text + slot[-1].texts[0])):
            return None
    if _is_a_container(first, target) or (cue < 0.85 and _is_anothers(slot, target, study)):
        return None
    if (prop.type == "title" and _is_a_crumb(first, study)) or _is_a_shells_setting(first):
        return None
    if prop.type == "geometry" and _is_in_the_footer(first):
        return None  # that is where the site's own office is
    looks = 0.0
    if target.has_looks:
        hit = target.hit(first) or (
            target.hit(slot[-1]) or target.hit(slot[len(slot) // 2]) if slot[1:] else None
        )
        if hit is None:
            return None
        read = hit.reads[0]
        if _declares_a_former_price(slot, target):
            return None
        looks = sum([each.reading.score for each in hit.reads]) / len(hit.reads) ** 0.7
        looks *= min(1.0, len(hit.reads) * (len(read.span) + 2) / (len(text) or 1)) ** 0.35
        if not target.is_free and len(text) < 80:
            cue = max(cue, 0.7 * target.lexicon.within(text))
        if cue < 0.4 and _has_a_model_number(slot, target):
            return None
    elif len(text) < 80 and target.kind in ("code", "measure"):
        looks = max(0.0, fit_to_kind(target.kind, text, text))
    aside = first.element.aside if first.element and first.scope.is_page else 0.0
    varies = 1.0 if len(slot) == 1 or text != slot[-1].texts[0] else 0.4
    return _Lead(slot, cue, looks, share * varies * nearness(first) * (1 - 0.7 * aside))


def _is_a_container(cell: Cell, target: Target) -> bool:
    """Whether it has too many lines to be one value. The value in it has a cell of its own."""
    prop, nodes = target.prop, cell.end - cell.start
    if (
        prop.many
        or prop.type == "longtext"
        or cell.kind is not Kind.TEXT
        or BREAK not in cell.texts[0]
    ):
        return False
    if target.is_free or prop.type == "geometry":
        return cell.texts[0].count(BREAK) > (
            5 if prop.type in ("address", "place", "geometry") else 2
        )
    return nodes > 4 or len(cell.texts[0]) > _LONGEST_FIGURE


def _is_anothers(slot: Slot, target: Target, study: Study) -> bool:
    """Whether the slot is on the card of a related thing, or is the same menu on every page."""
    first = slot[0]
    if first.element is None or not first.scope.is_page:
        return False
    if first.members[2:] and first.members[0].flags & LINK and slot[2:]:
        return all(cell.texts == first.texts for cell in slot)
    return (
        first.element.aside > NAMED_LIKE_A_MENU
        and not target.prop.many
        and bool(on_a_card(first, study))
    )


def _is_a_crumb(cell: Cell, study: Study) -> bool:
    """Whether it is a link in a trail or a menu, which the page's `<title>` does not repeat."""
    if cell.element is None or not cell.scope.is_page or cell.flags & HEADING:
        return False
    tags = {box.tag for box in islice(cell.element.lineage(), 4)}
    return {"a", "li"} <= tags and not echoes_the_title(cell, study)


def _has_a_model_number(slot: Slot, target: Target) -> bool:
    """Whether its figures end a name, as in `Fjord 3`, and so count and measure nothing."""
    prop = target.prop
    if prop.type not in ("integer", "number", "quantity", "money") or prop.is_year or prop.regex:
        return False
    counted = (cell for cell in slot if any(map(str.isdigit, cell.texts[0])))
    return (
        target.kind not in ("code", "rank")
        and all(
            cell.flags & (LINK | HEADING) and _NUMBERED_NAME.fullmatch(cell.texts[0])
            for cell in counted
        )
        and any(_NUMBERED_NAME.fullmatch(cell.texts[0]) for cell in slot)
    )


def _declares_a_former_price(slot: Slot, target: Target) -> bool:
    """Whether several pages each declare a price that they only show crossed out."""
    if not target.prop.is_price or target.lexicon.is_former_price or slot[0].kind is not Kind.DATA:
        return False
    return len(slot) > 1 and all(map(_is_only_crossed_out, slot))


def _is_only_crossed_out(cell: Cell) -> bool:
    figure = _FIGURE.search(cell.texts[0])
    texts = cell.scope.layout.texts[cell.scope.start : cell.scope.end]
    showing = [text for text in texts if figure and figure[0] in _FIGURE.findall(text.text)]
    return bool(showing) and all(text.parent.flags & STRUCK for text in showing)


def _is_in_the_footer(cell: Cell) -> bool:
    boxes = cell.element.lineage() if cell.element and cell.scope.is_page else ()
    return any(box.tag == "footer" or "footer" in box.classes for box in boxes)


def _is_a_shells_setting(cell: Cell) -> bool:
    """Whether it is among the settings of an application whose page shows nothing yet."""
    block = cell.find.data
    return bool(block and not cell.scope.layout.texts and _SETTINGS & set(name_words(block)))


def _prominence(cell: Cell, study: Study) -> float:
    if cell.scope.is_page:
        return 0.3 * bool(cell.flags & HEADING) + echoes_the_title(cell, study)
    return bool(cell.flags & HEADING) + bool(cell.flags & LINK) + min(len(cell.texts[0]), 40) / 80


def _pieces(leads: list[_Lead], target: Target) -> list[Slot]:
    """The slots cut from the texts of the best leads, for free texts and for numbers.

    A number is found within a text anyway, but only if it is the first one there.
    """
    prop = target.prop
    figures = prop.type in ("integer", "number")
    if prop.many or prop.regex or prop.pattern or prop.vocabulary or prop.type == "longtext":
        return []
    if not (target.is_free or figures):
        return []
    wholes = nlargest(_CUT, leads, key=lambda lead: lead.cue + lead.standing + lead.looks / 2)
    pieces = [piece for lead in wholes for piece in pieces_of(lead.slot, figures=figures) if piece]
    if target.kind in ("code", "time", "measure"):
        texts = ((piece, piece[0].texts[0]) for piece in pieces)
        return [piece for piece, text in texts if fit_to_kind(target.kind, text, text) > 0][:_CUT]
    worded = (p for p in pieces if figures or sum(map(str.isalpha, p[0].texts[0])) > 1)
    return list(worded)[:_CUT]
