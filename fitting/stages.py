"""Fitting the learner's six models in turn, each on what the last says of sites it has not seen.

    slot ─► contest ─► value ─► reading ─► subject ─► confidence

Each is fitted once without each fold, and once on everything.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np

from fitting.boosting import Fitted, Recipe, fit
from fitting.cases import Case, Labelled
from fitting.corpora import FOLDS
from fitting.labels import NEARLY
from gleanery.learning import compare
from gleanery.learning.assign import CONTEST_FEATURES, Contest, assign
from gleanery.learning.features import FEATURES
from gleanery.learning.model import Model, chances_of

# In log-odds, set by judgement. Each holds on only a handful of sites, mostly of one subject.
_READING_SLOPES = {
    "named more than others": 2.5,
    "sections named otherwise": -2.5,
    "like siblings left out": -2.0,
    "entries of like parts": -2.0,
    "is one entry of a list": -1.5,
    "titles have rivals": -1.0,
    "values among rivals": -0.7,
}
RECIPES = {
    "slot": Recipe(trees=300, leaves=24, rate=0.12, least=30, columns=0.25),
    "contest": Recipe(trees=150, leaves=12, rate=0.06, ridge=1000.0, members=2),
    "value": Recipe(trees=250, leaves=20, rate=0.1, least=30, columns=0.2, members=2),
    "reading": Recipe(
        trees=400, leaves=2, rate=0.1, least=10, columns=0.2, members=3, slopes=_READING_SLOPES
    ),
    "subject": Recipe(
        trees=350,
        leaves=3,
        rate=0.08,
        least=10,
        columns=0.2,
        members=3,
        slopes={"in an aside": -2.0},
    ),
    "confidence": Recipe(trees=0, ridge=2.0),
}
# What a site of each corpus weighs. The shop and recipe corpora have many sites on one subject.
WEIGHTS = {
    "wild": 1.0,
    "feeds": 1.0,
    "swde": 2.0,
    "products": 1.0,
    "recipes": 0.5,
    "recipes-plain": 0.8,
    "listings": 0.6,
    "columns": 0.6,
    "strangers": 0.4,
    "made-up": 0.2,
    "pinned": 0.6,
}
# The same, in the fit of whether a page is about the class. Other corpora weigh 0.2.
_SUBJECT_WEIGHTS = {
    "wild": 1.0,
    "feeds": 1.0,
    "strangers": 1.5,
    "listings": 0.6,
    "columns": 0.5,
    "pinned": 0.8,
}
_NEARLY_COUNTS = 0.8
_MATCHED = 0.85  # the share of a right list's entries that their words tie to labelled records
_RIGHT_ENOUGH = 0.6  # the quality from which a reading's slots are learned from


@dataclass(eq=False)
class Decided:
    """What the fits that left a template out make of it."""

    case: Case
    trials: list[compare.Trial]
    holding: list[np.ndarray]
    chances: np.ndarray
    confidences: list[float] = field(default_factory=list)

    @property
    def best(self) -> int:
        return int(self.chances.argmax())

    @property
    def is_read(self) -> bool:
        return compare.shows_anything(self.chances)


@dataclass
class _Rows:
    """Rows to fit on, in blocks that each come from one case."""

    blocks: list[tuple[Case, tuple[np.ndarray, ...]]] = field(default_factory=list)

    def add(
        self,
        case: Case,
        rows: np.ndarray,
        labels: np.ndarray,
        weights: np.ndarray,
        groups: np.ndarray | None = None,
    ) -> None:
        if (kept := weights > 0).any():
            numbered = [] if groups is None else [groups[kept] + 1000 * len(self.blocks)]
            self.blocks.append((case, (rows[kept], labels[kept], weights[kept], *numbered)))

    def fits(self, name: str, features: Sequence[str]) -> list[Fitted]:
        def without(fold: int) -> Fitted:
            blocks = [block for case, block in self.blocks if fold not in (case.fold, case.barred)]
            return fit(features, RECIPES[name], *map(np.concatenate, zip(*blocks, strict=True)))

        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(without, range(FOLDS + 1)))


def fit_all(cases: Sequence[Case]) -> tuple[list[dict[str, Model]], list[Decided]]:
    """The models without each fold, then those of all the sites; and what the folds decide."""
    weights = _weights(cases)
    slots, contests = fit_slots(cases, weights)
    contested, trials = fit_contests(cases, weights, contests)
    values, compared, holding = fit_values(cases, weights, trials)
    readable = [case for case in cases if case.readings]
    tables = {c: compare.choice_rows(trials[c], compared[c], holding[c]) for c in readable}
    readings, odds = fit_readings(weights, trials, tables)
    subjects, chances = fit_subjects(tables, odds)
    decided = [Decided(case, trials[case], holding[case], chances[case]) for case in readable]
    confidences = fit_confidences(decided, weights)
    stages = zip(slots, contested, values, readings, subjects, confidences, strict=True)
    return [
        {name: f.model for name, f in zip(RECIPES, fits, strict=True)} for fits in stages
    ], decided


def fit_slots(cases: Sequence[Case], weights: dict) -> tuple[list[Fitted], dict[Labelled, Contest]]:
    rows = _Rows()
    for case in cases:
        for reading, share in _teaching(case):
            sheet, (precision, given) = reading.sheet, _labels(reading)
            wanted = np.nansum(reading.wanted, axis=1)[sheet.targets]
            f1 = 2 * precision * given / np.maximum(given + wanted, 1)
            rows.add(case, sheet.rows, f1, (given > 0) * share * weights[case], sheet.targets)
    fits = rows.fits("slot", FEATURES)
    every = [(case, r) for case in cases for r in (*case.readings, *filter(None, [case.closer]))]
    odds = _predict(fits, every, lambda reading: reading.sheet.rows)
    return fits, {reading: Contest(reading.sheet, odds[reading]) for _, reading in every}


def fit_contests(cases: Sequence[Case], weights: dict, contests: dict) -> tuple[list[Fitted], dict]:
    rows = _Rows()
    for case in cases:
        for reading, share in _teaching(case):
            contest, (precision, given) = contests[reading], _labels(reading)
            possible = (reading.wanted >= 0).sum(axis=1)[reading.sheet.targets]
            own = np.sqrt(given / np.maximum(possible, 1))[contest.members] * (0.3 + contest.alone)
            rows.add(case, contest.rows, precision[contest.members], own * share * weights[case])
    fits = rows.fits("contest", (*FEATURES, *CONTEST_FEATURES))
    odds = _predict(fits, [(c, r) for c in cases for r in c.readings], lambda r: contests[r].rows)
    return fits, {
        case: [
            compare.Trial(
                r.facts,
                r.covered,
                case.searched,
                contests[r],
                assign(contests[r], chances_of(odds[r])),
            )
            for r in case.readings
        ]
        for case in cases
    }


def fit_values(
    cases: Sequence[Case], weights: dict, trials: dict
) -> tuple[list[Fitted], dict, dict]:
    rows, tables = _Rows(), {}
    compared = {case: compare.rows_of(trials[case]) for case in cases}
    for case in cases:
        for at, trial in enumerate(trials[case]):
            tables[trial] = compare.value_rows(trial, compared[case][at])
            labels = np.array(
                [_holds(case, at, trial, t) for t, p in enumerate(trial.placings) if p.chosen]
            )
            rows.add(
                case,
                tables[trial],
                labels,
                (labels >= 0) * weights[case] / len(trial.placings) ** 0.5,
            )
    fits = rows.fits("value", compare.VALUE_FEATURES)
    odds = _predict(fits, [(c, trial) for c in cases for trial in trials[c]], tables.__getitem__)
    holding = {c: [compare.by_property(t, chances_of(odds[t])) for t in trials[c]] for c in cases}
    return fits, compared, holding


def fit_readings(weights: dict, trials: dict, tables: dict) -> tuple[list[Fitted], dict]:
    """On the pages that are about their class. With the fits come each case's log-odds."""
    rows = _Rows()
    for case in (case for case in tables if case.expected or case.task == "listings"):
        alike = np.ones(len(case.readings))
        rows.add(case, tables[case], _merits(case, trials[case]), alike * weights[case], alike)
    fits = rows.fits("reading", compare.CHOICE_FEATURES)
    return fits, _predict(fits, [(case, case) for case in tables], tables.__getitem__)


