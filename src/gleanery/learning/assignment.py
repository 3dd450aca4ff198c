"""Giving each property its slot, or none, with no two properties in the same place."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from gleanery.learning.cells import Cell, Kind
from gleanery.learning.scopes import Scope
from gleanery.learning.scoring import Candidate, Rubric, rank
from gleanery.learning.study import Hit, Study, Target

_AGREEMENT = 1.5
_COMPANY = 1.0
_SURE = 5.0
_NEAR = 12  # text nodes from a sure value at which its word counts half
_MAX_ALTERNATIVES = 3


@dataclass
class Choice:
    """What was decided for one property."""

    target: Target
    ranking: list[Candidate]
    chosen: list[Candidate] = field(default_factory=list)
    """The winner, then slots for the scopes that lack it."""
    hits: dict[Scope, Hit] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return next((hit.cell.label.whole for hit in self.hits.values() if hit.cell.label), "")

    @property
    def score(self) -> float:
        return self.chosen[0].score if self.chosen else 0.0


def assign(study: Study, rubric: Rubric) -> list[Choice]:
    """One choice for each target, in order. The title goes first, as the others look to it."""
    choices: dict[Target, Choice] = {}
    for target in sorted(study.targets, key=lambda target: target.prop.type != "title"):
        choice = choices[target] = Choice(target, rank(study, target, rubric))
        _reward_agreement(choice.ranking)
        if target.prop.type == "title" and not study.titles:
            _locate_titles(study, choice.ranking, rubric.floor)
    _reward_company([*choices.values()])
    contest = [(c, choice) for choice in choices.values() for c in choice.ranking]
    contest.sort(key=lambda entry: (entry[1].target.prop.type != "title", -entry[0].score))
    for candidate, choice in contest:
        if _wins(candidate, choice, rubric.floor) and not _is_taken(candidate, [*choices.values()]):
            choice.chosen.append(candidate)
            for hit in candidate.hits:
                choice.hits.setdefault(hit.cell.scope, hit)
    return [choices[target] for target in study.targets]


def _reward_agreement(ranking: list[Candidate]) -> None:
    """A value is likelier if the page both declares it and shows it, and not crossed out."""
    backing: dict[tuple[Scope, bool, str], float] = {}
    for candidate in ranking:
        for hit in candidate.hits:
            key = hit.cell.scope, hit.cell.kind is Kind.DATA, _essence(hit)
            is_disowned = candidate.findings.get("qualified", 0.0) < -2
            vouched = -1.0 if is_disowned else min(1.0, candidate.score / 4)
            backing[key] = max(backing.get(key, -1.0), vouched)
    for candidate in ranking:
        others = ((h.cell.scope, h.cell.kind is not Kind.DATA, _essence(h)) for h in candidate.hits)
        if agreement := sum(backing.get(key, 0.0) for key in others) / len(candidate.hits):
            candidate.findings["shown and declared"] = _AGREEMENT * agreement
    ranking.sort(key=lambda candidate: -candidate.score)


def _reward_company(choices: Sequence[Choice]) -> None:
    """A thing's values stand together, so the surely placed ones vouch for their neighbours."""
    places: dict[Scope, list[tuple[Choice, Cell]]] = defaultdict(list)
    for choice in choices:
        shown = (c for c in choice.ranking if c.hits[0].cell.kind is not Kind.DATA)
        best = next(shown, None)
        if best and best.score >= _SURE and choice.target.prop.type not in ("title", "longtext"):
            for hit in best.hits:
                places[hit.cell.scope].append((choice, hit.cell))
    for choice in choices:
        for candidate in choice.ranking:
            nearness = [
                max(
                    (
                        _nearness(h.cell, cell)
                        for c, cell in places[h.cell.scope]
                        if c is not choice
                    ),
                    default=0,
                )
                for h in candidate.hits
            ]
            if gain := fmean(nearness) * min(1.0, max(0.0, candidate.score) / 2.5):
                candidate.findings["among other values"] = _COMPANY * gain
        choice.ranking.sort(key=lambda candidate: -candidate.score)


def _nearness(cell: Cell, other: Cell) -> float:
    if cell.element is None:
        return 0.5
    return _NEAR / (_NEAR + max(0, cell.start - other.end, other.start - cell.end))


def _essence(hit: Hit) -> str:
    values = (v.get("amount", v) if isinstance(v, dict) else v for v in hit.values)
    return repr([float(v) if isinstance(v, int) else v for v in values]).casefold()


def _locate_titles(study: Study, ranking: Sequence[Candidate], floor: float) -> None:
    for candidate in ranking:
        for hit in candidate.hits:
            if hit.cell.kind is Kind.TEXT and candidate.score >= floor / 2:
                study.titles.setdefault(hit.cell.scope, hit.cell)


def _wins(candidate: Candidate, choice: Choice, floor: float) -> bool:
    """The first slot over the floor wins. A later one may stand in where the winner is absent,
    if it is well founded and does not contradict the winner where both are there."""
    score = candidate.score - candidate.findings.get("missing", 0.0) / (1 if choice.chosen else 2)
    if not choice.chosen:
        return score >= floor
    shared = [hit for hit in candidate.hits if hit.cell.scope in choice.hits]
    if len(choice.chosen) == _MAX_ALTERNATIVES or len(shared) == len(candidate.hits):
        return False
    differing = sum(_essence(hit) != _essence(choice.hits[hit.cell.scope]) for hit in shared)
    is_founded = score >= max(floor + 1.0, 0.5 * min(choice.score, 10))
    return is_founded and differing <= 0.3 * len(shared)


def _is_taken(candidate: Candidate, choices: Sequence[Choice]) -> bool:
    prop = candidate.target.prop
    for choice in choices:
        other = choice.target.prop
        if other is prop or "longtext" in (prop.type, other.type):
            continue
        if "geometry" in (prop.type, other.type) and prop.type != other.type:
            continue  # one address can be kept as written and be put on the map
        exclusive = other.name in prop.disjoint or prop.name in other.disjoint
        pairs = ((hit, choice.hits.get(hit.cell.scope)) for hit in candidate.hits)
        clashes = sum(
            theirs is not None and _clash(mine, theirs, exclusive) for mine, theirs in pairs
        )
        if 2 * clashes > len(candidate.hits):
            return True
    return False


def _clash(mine: Hit, theirs: Hit, exclusive: bool) -> bool:
    """Two properties may share a text, as in `Vintage (June 2009)`, but not the same words."""
    a, b = mine.cell, theirs.cell
    if a.element is None or b.element is None or a.find.attribute or b.find.attribute:
        same_place = a.element is b.element and a.find == b.find
    else:
        are_parts = a.find.part and b.find.part and a.find.part != b.find.part
        same_place = a.start < b.end and b.start < a.end and not are_parts
    if not same_place or exclusive:
        return same_place
    ours, others = mine.reads[0], theirs.reads[0]
    inner, outer = sorted((ours, others), key=lambda read: len(read.span))
    if (
        ours.text == others.text
        and not outer.reading.start <= inner.reading.start < outer.reading.end
    ):
        return False
    is_sure = inner.reading.score >= 0.6 or not isinstance(inner.reading.value, str)
    stands_out = is_sure and 1.5 * len(inner.span) < len(outer.span)
    return inner.span in outer.span and not stands_out
