"""Clues for a page that is about one thing, and the weights of all the clues on such a page."""

from itertools import takewhile

from gleanery.documents import site_of
from gleanery.language.folding import words
from gleanery.learning import clues
from gleanery.learning.cells import Cell, Kind
from gleanery.learning.labelling import common_box
from gleanery.learning.layout import BOLD, HEADING, LINK, NAMED_LIKE_A_MENU
from gleanery.learning.markup import knowledge, name_words
from gleanery.learning.scoring import Candidate, Clue, Rubric, each
from gleanery.learning.slots import Slot
from gleanery.learning.study import Study
from gleanery.learning.targets import Hit, Target
from gleanery.ontology import Class

_NEAR = 30  # text nodes from the title at which nearness has fallen to a half
_CARD = 8  # text nodes
_RARE = 0.3
_LONGEST_UNCUED = 250  # characters
_LONGEST_UNCUED_LIST = 12


def declaration(cell: Cell, target: Target, cls: Class) -> float:
    """How firmly embedded data says that the cell is this property of the page's subject."""
    keys, lexicon, known = cell.keys, target.lexicon, knowledge()
    if not keys:
        return 0.0
    is_title = target.prop.type == "title"
    while (
        not is_title and len(keys) > 1 and keys[-1] in known.wrapping and lexicon.name(keys[-1]) < 1
    ):
        keys = keys[:-1]
    is_term = keys[-1] in (lexicon.term, target.prop.name, *(("name", "title") if is_title else ()))
    match = 1.0 if is_term else 0.75 * lexicon.name(keys[-1]) ** 2
    if cell.texts[0].startswith(("http://", "https://")) and target.prop.type not in (
        "url",
        "image",
    ):
        return 0.0
    if cell.owner is None:
        return match * _relevance(cell, keys, cls)
    bridges = ("mainEntity",) if is_title else known.bridges
    detours = sum(key not in bridges for key in keys[:-1])
    return float(match * _ownership(cell.owner, cls) * 0.2**detours)


def _relevance(cell: Cell, keys: tuple[str, ...], cls: Class) -> float:
    """For data that follows no schema: how likely its keys lead to the page's subject."""
    said = {word for key in keys for word in name_words(key)}
    if not knowledge().aside.isdisjoint(said):
        return 0.05
    if cell.find.select or cell.find.address or said & set(name_words(cls.name)):
        return 0.33
    return 0.23 if len(keys) == 1 else 0.16


def _ownership(owner: str, cls: Class) -> float:
    """How likely a node of this schema.org type is to be the thing that the class describes."""
    wanted = name_words((cls.same_as or "").rpartition("/")[2].rpartition(":")[2])
    names = {wanted, name_words(cls.name), *map(name_words, cls.labels)}
    if name_words(owner) in names:
        return 1.0
    if owner in knowledge().site_types:
        return 0.15
    if wanted and owner and "Offer" not in owner:
        return 0.35
    return 0.6


@each
def declared(hit: Hit, candidate: Candidate) -> float:
    """JSON-LD, microdata, a meta tag or other embedded data names the value as the property."""
    return declaration(hit.cell, candidate.target, candidate.study.cls)


@each
def never_shown(hit: Hit, candidate: Candidate) -> float:
    """A code that is declared and not shown is the shop's internal one, if it shows another."""
    prop, cell = candidate.target.prop, hit.cell
    if (
        not cell.owner
        or cell.kind is not Kind.DATA
        or prop.type != "text"
        or prop.many
        or prop.vocabulary
    ):
        return 0.0
    code = hit.reads[0].span
    is_code = any(map(str.isdigit, code)) and code.count(" ") < 2
    return float(is_code and not any(code in text.text for text in cell.scope.layout.texts))


@each
def echoes_title(hit: Hit, candidate: Candidate) -> float:
    """The page's `<title>` is about this text."""
    if candidate.target.prop.type != "title" or hit.cell.kind is Kind.LONG_TEXT:
        return 0.0
    study = candidate.study
    mine = set(words(hit.reads[0].span))
    best = 0.0
    for ordered in study.headlines[hit.cell.scope.layout]:
        title = set(ordered)
        if own := (mine & title) - study.site_words:
            precision = len(mine & title) / len(mine)
            recall = len(own) / len(title - study.site_words)
            opens = next(word for word in ordered if word not in study.site_words) in mine
            best = max(best, precision * recall**0.5 * (1.0 if opens else 0.75))
    return best * (0.4 if hit.cell.kind is Kind.DATA and hit.cell.owner is None else 1.0)