def fit_subjects(tables: dict, odds: dict) -> tuple[list[Fitted], dict]:
    """With the fits come the chances of each case's readings."""
    rows, own = _Rows(), {case: compare.subject_row(tables[case], odds[case]) for case in tables}
    for case, row in own.items():
        is_about_it = np.float32([bool(case.expected) or case.task == "listings"])
        weight = case.share * _SUBJECT_WEIGHTS.get(case.task, 0.2)
        rows.add(case, row, is_about_it, np.float32([weight]))
    fits = rows.fits("subject", compare.SUBJECT_FEATURES)
    subjects = _predict(fits, [(case, case) for case in own], own.__getitem__)
    return fits, {case: compare.reading_chances(odds[case], subjects[case]) for case in own}


def _holds(case: Case, at: int, trial: compare.Trial, target: int) -> float:
    """The F1 of a property under one reading; -1 if the labels do not tell."""
    if case.task == "listings":
        return case.ceilings[at] * trial.worths[target]
    if (
        f1 := case.readings[at].f1(target, trial.contest.members[trial.placings[target].chosen])
    ) is not None:
        return f1
    return 0.0 if case.quality[at] < 0.1 else -1.0


def fit_confidences(decided: Sequence[Decided], weights: dict) -> list[Fitted]:
    rows, outcomes = _Rows(), {each: _outcomes(each) for each in decided}
    for each, (table, labels) in outcomes.items():
        rows.add(
            each.case, table, labels, (labels >= 0) * weights[each.case] * _is_calibrating(each)
        )
    fits = rows.fits("confidence", compare.CONFIDENCE_FEATURES)
    for each, (table, _) in outcomes.items():
        chances = chances_of(fits[each.case.fold].odds(table)).tolist()
        each.confidences = list(map(compare.capped, chances, each.trials[each.best].placings))
    return fits


