"""The fitted models, and running them with numpy. `python -m fitting` makes their file."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, fields
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FILE = Path(__file__).parent / "data" / "model.npz"

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Model:
    """A linear model with boosted trees on top, whose sum is the log-odds of a chance.

    The trees' nodes are numbered in one run. A node's right child follows its left, and a leaf
    is its own left child, with a threshold that nothing passes.
    """

    features: NDArray[np.str_]
    bias: Floats
    weights: Floats
    means: Floats
    """The mean of each feature in the fit. A weight applies to the distance from it."""
    roots: NDArray[np.int32]
    tested: NDArray[np.int32]
    thresholds: Floats
    lefts: NDArray[np.int32]
    values: Floats

    def odds(self, rows: Floats) -> Floats:
        """The log-odds of each row."""
        odds = (rows - self.means) @ self.weights + self.bias
        if len(self.roots) and len(rows):
            *_, leaves = self._descent(rows)
            odds = odds + self.values[leaves].sum(axis=1)
        return np.asarray(odds, dtype=np.float32)

    def chances(self, rows: Floats) -> Floats:
        return chances_of(self.odds(rows))

    def contributions(self, row: Floats) -> dict[str, float]:
        """What each feature adds to the row's log-odds, against those of an average row.

        A step down a tree is credited to the feature that it tests.
        """
        gains = (row - self.means) * self.weights
        steps = [nodes[0] for nodes in self._descent(row[None])] if len(self.roots) else []
        for before, after in pairwise(steps):
            np.add.at(gains, self.tested[before], self.values[after] - self.values[before])
        return dict(zip(self.features.tolist(), gains.tolist(), strict=True))

    def _descent(self, rows: Floats) -> Iterator[NDArray[np.int32]]:
        """Each row's node in each tree, level by level."""
        nodes = np.tile(self.roots, (len(rows), 1))
        flat, starts = rows.ravel(), np.arange(len(rows), dtype=np.int32)[:, None] * rows.shape[1]
        while True:
            yield nodes
            lefts = self.lefts.take(nodes)
            if np.array_equal(lefts, nodes):
                return
            nodes = lefts + (
                flat.take(starts + self.tested.take(nodes)) > self.thresholds.take(nodes)
            )


_in_use: ContextVar[Mapping[str, Model] | None] = ContextVar("models", default=None)


def model(name: str) -> Model:
    """One of the shipped models, or of those that `using` has put in their place."""
    return (_in_use.get() or load(FILE))[name]


@contextmanager
def using(models: Mapping[str, Model]) -> Iterator[None]:
    """Learn with other models, such as those of a fit that left some subjects out."""
    token = _in_use.set(models)
    try:
        yield
    finally:
        _in_use.reset(token)


@cache
def load(path: Path) -> dict[str, Model]:
    with np.load(path) as arrays:
        names = dict.fromkeys(key.partition(".")[0] for key in arrays)
        return {n: Model(**{f.name: arrays[f"{n}.{f.name}"] for f in fields(Model)}) for n in names}


def save(models: Mapping[str, Model], path: Path) -> None:
    arrays = {f"{n}.{f.name}": getattr(m, f.name) for n, m in models.items() for f in fields(Model)}
    np.savez_compressed(path, **arrays)


def chances_of(odds: Floats) -> Floats:
    """The chance of each row from its log-odds, where the rows are independent."""
    return np.asarray(1 / (1 + np.exp(-np.clip(odds, -20, 20))), dtype=np.float32)


def shares_of(odds: Floats) -> Floats:
    """The chance of each row, where at most one is right. "None" has the log-odds 0."""
    weights = np.exp(np.clip(odds, -20, 20))
    return np.asarray(weights / (1 + weights.sum()), dtype=np.float32)


def log_odds(chances: Floats) -> Floats:
    kept = np.clip(chances, 1e-4, 1 - 1e-4)
    return np.asarray(np.log(kept / (1 - kept)), dtype=np.float32)
