"""The readings of one class on one template, each tried on a sample and compared with the rest."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from gleanery.learning.assign import Assessment, assess
from gleanery.learning.compare import (
    Standing,
    Trial,
    by_property,
    capped,
    choice_rows,
    reading_chances,
    rows_of,
    shows_anything,
    subject_row,
    value_rows,
)
from gleanery.learning.examples import Examples
from gleanery.learning.model import Floats, model
from gleanery.learning.page import Scope
from gleanery.learning.readings import (
    Prominence,
    Reading,
    Setting,
    arrays_in,
    facts_of,
    lists_on,
    sample_of,
)
from gleanery.learning.study import Study
from gleanery.learning.targets import Target
from gleanery.ontology import Class

TRIED = 8
"""Entries on which a list is tried."""
STUDIED = 24
"""Entries from which the chosen list is learned; a part that one in ten has is seen twice."""
_TEXTS = 60  # text nodes for each entry of a sample; of larger entries, fewer are taken


class Hypotheses:
    """Without `lists`, each page is known to be about one thing."""

    def __init__(
        self,
        cls: Class,
        targets: Sequence[Target],
        pages: Sequence[Scope],
        rank: Prominence,
        examples: Examples,
        *,
        lists: bool = True,
    ) -> None:
        self.cls, self.targets, self.pages, self.examples = cls, targets, pages, examples
        self._lists = lists or cls.origin == "list"
        by_size = sorted(pages, key=lambda page: page.end)
        shown = (page for page in pages if examples.leading_on(page))
        self.searched = next(shown, by_size[len(pages) // 2])
        """The page on which lists are sought."""
        studied = [self.searched] if cls.origin == "list" else pages
        self.setting = Setting(Study(cls, studied, targets), self.searched, rank)

    @cached_property
    def readings(self) -> list[Reading]:
        readings = [] if self.cls.origin == "list" else [Reading("page", list(self.pages))]
        if self._lists:
            readings += lists_on(
                self.setting,
                self.examples.share_in if self.examples.leading_on(self.searched) else None,
            )
            for array in arrays_in([self.searched], [t.lexicon for t in self.targets], None):
                entries = array.entries[self.searched]
                readings.append(Reading("embedded", entries, data=array.data, path=array.path))
        return [reading for reading in readings if reading.scopes]

    def study_of(self, reading: Reading, size: int = TRIED) -> Study:
        if reading.is_page:
            return self.setting.study
        return Study(self.cls, self.sample(reading.scopes, size), self.targets, reading.data)

    def sample(self, entries: Sequence[Scope], size: int) -> list[Scope]:
        """Entries from all over a list, with those that the examples are about."""
        sample = sample_of(entries, size)
        texts = sum(len(e.roots) if e.by == "column" else e.end - e.start for e in sample)
        if texts > _TEXTS * size:
            sample = sample_of(entries, max(3, len(sample) * _TEXTS * size // texts))
        wanted = {*sample, *self.examples.scopes_among(entries).values()}
        return [entry for entry in entries if entry in wanted]

    def covered_by(self, reading: Reading) -> np.typing.NDArray[np.bool_]:
        covered = np.zeros(self.searched.end + 1, dtype=bool)
        for entry in () if reading.is_page else reading.scopes:
            covered[
                entry.studied_texts if entry.by == "column" else slice(entry.start, entry.end)
            ] = True
        return covered

    @cached_property
    def assessments(self) -> list[Assessment]:
        return [assess(self.study_of(reading)) for reading in self.readings]

    @cached_property
    def trials(self) -> list[Trial]:
        searched = list(self.pages).index(self.searched)
        return [
            Trial(facts_of(r, self.setting), self.covered_by(r), searched, a.contest, a.placings)
            for r, a in zip(self.readings, self.assessments, strict=True)
        ]

    @cached_property
    def _compared(self) -> Floats:
        return rows_of(self.trials)

    @cached_property
    def rows(self) -> Floats:
        return choice_rows(self.trials, self._compared, self._holding)

    @cached_property
    def _holding(self) -> list[Floats]:
        return [self.holding(trial, at) for at, trial in enumerate(self.trials)]

    @property
    def shows_anything(self) -> bool:
        return shows_anything(self.chances)

    def holding(self, trial: Trial, at: int) -> Floats:
        """How far each property of a trial of reading number `at` holds."""
        return by_property(trial, model("value").chances(value_rows(trial, self._compared[at])))

    @cached_property
    def chances(self) -> Floats:
        """For each reading, that it is right."""
        odds = model("reading").odds(self.rows)
        if not self.readings:
            return odds
        return reading_chances(odds, model("subject").odds(subject_row(self.rows, odds)))

    def reasons(self, at: int) -> dict[str, float]:
        """What each feature adds to the log-odds of a reading."""
        return model("reading").contributions(self.rows[at])

    def calibrate(self, assessment: Assessment, at: int) -> None:
        """Give confidences to the choices of a study of reading number `at`."""
        trial = replace(self.trials[at], contest=assessment.contest, placings=assessment.placings)
        calibrate(assessment, self.standing(at), self.holding(trial, at).tolist())

    def standing(self, at: int) -> Standing:
        return Standing.of(at, self.trials, self.chances)


def calibrate(assessment: Assessment, standing: Standing, holding: Sequence[float] = ()) -> None:
    """Give each choice its confidence, from its slot's chance and its reading's.

    Without `holding`, a property holds as far as those two allow.
    """
    for at, (choice, placing) in enumerate(
        zip(assessment.choices, assessment.placings, strict=True)
    ):
        if placing.chosen:
            row = standing.row(
                placing, holding[at] if holding else placing.chance * standing.chance
            )
            chances = model("confidence").chances(np.array([row], dtype=np.float32))
            choice.confidence = capped(float(chances[0]), placing)
