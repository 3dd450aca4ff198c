"""Clues for what stands around a post's text: author, date, rank, post count, link and number."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from gleanery.forums.addresses import Kind as Address
from gleanery.forums.addresses import kind_of
from gleanery.forums.knowledge import says
from gleanery.forums.notes import is_edit_note
from gleanery.forums.signs import Signs, is_named, leads_to_profile, names_of
from gleanery.learning import clues
from gleanery.learning.assignment import Choice
from gleanery.learning.cells import Cell, Kind
from gleanery.learning.cells.declared import declared_cells
from gleanery.learning.cells.shown import visible_cells
from gleanery.learning.layout import BOLD, HEADING, LINK, Element
from gleanery.learning.scopes import Scope
from gleanery.learning.scoring import Candidate, Clue, Rubric, each
from gleanery.learning.slots import Slot
from gleanery.learning.study import Study
from gleanery.learning.targets import Hit, Target
from gleanery.wrappers.finds import Find

_NUMBER = re.compile(r"[#№]? ?\d{1,6}\.?")
_SCRIPT = re.compile(r"\w+\.php|#.*")
_ANCHOR = re.compile(r"#\D+")
_DIGIT = re.compile(r"\d")
_LONGEST = {"author": 40, "author_rank": 40, "author_posts": 60, "date": 120, "position": 8}
_IDS = ("id", "name", "data-id", "data-pid", "data-post-id")
_A_NAME = 3  # text nodes, with a badge or a status
_NEAR = 3  # ancestors whose names are about a value


@dataclass(eq=False, kw_only=True)
class HeadStudy(Study):
    signs: Signs
    written: Mapping[Scope, set[int]]
    """The text nodes of each post's own text, whose names and dates are other posts'."""

    @cached_property
    def cells(self) -> dict[Scope, list[Cell]]:
        lexicons = [target.lexicon for target in self.targets]
        return {
            scope: [
                cell
                for cell in (
                    *visible_cells(scope, lexicons, long=False),
                    *declared_cells(scope, lexicons, links=True),
                    *_further_cells(scope),
                )
                if cell.end <= scope.end and not self._is_written(cell)
            ]
            for scope in self.scopes
        }

    def _is_written(self, cell: Cell) -> bool:
        written = self.written[cell.scope]
        if cell.start < cell.end:
            return cell.start in written or cell.end - 1 in written
        # An icon in a quote's heading leads to the post that is quoted.
        return cell.start in written and cell.start - 1 in written


def _further_cells(scope: Scope) -> list[Cell]:
    """Links within the page; and boxes around a name, which guests and staff fill otherwise."""
    boxes = [
        Cell(scope, Kind.TEXT, [scope.layout.texts[e.start].text], Find(), e, e.start, e.end)
        for e in scope.elements
        if _is_around_a_name(e)
    ]
    return boxes + [
        Cell(scope, Kind.LINK, [target], Find(attribute="href"), e, e.start, e.end)
        for e in scope.elements
        if e.tag == "a" and (target := e.attributes.get("href") or "").startswith("#")
    ]


def _is_worth_reading(slot: Slot, target: Target, study: Study) -> bool:
    name, cell = target.prop.name, slot[0]
    if name == "link":
        return cell.kind is Kind.LINK and _DIGIT.search(cell.texts[0]) is not None
    text = cell.texts[0]
    if len(text) > _LONGEST[name] or cell.find.take in ("block", "links"):
        return False
    if name == "position":
        return cell.kind is Kind.TEXT and _NUMBER.fullmatch(text) is not None
    if name == "author_posts":
        return _DIGIT.search(text) is not None
    assert isinstance(study, HeadStudy)
    if name == "date":
        ends = slot[0], slot[-1]
        return any(
            _DIGIT.search(c.texts[0]) or any(study.signs.is_date[c.start : c.end]) for c in ends
        )
    if name == "author_rank" and (cell.kind is Kind.DATA or cell.end - cell.start > 1):
        return False
    return cell.kind is not Kind.LINK and "\n" not in text and cell.end - cell.start <= _A_NAME


def _around(cell: Cell) -> list[Element]:
    """The cell's element, and its nearest ancestors that hold little else."""
    lineage = cell.scope.lineage(holder)[:_NEAR] if (holder := cell.holder) else []
    return [element for element in lineage if element.size <= 3 * (cell.end - cell.start) + 3]


def _values(candidate: Candidate) -> list[str]:
    return [str(hit.values[0]) for hit in candidate.hits]


def varies(candidate: Candidate) -> float:
    values = _values(candidate)
    return (len(set(values)) - 1) / (len(values) - 1) if len(values) > 1 else 0.5


def constant(candidate: Candidate) -> float:
    values = _values(candidate)
    return min(1.0, (len(values) - 1) / 3) * (len(set(values)) == 1)