def _merits(case: Case, trials: Sequence[compare.Trial]) -> np.ndarray:
    """For each reading, between the F1 that it could give and the F1 that it does."""
    if case.task == "listings" or not case.expected:
        return case.ceilings
    given = [
        np.mean(
            [
                reading.f1(t, trial.contest.members[trial.placings[t].chosen]) or 0
                for t in case.expected
            ]
        )
        for reading, trial in zip(case.readings, trials, strict=True)
    ]
    return 0.7 * case.ceilings + 0.3 * np.array(given)


def _weights(cases: Sequence[Case]) -> dict[Case, float]:
    """A subject with many sites counts for less than their number."""
    sizes: Counter[tuple[str, str]] = Counter()
    for case in cases:
        sizes[case.task, case.name.split("-")[0]] += case.share
    damped = {c: (5 / max(5, sizes[c.task, c.name.split("-")[0]])) ** 0.35 for c in cases}
    return {
        c: WEIGHTS[c.task] * c.share * (damped[c] if c.task in ("wild", "feeds") else 1)
        for c in cases
    }


def _teaching(case: Case) -> list[tuple[Labelled, float]]:
    """The readings whose slots are learned from, each with its share of the case's weight."""
    order = np.argsort(-case.ceilings, kind="stable")[: 1 if case.closer else 2]
    right = [case.readings[at] for at in order if case.quality[at] >= _RIGHT_ENOUGH]
    right += [case.closer] if right and case.closer else []
    return [(reading, 1 / len(right)) for reading in right]


def _labels(reading: Labelled) -> tuple[np.ndarray, np.ndarray]:
    """Each candidate's share of right values, and how many of its values are judged."""
    right = np.where(np.isclose(reading.right, NEARLY, rtol=1e-5), _NEARLY_COUNTS, reading.right)
    given = (right >= 0).sum(axis=1)
    return (np.nansum(right, axis=1) / np.maximum(given, 1)).astype(np.float32), given


def _predict(
    fits: Sequence[Fitted], things: Sequence[tuple[Case, object]], rows_of: Callable
) -> dict:
    """For each thing, the log-odds of its rows by the fit that left its case out."""

    def in_fold(fold: int) -> dict:
        own = [thing for case, thing in things if case.fold == fold]
        tables = list(map(rows_of, own))
        chances = fits[fold].odds(np.concatenate(tables))
        return dict(
            zip(own, np.split(chances, np.cumsum(list(map(len, tables)))[:-1]), strict=True)
        )

    with ThreadPoolExecutor(2) as pool:
        return {k: v for found in pool.map(in_fold, range(FOLDS)) for k, v in found.items()}


def _is_calibrating(decided: Decided) -> float:
    """Confidence must be true of real sites about the class. Others only keep it from folly."""
    share = {"wild": 1.0, "feeds": 1.0, "swde": 0.5, "strangers": 0.03}.get(decided.case.task, 0.1)
    return share * decided.is_read


def _outcomes(decided: Decided) -> tuple[np.ndarray, np.ndarray]:
    """For each property under the chosen reading, its row and its share of right values."""
    case, best = decided.case, decided.best
    trial, reading = decided.trials[best], case.readings[best]
    standing = compare.Standing.of(best, decided.trials, decided.chances)
    rows, labels = [], []
    for target, placing in enumerate(trial.placings):
        rows.append(standing.row(placing, decided.holding[best][target]))
        right = reading.right[trial.contest.members[placing.chosen]]
        if not placing.chosen or (case.task == "listings"):
            labels.append(-1)
        elif (right >= 0).any():
            labels.append(np.nanmean(right) * min(1.0, reading.precision / _MATCHED))
        else:
            labels.append(
                0
                if case.quality[best] < 0.1 and (target in case.expected or not case.expected)
                else -1
            )
    return np.array(rows, dtype=np.float32).reshape(len(rows), -1), np.array(
        labels, dtype=np.float32
    )
