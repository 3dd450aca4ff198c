"""Floors under the scores on the labelled corpora. Lowering one is a deliberate act."""

import pytest

from benchmarks.accuracy import score
from tests.needs import corpus

FLOORS = [
    ("swde", "plain", {"f1": 0.97}),
    ("swde", "scrambled", {"f1": 0.90}),
    ("swde", "unlabelled", {"f1": 0.90}),
    ("products", "plain", {"f1": 0.78}),
    ("recipes", "plain", {"f1": 0.92}),
    ("recipes-plain", "plain", {"f1": 0.80}),
    ("listings", "plain", {"f1": 0.92}),
]


@pytest.mark.parametrize(("task", "variant", "floors"), FLOORS, ids=lambda value: str(value))
def test_the_score_holds(task, variant, floors):
    corpus(task.removesuffix("-plain"))
    scores = score(task, variant)
    assert {name: scores[name] for name, floor in floors.items() if scores[name] < floor} == {}