@each
def is_headline(hit: Hit, candidate: Candidate) -> float:
    """It is the page's main heading."""
    cell = hit.cell
    if candidate.target.prop.type != "title" or cell.kind is not Kind.TEXT or not cell.holder:
        return 0.0
    if not cell.flags & HEADING:
        return 0.1 * bool(cell.flags & BOLD) - 0.2 * bool(cell.flags & LINK)
    heading = next(e for e in cell.holder.lineage() if not e.parent or not e.parent.flags & HEADING)
    ranks = {"h1": 1.0, "h2": 0.5} if cell.scope.layout.has_h1 else {"h2": 0.8, "h3": 0.4}
    rank = ranks.get(heading.tag, 0.25)
    if cell.start > heading.start:
        return 0.6 * rank
    # In `Low Tide <small>(1994)</small>` the markup itself sets the name apart from a note.
    rest = cell.scope.layout.texts[cell.end : heading.end]
    has_note = bool(rest) and all(text.parent.depth > cell.holder.depth for text in rest)
    return rank + 0.3 * has_note


@each
def in_title(hit: Hit, candidate: Candidate) -> float:
    """The page's `<title>` mentions the value; or, for half as much, its description does."""
    if candidate.target.prop.type == "title" or hit.cell.find.select == "title":
        return 0.0
    study, mine = candidate.study, set(words(hit.reads[0].span))
    if (title := study.titles.get(hit.cell.scope)) and mine >= set(words(title.texts[0])):
        return -2.0 if len(mine) > 1 else 0.0  # it is the title again
    layout = hit.cell.scope.layout
    if not mine or mine <= set(words(layout.document.site)) or hit.cell.find.select:
        return 0.0
    if any(mine.issubset(headline) for headline in study.headlines[layout]):
        return 1.0
    return 0.5 * (f" {' '.join(words(hit.reads[0].span))} " in study.summaries[layout])


@each
def in_address(hit: Hit, candidate: Candidate) -> float:
    """It is the code that the page's address ends in."""
    if hit.cell.find.address or hit.cell.owner or candidate.target.lexicon.name("id") < 0.5:
        return 0.0
    return float(hit.reads[0].span in candidate.study.codes[hit.cell.scope])


def nearness(cell: Cell, study: Study) -> float:
    if cell.element is None:
        return 0.5
    if (title := study.titles.get(cell.scope)) is None:
        return 0.0
    distance = cell.start - title.end if cell.start >= title.start else 3 * (title.start - cell.end)
    return _NEAR / (_NEAR + max(0, distance))


def near_title(candidate: Candidate) -> float:
    """It is close to the title. This strengthens the other clues and is nothing on its own."""
    if not candidate.study.titles or candidate.target.prop.type == "title":
        return 0.0
    near = sum([nearness(hit.cell, candidate.study) for hit in candidate.hits])
    return near / len(candidate.hits) * min(1.0, max(0.0, candidate.score) / 2.5)


@each
def in_aside(hit: Hit, candidate: Candidate) -> float:
    """It is in a menu, a footer, or a strip of other things.

    A name can mislead: a real menu is the same on every page, and does not hold the title.
    """
    cell, study = hit.cell, candidate.study
    if cell.element is None or not (aside := cell.element.aside):
        return 0.0
    if aside == NAMED_LIKE_A_MENU and cell.kind is Kind.TEXT:
        text = cell.scope.layout.texts[cell.start].text
        if 2 * study.scopes_with[text] < len(study.scopes):
            return 0.1
    box = common_box(cell.element, min(cell.start, cell.scope.end - 1))
    title = study.titles.get(cell.scope)
    while title and box.parent is not None and box.parent.aside and box.size < _NEAR:
        box = box.parent
        if box.size < _NEAR and title.texts[0] in (
            t.text for t in cell.scope.layout.texts[box.start : box.end]
        ):
            return 0.3 * aside
    return aside


@each
def on_a_card(hit: Hit, candidate: Candidate) -> float:
    """In an aside, it follows a link in one of several like boxes, so it is that link's."""
    cell = hit.cell
    if (
        cell.element is None
        or not cell.is_aside
        or cell.members
        or clues.label_match(cell.label, candidate.target) > 0.5
    ):
        return 0.0
    texts = cell.scope.layout.texts
    for box in takewhile(lambda box: box.size <= _CARD, cell.element.lineage()):
        if any(text.parent.flags & LINK for text in texts[box.start : cell.start]) and box.parent:
            return float(sum(other.role == box.role for other in box.parent.children[:_CARD]) > 1)
    return 0.0