@each
def profile_link(hit: Hit, candidate: Candidate) -> float:
    """It links to a profile, or at least to an address with the name in it."""
    cell = hit.cell
    if cell.kind is not Kind.TEXT:
        return 0.0
    lineage = cell.scope.lineage(cell.scope.layout.texts[cell.start].parent)
    link = next((e for e in lineage if e.tag == "a" and e.end >= cell.end), None)
    if link is None:
        return 0.0
    name, target = (
        re.sub(r"\W|_", "", text).lower()
        for text in (hit.reads[0].span, _SCRIPT.sub("", link.attributes.get("href") or ""))
    )
    return 0.6 * leads_to_profile(link) + 0.4 * (len(name) > 2 and name in target)


@each
def named_author(hit: Hit, candidate: Candidate) -> float:
    assert isinstance(candidate.study, HeadStudy)
    if hit.cell.element in candidate.study.signs.writers:
        return 1.0
    names = [" ".join(hit.cell.keys), *map(names_of, _around(hit.cell))]
    closeness = (1.0, 1.0, 0.8, 0.6)
    found = [c for c, text in zip(closeness, names, strict=False) if is_named("author", text)]
    return max(found, default=0.0) * (1.0 if "name" in " ".join(names[:3]).lower() else 0.75)


def constant_name(candidate: Candidate) -> float:
    """One person may have written all, but then the markup says that it is a person."""
    linked = profile_link(candidate)
    return constant(candidate) * (1 - max(named_author(candidate), linked * (linked > 0.5)))


@each
def stands_out(hit: Hit, candidate: Candidate) -> float:
    """A link or bold, and early in the post."""
    cell = hit.cell
    return 0.4 * bool(cell.flags & (LINK | BOLD | HEADING)) + 0.6 / (
        1 + (cell.start - cell.scope.start) / 2
    )


@each
def no_name(hit: Hit, candidate: Candidate) -> float:
    """It is a date, a count, an initial, a label, a rank or a sentence."""
    study, cell, text = candidate.study, hit.cell, hit.reads[0].span
    assert isinstance(study, HeadStudy)
    if len(text) < 2 or not any(map(str.isalpha, text)) or ":" in text or "/" in text:
        return 1.0
    if cell.kind is Kind.TEXT and any(study.signs.is_date[cell.start : cell.end]):
        return 0.3 if cell.find.label else 1.0
    pieces = 0.3 * (cell.kind is Kind.TEXT and cell.end - cell.start > 1)
    is_count = re.match(r"[\d,.]+ |\d+\w\d+$", text) is not None
    return min(
        1.0, pieces + 0.6 * is_count + 0.2 * max(0, text.count(" ") - 1) + 0.6 * _is_rank(hit)
    )


@each
def button(hit: Hit, candidate: Candidate) -> float:
    """Or a link to the top of the page, or the heading of a column."""
    around = _around(hit.cell)
    is_fixed = any(
        e.tag == "th" or _ANCHOR.fullmatch(e.attributes.get("href") or "") for e in around
    )
    text = hit.reads[0].span
    return float(is_fixed or says("replying", text) or says("button", text) or is_edit_note(text))


@each
def box_around_a_name(hit: Hit, candidate: Candidate) -> float:
    """In other posts it may hold more, such as whom the post answers."""
    element = hit.cell.element
    return float(element is not None and _is_around_a_name(element))


def _is_around_a_name(element: Element) -> bool:
    inner = [child for child in element.children if child.size] if element.size == 1 else []
    return bool(inner) and (inner[0].tag == "a" or is_named("author", names_of(element)))


def add_guests(choice: Choice, study: Study) -> None:
    """A guest's name has neither link nor markup, but stands where the members' do."""
    places = {hit.cell.start - scope.start for scope, hit in choice.hits.items()}
    for scope in study.scopes if len(places) == 1 else ():
        cells = (c for c in study.cells[scope] if c.kind is Kind.TEXT and c.end == c.start + 1)
        there = (c for c in cells if c.start - scope.start in places and not c.find.label)
        if hit := next(filter(None, map(choice.target.hit, there)), None):
            if no_name(Candidate(study, choice.target, [hit], 1)) < 1:
                choice.hits.setdefault(scope, hit)


def _is_rank(hit: Hit) -> bool:
    return says("rank", hit.reads[0].span)


@each
def rank_word(hit: Hit, candidate: Candidate) -> float:
    return float(_is_rank(hit))


@each
def named_rank(hit: Hit, candidate: Candidate) -> float:
    return float(any(is_named("rank", names_of(element)) for element in _around(hit.cell)[:2]))


@each
def no_rank(hit: Hit, candidate: Candidate) -> float:
    cell, text = hit.cell, hit.reads[0].span
    is_link = any(map(leads_to_profile, _around(cell)))
    return float(is_link or ":" in text or bool(_DIGIT.search(text)) or cell.end - cell.start > 1)


@each
def exact_date(hit: Hit, candidate: Candidate) -> float:
    """Posts have a time or an age; the day that someone joined has neither."""
    reading = hit.reads[0].reading
    return (
        1.0
        if "T" in reading.value
        else 0.7
        if reading.precision
        else 0.4 * (len(reading.value) > 7)
    )


