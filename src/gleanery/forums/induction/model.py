"""Giving a post's fields their slots, by fitted models and the learner's joint assignment."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np

from gleanery.forums.features import FEATURES
from gleanery.learning.assign import Assessment, Contest, assign, sheet_of
from gleanery.learning.model import Floats, Model, chances_of, load
from gleanery.learning.study import Candidate, Choice, Study
from gleanery.learning.targets import Target

FILE = Path(__file__).parents[1] / "data" / "model.npz"

Judge = Callable[[Sequence[Candidate], Floats], Floats]
"""The log-odds of one field's candidates, given their features."""


def judge_by(models: Mapping[str, Model]) -> Judge:
    return lambda candidates, rows: models[candidates[0].target.prop.name].odds(rows)


def choose(study: Study, judge: Judge | None = None) -> dict[str, Choice]:
    """A choice for each field, by its name. The shipped models are the usual judge."""
    judge = judge or judge_by(load(FILE))
    candidates: list[Candidate] = []
    odds: list[float] = []
    for target in study.targets:
        if own := _candidates_for(target, study):
            rows = [FEATURES[target.prop.name].row(candidate) for candidate in own]
            odds += judge(own, np.array(rows, dtype=np.float32)).tolist()
            candidates += own
    alone = np.array(odds, dtype=np.float32)
    contest = Contest(sheet_of(study, candidates, alone[:, None]), alone)
    contenders, chances = [candidates[at] for at in contest.members], chances_of(contest.odds)
    assessment = Assessment(study, contenders, contest, chances, assign(contest, chances))
    return {choice.target.prop.name: choice for choice in assessment.choices}


def _candidates_for(target: Target, study: Study) -> list[Candidate]:
    """The slots that can be a field, as candidates.

    A slot is read in full only if its first or its middle cell can be the field.
    """
    slots = (s for s in study.slots_for(target) if target.hit(s[0]) or target.hit(s[len(s) // 2]))
    return [candidate for slot in slots if (candidate := Candidate.of(study, target, slot))]