@each
def plain_link(hit: Hit, candidate: Candidate) -> float:
    """Every link looks like an address; one within the site is nothing special."""
    if hit.cell.kind is Kind.TEXT or hit.cell.owner or candidate.target.prop.type != "url":
        return 0.0
    site = hit.cell.scope.layout.document.site
    return 1.0 if site_of(str(hit.values[0])) in (site, None, "") else 0.2


def is_worth_reading(slot: Slot, target: Target, study: Study) -> bool:
    """Most of a page is comments, reviews and links that could not win; they are not scored."""
    first = slot[0]
    if (
        target.prop.many
        and not first.members
        and study.slots.peers.get(first, slot)[0] is not first
    ):
        return bool(first.label and clues.label_match(first.label, target))
    if (
        _is_known(slot, target, study)
        or clues.has_cue(first, target)
        or clues.has_cue(slot[-1], target)
    ):
        return True
    if first.kind is Kind.DATA and first.keys and target.prop.type != "geometry":
        return False  # it is there for another property
    if len(slot) < _RARE * len(study.scopes):
        return target.prop.type == "title" and bool(first.flags & HEADING)
    if target.prop.type in ("longtext", "image"):
        return True
    length = min(len(cell.texts[0]) for cell in slot)
    if target.prop.type == "title":
        return length < _LONGEST_UNCUED and (not first.is_aside or bool(first.flags & HEADING))
    if first.element is not None and first.element.aside > NAMED_LIKE_A_MENU:
        return False
    if target.prop.many and not target.prop.examples:
        return length < _LONGEST_UNCUED / 3 and len(first.members) < _LONGEST_UNCUED_LIST
    return length < _LONGEST_UNCUED


def _is_known(slot: Slot, target: Target, study: Study) -> bool:
    pages = (study.known.get(cell.scope.layout.document, ()) for cell in slot)
    return bool(study.known) and any(target.prop.name in known for known in pages)


# Weights are round numbers in the order of trust: what a site declares, then its labels, then
# looks and names. They were set by reading the misses of `benchmarks/accuracy.py`, not by fitting.
PAGE = Rubric(
    leads=[
        Clue("known value", 8.0, clues.known_value),
        Clue("declared", 9.0, declared),
        Clue("labelled", 4.0, clues.labelled),
        Clue("echoes the title", 3.5, echoes_title),
        Clue("on a map", 2.5, clues.on_a_map),
        Clue("looks right", 2.5, clues.looks_right),
        Clue("many alike", 3.0, clues.many_alike),
        Clue("pictures it", 3.0, clues.pictures_the_subject),
        Clue("an ornament", -3.5, clues.is_an_ornament),
        Clue("headline", 2.0, is_headline),
        Clue("named in markup", 2.0, clues.named),
        Clue("in the address", 1.5, in_address),
        Clue("label inside", 1.5, clues.label_inside),
        Clue("near the title", 2.0, near_title),
        Clue("in an aside", -2.0, in_aside),
    ],
    checks=[
        Clue("in the title", 0.8, in_title),
        Clue("complete", 1.0, clues.complete),
        Clue("never shown", -3.0, never_shown),
        Clue("on another's card", -3.0, on_a_card),
        Clue("plain link", -3.0, plain_link),
        Clue("second of its type", -4.0, clues.second_of_its_type),
        Clue("looks wrong", -2.0, clues.looks_wrong),
        Clue("cut short", -1.5, clues.cut_short),
        Clue("breaks up rows", -4.0, clues.breaks_up_rows),
        Clue("missing", -2.5, clues.missing),
        Clue("unreadable", -3.0, clues.unreadable),
        Clue("constant", -2.0, clues.constant),
        Clue("among rivals", -2.5, clues.among_rivals),
        Clue("qualified", -3.0, clues.qualified),
        Clue("other label", -2.0, clues.other_label),
        Clue("is a label", -4.0, clues.is_a_label),
        Clue("with trimmings", -2.0, clues.with_trimmings),
        Clue("unlikely size", -3.0, clues.unlikely_size),
        Clue("only cents", -3.0, clues.only_cents),
        Clue("wordy", -3.0, clues.wordy),
        Clue("out of sight", -2.0, clues.out_of_sight),
    ],
    floor=3.0,
    is_worth_reading=is_worth_reading,
)
