"""From a study to a choice for each of its properties."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gleanery.learning.assign.contest import Contest
from gleanery.learning.assign.joint import Placing, assign, worth_of
from gleanery.learning.assign.sheet import sheet_of
from gleanery.learning.examples import Pins
from gleanery.learning.features import (
    FEATURES,
    candidates_for,
    is_counted,
    label_match,
    noun_beside,
    rows_for,
)
from gleanery.learning.model import Floats, model
from gleanery.learning.study import Candidate, Choice, Study
from gleanery.learning.targets import Hit
from gleanery.wrappers.page import SEPARATORS

# These only restate what the slot's own features add up to.
_ITS_OWN_ODDS = (
    "odds alone",
    "chance alone",
    "behind the best",
    "best that agrees",
    "ahead of its rival",
)


@dataclass(eq=False)
class Assessment:
    """A study's contenders with their chances, and where its properties went."""

    study: Study
    contenders: list[Candidate]
    contest: Contest
    chances: Floats
    placings: list[Placing]

    @cached_property
    def choices(self) -> list[Choice]:
        """The choice for each of the study's targets, in order."""
        order = np.argsort(-worth_of(self.chances, self.contest.filled), kind="stable")
        ranked = [self.contenders[at] for at in order]
        choices = []
        for target, placing in zip(self.study.targets, self.placings, strict=True):
            choice = Choice(target, [c for c in ranked if c.target is target])
            choice.chosen = [self.contenders[at] for at in placing.chosen]
            choice.rival = None if placing.rival is None else self.contenders[placing.rival]
            choice.confidence = placing.chance
            for candidate in choice.chosen:
                for hit in own_hits(candidate):
                    if candidate is choice.chosen[0] or not _is_left_blank(hit, choice):
                        choice.hits.setdefault(hit.cell.scope, hit)
            choices.append(choice)
        return choices

    def reasons(self, candidate: Candidate) -> dict[str, float]:
        """What each feature adds to the log-odds of one of the contenders."""
        row = self.contest.rows[self.contenders.index(candidate)]
        alone = model("slot").contributions(row[: len(FEATURES)])
        among = model("contest").contributions(row)
        return {n: gain + alone.get(n, 0.0) for n, gain in among.items() if n not in _ITS_OWN_ODDS}


def assess(study: Study, pins: Pins | None = None) -> Assessment:
    """Measure the study's slots, and assign them within what the examples allow."""
    candidates = [c for target in study.targets for c in candidates_for(target, study)]
    candidates += pins.candidates(candidates) if pins else ()
    sheet = sheet_of(study, candidates, rows_for(study, candidates))
    alone = model("slot").odds(sheet.rows)
    pinned = np.array([pins.agrees(c) for c in candidates], dtype=bool) if pins else None
    contest = Contest(sheet, alone, pinned)
    contenders = [candidates[at] for at in contest.members]
    chances = model("contest").chances(contest.rows)
    for candidate, chance in zip(contenders, chances.tolist(), strict=True):
        candidate.chance = chance
    if pins:
        chances = np.array(pins.chances(contenders), dtype=np.float32)
    return Assessment(study, contenders, contest, chances, assign(contest, chances))


def _is_left_blank(offered: Hit, choice: Choice) -> bool:
    """Whether the record has the winner's label with no value after it, which is an answer."""
    label, scope = choice.chosen[0].hits[0].cell.label, offered.cell.scope
    if label is None or label.firmness < 1 or label_match(label, choice.target) < 0.8:
        return False
    if offered.cell.keys or (
        offered.cell.find.label and label_match(offered.cell.label, choice.target) > 0.5
    ):
        return False
    texts = scope.layout.texts[scope.start : scope.end]
    return any(text.text.strip(SEPARATORS) == label.text for text in texts)


def own_hits(candidate: Candidate) -> list[Hit]:
    """The candidate's hits, without those that plainly belong to another value.

    Where a row is missing or empty, a place that has the property's label elsewhere holds the next
    row's value, under that row's label.
    """
    if is_counted(candidate):
        return [hit for hit in candidate.hits if noun_beside(hit, candidate.target)]
    labels = {hit: hit.cell.label for hit in candidate.hits if hit.cell.label}
    own = {hit for hit, label in labels.items() if label_match(label, candidate.target) > 0.5}
    if 3 * len(own) < len(candidate.hits):
        return candidate.hits
    return [h for h in candidate.hits if h in own or h not in labels or labels[h].firmness < 0.8]
