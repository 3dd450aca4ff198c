"""Fit the models of a post's fields, and score them by folds of whole sites.

    python -m fitting.forums             fit, and write the models
    python -m fitting.forums --score     also read each site by a fit that left it out

The features are kept in .fitting/, and are measured again when the code that makes them changes.
"""

import argparse
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import chain, groupby

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from fitting import forum_threads
from fitting.corpora import CACHE, FOLDS, ROOT, tool
from fitting.forum_threads import Thread, fold_of, labels_for, pages_of, reader
from gleanery.forums.features import FEATURES
from gleanery.forums.induction.model import FILE, judge_by
from gleanery.forums.reader import Attempt
from gleanery.learning.model import Model, log_odds, save
from gleanery.learning.study import Candidate
from gleanery.lifecycle.broadcast import Broadcast
from gleanery.pipeline.forums import Forums

_SOURCES = (
    "src/gleanery/forums/**/*.py",
    "src/gleanery/forums/**/*.yaml",
    "src/gleanery/forums/stock/*",
    "src/gleanery/learning/**/*.py",
    "tests/forums/layouts.py",
    "tests/forums/layouts/*",
    "fitting/forum_threads.py",
)
_RIDGE = 0.5
_STRICTNESS = 3  # a slot that is wrong in some posts is nearly as bad as one that is wrong in all
_CHOOSING = 2.0  # against judging each candidate alone
_MISS = {"body": 6.0, "author": 4.0, "date": 4.0}
"""What passing over a right slot costs, against taking a wrong one: every post has these."""


@dataclass
class Case:
    """The candidates for one field in some posts."""

    site: str
    field: str
    rows: np.ndarray
    labels: np.ndarray


def refit() -> dict[str, Model]:
    """Fit on every site, and write the file that is shipped."""
    models = fit(cases())
    save(models, FILE)
    return models


def score(name: str, report: Callable[[str], object] = lambda miss: None) -> dict[str, float]:
    """A task's scores with no stock wrappers, each site read by a fit that left its fold out."""
    every, pairs = cases(), []
    fits = [fit([case for case in every if fold_of(case.site) != fold]) for fold in range(FOLDS)]
    for site, found in groupby(pages_of(name), key=lambda page: page[0]):
        _, gold, pages = zip(*found, strict=True)
        forums = Forums(Broadcast(reader(stock={}, judge=judge_by(fits[fold_of(site)]))))
        for line, (_, outcome) in zip(gold, forums.run((p, None) for p in pages), strict=True):
            pairs.append((line, [record.to_dict(evidence=True) for record in outcome.records]))
    return tool()["TASKS"][name].score(pairs, report)


def cases() -> list[Case]:
    paths = sorted(path for pattern in _SOURCES for path in ROOT.glob(pattern))
    digest = sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()
    kept = CACHE / f"forums-{digest[:12]}.pickle"
    if not kept.exists():
        threads = chain(forum_threads.real_threads(), forum_threads.made_up_threads())
        found = [vars(case) for thread in threads for case in _cases_in(thread)]
        kept.write_bytes(pickle.dumps(found))
    return [Case(**case) for case in pickle.loads(kept.read_bytes())]


def _cases_in(thread: Thread) -> list[Case]:
    """What induction has to decide on the page, when it is told each answer."""
    found = []

    def judge(candidates: Sequence[Candidate], rows: np.ndarray) -> np.ndarray:
        if (shares := labels_for(candidates, thread)) is None:
            return log_odds(np.zeros(len(rows), dtype=np.float32))
        labels = np.float32(shares)
        found.append(Case(thread.site, candidates[0].target.prop.name, rows, labels))
        return log_odds(labels)

    next(reader(stock={}, judge=judge).learn(Attempt(thread.page, None)), None)
    return found


def fit(every: Sequence[Case]) -> dict[str, Model]:
    return {name: _linear(name, [c for c in every if c.field == name]) for name in FEATURES}


def _linear(name: str, own: Sequence[Case]) -> Model:
    """Weights with the features' signs, for two ends at once.

    A candidate's odds say whether its values are right, which decides if a field is there at all.
    And the best of a case's candidates stand above the rest, by a softmax.
    """
    features = FEATURES[name]
    rows = np.vstack([case.rows for case in own]).astype(float)
    means = rows.mean(axis=0)
    table = np.column_stack([rows - means, np.ones(len(rows))])
    labels = np.concatenate([case.labels for case in own]).astype(float) ** _STRICTNESS
    right, wrong = _MISS.get(name, 1.0) * labels, 1 - labels
    sizes = [len(case.labels) for case in own]
    numbers = np.repeat(np.arange(len(own)), sizes)
    is_best = np.concatenate([case.labels >= max(0.5, case.labels.max()) for case in own])
    has_best = np.bincount(numbers, is_best) > 0
    ridge = np.append(np.full(len(means), _RIDGE), 0.0)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = table @ weights
        powers = np.exp(np.clip(odds, -200, 200))
        every = np.bincount(numbers, powers)
        best = np.where(has_best, np.bincount(numbers, powers * is_best), every)
        pull = has_best[numbers] * powers * (1 / every[numbers] - is_best / best[numbers])
        alone = (right + wrong) @ np.logaddexp(0, odds) - right @ odds
        total = alone + _CHOOSING * np.log(every / best).sum() + ridge @ weights**2
        slopes = (right + wrong) * expit(odds) - right + _CHOOSING * pull
        return total, table.T @ slopes + 2 * ridge * weights

    bounds = [(0, None)] * len(features.rising) + [(None, 0)] * len(features.falling)
    start = np.zeros(len(ridge))
    weights = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=[*bounds, (None, None)]).x
    linear = np.float32(weights[-1:]), np.float32(weights[:-1]), np.float32(means)
    no_trees = np.int32([]), np.int32([]), np.float32([]), np.int32([]), np.float32([])
    return Model(np.array(features.names), *linear, *no_trees)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--score", action="store_true", help="score both corpora by folds")
    parser.add_argument("--misses", action="store_true", help="print each mistake")
    args = parser.parse_args()
    for name, model in refit().items():
        weights = zip(model.features, model.weights, strict=True)
        print(f"{name}:", ", ".join(f"{feature} {weight:.1f}" for feature, weight in weights))
    for name in forum_threads.TASKS if args.score else ():
        scores = score(name, lambda miss: args.misses and print(miss[:200]))
        print(f"{name}, by folds:", *(f"{key} {value:.3f}" for key, value in scores.items()))


if __name__ == "__main__":
    main()
