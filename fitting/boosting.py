"""Fitting one model with LightGBM: for rows that may each be right, or for choosing among rows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import lightgbm
import numpy as np

from fitting.directions import direction_of
from gleanery.learning.model import Model

_SOMETHING = 0.25  # where the best row of a group is worse, the right choice is none
_FAVOUR = 0.85
_GROUP_WEIGHT = 5.0


@dataclass(frozen=True)
class Recipe:
    trees: int
    leaves: int = 16
    rate: float = 0.06
    least: int = 40
    """Rows in a leaf."""
    ridge: float | None = None
    """With it, the trees start from a linear model that is held back so much."""
    columns: float = 0.3
    """The share of the features that each tree sees."""
    members: int = 1
    """So many sets of trees are grown from other seeds, and averaged."""
    slopes: Mapping[str, float] = field(default_factory=dict)
    """Or they start from these, for features that too few of the sites show."""


@dataclass(frozen=True)
class Fitted:
    model: Model
    boosters: Sequence[lightgbm.Booster]

    def odds(self, rows: np.ndarray) -> np.ndarray:
        """As `Model.odds`, but quicker on very many rows."""
        model = self.model
        odds = (rows - model.means) @ model.weights + model.bias
        for booster in self.boosters if len(rows) else ():
            odds = odds + booster.predict(rows, raw_score=True) / len(self.boosters)
        return odds.astype(np.float32)


def fit(
    names: Sequence[str],
    recipe: Recipe,
    rows: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    groups: np.ndarray | None = None,
) -> Fitted:
    """Labels are chances; or with `groups`, how good each row is as its group's choice.

    The rows of a group stand together. The same rows always give the same model.
    """
    weights = weights / weights.mean()
    directions = np.array([direction_of(name) for name in names])
    means = np.average(rows, axis=0, weights=weights).astype(np.float32)
    bias, slopes = 0.0, np.array([recipe.slopes.get(name, 0.0) for name in names])
    if recipe.ridge:
        bias, slopes = _linear(rows - means, labels, weights, directions, recipe.ridge)
    settings = {
        "objective": "cross_entropy" if groups is None else _choosing(labels, weights, groups),
        "num_leaves": recipe.leaves,
        "max_depth": 6,
        "learning_rate": recipe.rate,
        "min_data_in_leaf": recipe.least,
        "lambda_l2": 5.0,
        "feature_fraction": recipe.columns,
        "extra_trees": True,
        "max_bin": 31,
        "monotone_constraints": directions.tolist(),
        "use_missing": False,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    start = (rows - means) @ slopes + bias
    boosters = [
        lightgbm.train(
            {**settings, "seed": seed},
            lightgbm.Dataset(
                rows, labels, weight=None if groups is not None else weights, init_score=start
            ),
            recipe.trees,
        )
        for seed in range(1, recipe.members + 1 if recipe.trees else 0)
    ]
    linear = np.array(names), np.float32([bias]), slopes.astype(np.float32), means
    return Fitted(Model(*linear, *_arrays(boosters)), boosters)


def _choosing(labels: np.ndarray, weights: np.ndarray, groups: np.ndarray) -> Callable:
    """The gradient of a softmax over each group and "none", which is right where no row is.

    Several rows of a group are often right. The model may favour one, but only in part, so that
    it learns from the others too.
    """
    opens = np.append(True, groups[1:] != groups[:-1])
    starts, numbers = np.flatnonzero(opens), np.cumsum(opens) - 1

    def over_groups(operation: np.ufunc, values: np.ndarray) -> np.ndarray:
        return operation.reduceat(values, starts)[numbers]

    best = over_groups(np.maximum, labels)
    worth = (labels / np.maximum(best, 1e-3)) ** 4 * (best >= _SOMETHING)
    weights = _GROUP_WEIGHT * over_groups(np.maximum, weights)

    def objective(odds: np.ndarray, _: lightgbm.Dataset) -> tuple[np.ndarray, np.ndarray]:
        powers = np.exp(np.clip(odds, -20, 20))
        shares = powers / (1 + over_groups(np.add, powers))
        favoured = worth * powers**_FAVOUR
        wanted = favoured / (over_groups(np.add, favoured) + 1e-12)
        return (shares - wanted) * weights, np.maximum(shares * (1 - shares), 1e-4) * weights

    return objective


def _linear(
    rows: np.ndarray, labels: np.ndarray, weights: np.ndarray, directions: np.ndarray, ridge: float
) -> tuple[float, np.ndarray]:
    """By Newton's method. A slope that comes out against its feature's direction is held at 0."""
    step = len(rows) // 40_000 + 1
    scales = np.maximum(rows.std(axis=0), 0.15)
    table = np.hstack([rows[::step] / scales, np.ones((len(rows[::step]), 1))]).astype(np.float32)
    labels, weights = labels[::step], weights[::step] * step
    penalties = np.append(np.full(len(scales), ridge), 1e-3)
    slopes = np.zeros(len(penalties))
    for turn in range(9):
        chances = 1 / (1 + np.exp(-np.clip(table @ slopes, -20, 20)))
        if turn > 2:
            penalties[:-1][slopes[:-1] * directions < 0] = 1e9
        spread = (
            table * np.sqrt(weights * chances * (1 - chances) + 1e-6).astype(np.float32)[:, None]
        )
        gradient = table.T @ (weights * (labels - chances)) - penalties * slopes
        slopes += np.linalg.solve(spread.T @ spread + np.diag(penalties), gradient)
    return float(slopes[-1]), slopes[:-1] / scales


def _arrays(boosters: Sequence[lightgbm.Booster]) -> tuple[np.ndarray, ...]:
    """The trees in the layout of `Model`."""
    roots, nodes = [], []
    for tree in (tree for booster in boosters for tree in booster.dump_model()["tree_info"]):
        roots.append(first := len(nodes))
        queue = [tree["tree_structure"]]
        for node in queue:
            if "leaf_value" in node:
                nodes.append((0, np.inf, len(nodes), node["leaf_value"]))
            else:
                test = node["split_feature"], node["threshold"]
                nodes.append((*test, first + len(queue), node["internal_value"]))
                queue += node["left_child"], node["right_child"]
    tested, thresholds, lefts, values = zip(*nodes, strict=True) if nodes else ((),) * 4
    return (
        np.int32(roots),
        np.int32(tested),
        np.float32(thresholds),
        np.int32(lefts),
        np.float32(values) / np.float32(len(boosters) or 1),
    )
