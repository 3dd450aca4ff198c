"""Giving each property its slot, or none, with no two properties in the same place."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from gleanery.learning.cells import Cell, Kind
from gleanery.learning.clashes import clashes
from gleanery.learning.clues import label_match, noun_beside
from gleanery.learning.layout import STRUCK
from gleanery.learning.scopes import Scope
from gleanery.learning.scoring import Candidate, Rubric, rank
from gleanery.learning.study import Study
from gleanery.learning.targets import Hit, Target
from gleanery.wrappers.inline import SEPARATORS

_AGREEMENT = 1.5
_CROSSED_OUT = -4.0  # shops forget their embedded data when they start a sale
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
        hits = _won(candidate, choice, rubric)
        if hits and not any(clashes(candidate, c.target.prop, c.hits) for c in choices.values()):
            choice.chosen.append(candidate)
            choice.hits.update((hit.cell.scope, hit) for hit in hits)
    return [choices[target] for target in study.targets]


def own_hits(candidate: Candidate) -> list[Hit]:
    """Where a row is missing or empty, a place that has the property's label elsewhere holds the
    next row's value, under that row's label."""
    if candidate.is_counted:
        return [hit for hit in candidate.hits if noun_beside(hit, candidate.target)]
    labels = {hit: hit.cell.label for hit in candidate.hits if hit.cell.label}
    own = {hit for hit, label in labels.items() if label_match(label, candidate.target) > 0.5}
    if 3 * len(own) < len(candidate.hits):
        return candidate.hits
    return [h for h in candidate.hits if h in own or h not in labels or labels[h].firmness < 0.8]


def _reward_agreement(ranking: list[Candidate]) -> None:
    """A value is likelier if the page both declares it and shows it, and not crossed out."""
    backing: dict[tuple[Scope, bool, str], float] = {}
    for candidate in ranking:
        for hit in candidate.hits:
            key = hit.cell.scope, hit.cell.kind is Kind.DATA, _essence(hit)
            if candidate.findings.get("qualified", 0.0) < -2:
                vouched = _CROSSED_OUT if hit.cell.flags & STRUCK else -1.0
            elif (vouched := min(1.0, candidate.score / 4)) <= 0:
                continue
            backing[key] = max(backing.get(key, vouched), vouched)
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
            if gain := fmean(nearness) * min(1.0, max(0.0, candidate.score) / 2.5) ** 2:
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


def _won(candidate: Candidate, choice: Choice, rubric: Rubric) -> list[Hit]:
    """The hits that the candidate adds to the choice.

    The first slot over the floor wins. A later one may stand in where the winner is absent, if it
    is well founded, and does not contradict the winner where both are.
    """
    score = candidate.score - candidate.findings.get("missing", 0.0) / (1 if choice.chosen else 2)
    if not choice.chosen:
        return own_hits(candidate) if score >= rubric.floor else []
    bar = max(rubric.floor + 1.0, 0.5 * min(choice.score, 10))
    if score < bar or len(choice.chosen) == _MAX_ALTERNATIVES:
        return []
    shared = [hit for hit in candidate.hits if hit.cell.scope in choice.hits]
    differing = sum(_essence(hit) != _essence(choice.hits[hit.cell.scope]) for hit in shared)
    new = [hit for hit in own_hits(candidate) if hit.cell.scope not in choice.hits]
    if not new or differing > 0.3 * len(shared):
        return []
    return [hit for hit in new if not _is_left_blank(hit.cell.scope, choice, hit)]


def _is_left_blank(scope: Scope, choice: Choice, offered: Hit) -> bool:
    """Whether the winner's label is there with no value, and the offer has no such label."""
    label, target = choice.chosen[0].hits[0].cell.label, choice.target
    if label is None or label.firmness < 1 or label_match(label, target) < 0.8:
        return False
    if offered.cell.keys or label_match(offered.cell.label, target) > 0.5:
        return False
    texts = scope.layout.texts[scope.start : scope.end]
    return any(text.text.strip(SEPARATORS) == label.text for text in texts)
