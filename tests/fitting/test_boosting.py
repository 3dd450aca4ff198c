"""The model that is shipped must say what the fit said."""

import numpy as np
import pytest

from fitting.boosting import Recipe, fit
from fitting.directions import FALLING, RISING
from gleanery.learning import compare

NAMES = ["labelled", "length", "is a label"]


@pytest.mark.parametrize("grouped", [False, True])
def test_numpy_runs_the_trees_as_lightgbm_does_and_a_fit_repeats(grouped):
    rows = np.random.default_rng(3).random((900, 3), dtype=np.float32)
    labels = (rows[:, 0] - rows[:, 2] > 0.3).astype(np.float32)
    groups = np.arange(len(rows)) // 6 if grouped else None
    recipe = Recipe(trees=25, columns=1.0, ridge=None if grouped else 10.0)
    one, other = (fit(NAMES, recipe, rows, labels, np.ones(len(rows)), groups) for _ in range(2))
    assert one.model.odds(rows) == pytest.approx(one.odds(rows), abs=1e-3)
    assert np.array_equal(one.model.values, other.model.values)
    assert one.odds(rows)[labels == 1].mean() > one.odds(rows)[labels == 0].mean() + 1


def test_each_direction_is_of_a_feature():
    known = {*compare.VALUE_FEATURES, *compare.CHOICE_FEATURES, *compare.CONFIDENCE_FEATURES}
    assert known >= RISING | FALLING
