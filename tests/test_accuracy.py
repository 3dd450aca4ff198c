"""Floors under the scores on the labelled corpora. Lowering one is a deliberate act."""

import pytest

from benchmarks.accuracy import score
from tests.needs import corpus

FLOORS = [
    ("swde", "plain", {"f1": 0.92}),
    ("swde", "scrambled", {"f1": 0.88}),
    ("swde", "unlabelled", {"f1": 0.85}),
    ("products", "plain", {"f1": 0.80}),
    ("recipes", "plain", {"f1": 0.90}),
    ("recipes-plain", "plain", {"f1": 0.80}),
    ("listings", "plain", {"f1": 0.92}),
    ("feeds", "plain", {"f1": 0.85}),
    ("forums", "plain", {"f1": 0.98, "author": 0.92, "date": 0.98}),
    ("forum-engines", "plain", {"right": 0.97}),
    ("articles", "plain", {"f1": 0.96}),
    ("facts-ru", "plain", {"entities": 0.86, "relations": 0.64}),
    ("facts-en", "plain", {"entities": 0.75, "relations": 0.63}),
    ("facts-fa", "plain", {"entities": 0.72}),
    ("geodata", "plain", {"right": 1.0}),
]


@pytest.mark.parametrize(("task", "variant", "floors"), FLOORS, ids=lambda value: str(value))
def test_the_score_holds(task, variant, floors, monkeypatch):
    monkeypatch.setenv("GLEANERY_TAGGER", "builtin")
    corpus(task.removesuffix("-plain"))
    scores = score(task, variant)
    print(task, variant, scores)  # `pytest -rP` shows them
    assert {name: scores[name] for name, floor in floors.items() if scores[name] < floor} == {}