def in_order(candidate: Candidate) -> float:
    values = _values(candidate)
    steps = list(pairwise(values))
    rising, falling = sum(a <= b for a, b in steps), sum(a >= b for a, b in steps)
    return max(0.0, 2 * max(rising, falling) / len(steps) - 1) if steps else 0.5


@each
def other_date(hit: Hit, candidate: Candidate) -> float:
    """It is called the day of joining, of an edit or of the last visit."""
    cell, read = hit.cell, hit.reads[0]
    label = cell.label.text if cell.label and cell.label.firmness >= 0.6 else ""
    names = " ".join(names_of(element) for element in _around(cell)[:2])
    words = f"{label} {read.text[: read.reading.start][-25:]} {' '.join(cell.keys[-1:])}"
    return max(float(says("other_date", words)), 0.6 * says("other_date", names))


@each
def counts_posts(hit: Hit, candidate: Candidate) -> float:
    """The ontology's expressions take a number out of a longer text only if it is called so."""
    return float(sum(map(str.isalpha, hit.reads[0].text)) > 2)


@each
def among_other_numbers(hit: Hit, candidate: Candidate) -> float:
    """In `Threads 4 Posts 87` each number stands beside both words."""
    texts = hit.cell.scope.layout.texts[hit.cell.start : hit.cell.end]
    return float(sum(_DIGIT.search(text.text) is not None for text in texts) > 1)


@each
def permalink(hit: Hit, candidate: Candidate) -> float:
    """It leads to a post, and to this one if its number is among the post's ids."""
    target, scope = hit.cell.texts[0], hit.cell.scope
    kind = kind_of(f"/{target}")
    if kind in (Address.PROFILE, Address.ACTION) or says("action", f"/{target}"):
        return 0.0
    number = re.search(r"(\d+)\W*$", target)
    ids = (e.attributes.get(name) or "" for e in scope.elements for name in _IDS)
    is_own = number is not None and any(name.endswith(number[1]) for name in ids)
    return 0.4 * ("#" in target) + 0.3 * (kind is Address.POST) + 0.4 * is_own


def counts_up(candidate: Candidate) -> float:
    """They rise, and by one between the first posts, which are neighbours."""
    steps = [b.values[0] - a.values[0] for a, b in pairwise(candidate.hits)]
    rises = set(steps[:3]) <= {1} and min(steps, default=1) > 0
    is_marked = all(hit.cell.texts[0][0] in "#№" for hit in candidate.hits)
    if not steps:  # a post's id is printed in the same way
        (hit,) = candidate.hits
        links = (e.attributes.get("href") or "" for e in _around(hit.cell))
        rises = hit.values == [1] or not any(link.endswith(hit.reads[0].span) for link in links)
    return float(rises and (is_marked or len(candidate.hits) > 3))


_CLUES: dict[str, list[Clue]] = {
    "author": [
        Clue("a button", -5.0, button),
        Clue("a box around a name", -1.2, box_around_a_name),
        Clue("profile link", 4.0, profile_link),
        Clue("named in markup", 3.0, named_author),
        Clue("labelled", 2.0, clues.labelled),
        Clue("stands out", 3.0, stands_out),
        Clue("varies", 2.0, lambda candidate: min(1.0, 2 * varies(candidate))),
        Clue("constant", -2.0, constant_name),
        Clue("no name", -5.0, no_name),
    ],
    "date": [
        Clue("looks right", 4.0, clues.looks_right),
        Clue("exact", 2.0, exact_date),
        Clue("in order", 1.5, in_order),
        Clue("varies", 1.0, varies),
        Clue("named in markup", 1.0, clues.named),
        Clue("another date", -5.0, other_date),
    ],
    "author_rank": [
        Clue("rank word", 5.0, rank_word),
        Clue("named in markup", 3.5, named_rank),
        Clue("no rank", -6.0, no_rank),
    ],
    "author_posts": [
        Clue("called a count", 4.0, counts_posts),
        Clue("labelled", 4.0, clues.labelled),
        Clue("named in markup", 2.5, clues.named),
        Clue("among other numbers", -2.5, among_other_numbers),
    ],
    "link": [
        Clue("permalink", 5.0, permalink),
        Clue("the same", -5.0, lambda c: (1 - varies(c)) * (len(c.hits) > 1)),
    ],
    "position": [Clue("counts up", 5.0, counts_up)],
}
HEAD_FIELDS = tuple(_CLUES)


def _for(name: str, clue: Clue) -> Clue:
    def measure(candidate: Candidate) -> float:
        return clue.measure(candidate) if candidate.target.prop.name == name else 0.0

    return Clue(clue.name, clue.weight, measure)


POST = Rubric(
    leads=[_for(name, c) for name, found in _CLUES.items() for c in found if c.weight > 0],
    checks=[
        *(_for(name, c) for name, found in _CLUES.items() for c in found if c.weight < 0),
        Clue("missing", -4.0, clues.missing),
        Clue("unreadable", -3.0, clues.unreadable),
        Clue("out of sight", -1.5, clues.out_of_sight),
    ],
    floor=2.5,
    is_worth_reading=_is_worth_reading,
)
