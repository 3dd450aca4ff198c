"""The one comparison of readings, and the confidence that a value is left with after it.

How well the properties fit is the main evidence. If no reading is likely, the page has nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gleanery.learning.assign import CONTEST_FEATURES, Contest, Placing
from gleanery.learning.features import FEATURES
from gleanery.learning.model import Floats, log_odds
from gleanery.learning.readings import READING_FEATURES

LEAST = 0.2
"""Where all the readings together have a smaller chance, there is nothing of the class."""
SURE = 0.8
"""A value with less confidence carries a warning. See the reliability table in the manual."""
_ALIKE = 0.6  # of each other's texts
_ON_ANY_PAGE = ("title", "url", "image")
_COLUMNS = {name: at for at, name in enumerate(FEATURES)}
_FACTS = {name: at for at, name in enumerate(READING_FEATURES)}


@dataclass(eq=False)
class Trial:
    """A reading, and what its properties found in it."""

    facts: Sequence[float]
    covered: NDArray[np.bool_]
    """For each text node of the page that was searched, whether it is in an entry."""
    searched: int
    """For the reading of whole pages, which scope that page is."""
    contest: Contest
    placings: list[Placing]

    def fact(self, name: str) -> float:
        return self.facts[_FACTS[name]]

    @cached_property
    def worths(self) -> Floats:
        """For each property, the F1 to be expected if this reading is right."""
        found = [p.chance * 2 * p.filled / (1 + p.filled) for p in self.placings]
        return np.array(found, dtype=np.float32)

    @cached_property
    def telling(self) -> Floats:
        """The same, and 0 for what any page has, such as a title and a link."""
        types = self.contest.sheet.types
        return self.worths * np.array(
            [kind not in _ON_ANY_PAGE for kind in types], dtype=np.float32
        )

    @cached_property
    def support(self) -> float:
        return float(self.worths.sum()) / (len(self.worths) or 1)

    def winners(self, feature: str) -> Floats:
        """A feature of each property's slot, and 0 for a property that has none."""
        rows, column = self.contest.rows, _COLUMNS[feature]
        found = [rows[p.chosen[0], column] if p.chosen else 0 for p in self.placings]
        return np.array(found, dtype=np.float32)

    def mean(self, feature: str) -> float:
        return float(self.winners(feature) @ self.worths) / (float(self.worths.sum()) or 1.0)

    def of_the_title(self, feature: str) -> float:
        types = self.contest.sheet.types
        return float(self.winners(feature)[types.index("title")]) if "title" in types else 0.0

    @cached_property
    def cues(self) -> Floats:
        """How surely the page itself calls each property's slot by its name."""
        said = np.maximum(self.winners("is called so"), self.winners("beside its noun"))
        return np.asarray(np.minimum(said, 1) * self.telling)

    def inside(self, other: "Trial") -> Floats:
        """For each property of the page, 1 if its value is in one of the other's entries."""
        nodes = self.contest.sheet.nodes[self.contest.members, self.searched]
        places = [nodes[p.chosen[0]] if p.chosen else -1 for p in self.placings]
        return np.array([at >= 0 and other.covered[at] for at in places], dtype=np.float32)


def properties_wanted(trial: Trial, others: Sequence[Trial]) -> float:
    return min(8, sum(kind not in _ON_ANY_PAGE for kind in trial.contest.sheet.types))


def properties_fit(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.support


def telling_properties_fit(trial: Trial, others: Sequence[Trial]) -> float:
    wanted = sum(kind not in _ON_ANY_PAGE for kind in trial.contest.sheet.types)
    return float(trial.telling.sum()) / wanted if wanted else trial.support


def telling_properties_found(trial: Trial, others: Sequence[Trial]) -> float:
    return min(4.0, float(trial.telling.sum()))


def best_telling_property(trial: Trial, others: Sequence[Trial]) -> float:
    return float(trial.telling.max(initial=0))


def title_fits(trial: Trial, others: Sequence[Trial]) -> float:
    types = trial.contest.sheet.types
    return float(trial.worths[types.index("title")]) if "title" in types else -1.0


def properties_called_so(trial: Trial, others: Sequence[Trial]) -> float:
    return min(4.0, float(trial.cues.sum()))


def share_called_so(trial: Trial, others: Sequence[Trial]) -> float:
    return float(trial.cues.sum()) / (properties_wanted(trial, others) or 1)


def properties_labelled(trial: Trial, others: Sequence[Trial]) -> float:
    return min(4.0, float(trial.winners("labelled") @ trial.worths))


def properties_that_look_right(trial: Trial, others: Sequence[Trial]) -> float:
    return min(4.0, float(trial.winners("mean looks") @ trial.telling))


def labelled_otherwise(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.mean("labelled as something else")


def declared_of_its_class(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.mean("declared of its class")


def values_among_rivals(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.mean("among rivals")


def values_are_filled(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.mean("filled")


def values_vary(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.mean("variety of values")


def values_from_above(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.mean("stands above")


def values_in_asides(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.mean("in an aside")


def values_fill_the_record(trial: Trial, others: Sequence[Trial]) -> float:
    return float(trial.winners("share of the record") @ trial.worths)


def titles_vary(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.of_the_title("variety of values")


def titles_are_filled(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.of_the_title("filled")


def titles_have_rivals(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.of_the_title("like places")


def title_echoes_the_page(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.of_the_title("echoes the title")


def length_of_the_title(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.of_the_title("value length")


def fits_better_than_lists(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.support - max((other.support for other in _lists(others)), default=0.0)


def fits_better_than_the_page(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.support - max((page.support for page in _pages(others)), default=0.0)


def more_called_so_than_others(trial: Trial, others: Sequence[Trial]) -> float:
    return float(trial.cues.sum() - max((other.cues.sum() for other in others), default=0.0))


def named_more_than_others(trial: Trial, others: Sequence[Trial]) -> float:
    """Of lists that fit about as well, it is the one that bears the class's name."""
    if trial.fact("is the page"):
        return 0.0
    alike = (
        o for o in _lists(others) if o.support > 0.7 * trial.support and _share(trial, o) < 0.9
    )
    return _naming(trial) - max(map(_naming, alike), default=_naming(trial))


def more_prominent_than_others(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.fact("prominence") - max((o.fact("prominence") for o in others), default=0.0)


def weightier_than_other_lists(trial: Trial, others: Sequence[Trial]) -> float:
    """By fit and size together."""
    return _weight(trial) - max(map(_weight, _lists(others)), default=0.0)


def page_values_in_the_list(trial: Trial, others: Sequence[Trial]) -> float:
    """Read as one record, a list's page gives the values of one of its entries."""
    page, listed = _pair(trial, others)
    if page is None or listed is None:
        return 0.0
    return float(page.inside(listed) @ page.telling) / (float(page.telling.sum()) or 1.0)


def page_values_outside_the_list(trial: Trial, others: Sequence[Trial]) -> float:
    page, listed = _pair(trial, others)
    if page is None:
        return 0.0
    outside = 1 - page.inside(listed) if listed else np.ones_like(page.telling)
    return float(outside @ (page.telling + page.cues)) / (properties_wanted(trial, others) or 1)


def best_list_fits(trial: Trial, others: Sequence[Trial]) -> float:
    return max(
        (o.support for o in _lists(others) if o.fact("share of the content") > 0.1), default=0.0
    )


def size_of_the_best_list(trial: Trial, others: Sequence[Trial]) -> float:
    best = max(_lists(others), key=_weight, default=None)
    return best.fact("share of the content") if best else 0.0


def entries_of_the_best_list(trial: Trial, others: Sequence[Trial]) -> float:
    best = max(_lists(others), key=_weight, default=None)
    return best.fact("entries") if best else 0.0


def holds_a_longer_list(trial: Trial, others: Sequence[Trial]) -> float:
    """How well, beside itself, fits a list that has more entries on the same stretch."""
    longer = (o for o in _lists(others) if o.fact("entries") > trial.fact("entries") + 0.3)
    return max((o.support - trial.support for o in longer if _share(o, trial) > 0.7), default=-1.0)


def parts_a_shorter_list(trial: Trial, others: Sequence[Trial]) -> float:
    """The same, for a list whose entries each hold several of its own."""
    shorter = (o for o in _lists(others) if o.fact("entries") < trial.fact("entries") - 0.3)
    return max((o.support - trial.support for o in shorter if _share(trial, o) > 0.7), default=-1.0)


def part_of_a_wider_list(trial: Trial, others: Sequence[Trial]) -> float:
    """The same, for a list that has its entries and more like them."""
    wider = (o for o in _lists(others) if _is_wider(o, trial))
    return max((other.support - trial.support for other in wider), default=-1.0)


def widens_a_list(trial: Trial, others: Sequence[Trial]) -> float:
    narrower = (o for o in _lists(others) if _is_wider(trial, o))
    return max((other.support - trial.support for other in narrower), default=-1.0)


def _lists(trials: Sequence[Trial]) -> list[Trial]:
    return [trial for trial in trials if not trial.fact("is the page")]


def _pages(trials: Sequence[Trial]) -> list[Trial]:
    return [trial for trial in trials if trial.fact("is the page")]


def _naming(trial: Trial) -> float:
    return trial.fact("class is in its names") + trial.fact("class is over it")


def _weight(trial: Trial) -> float:
    size = 0.2 if trial.fact("is embedded") else trial.fact("share of the content")
    return float(trial.support * size**0.4 * min(1.0, trial.fact("entries") / 2.2))


def _pair(trial: Trial, others: Sequence[Trial]) -> tuple[Trial | None, Trial | None]:
    """The page and the list, of which the trial is one and its strongest opposite the other."""
    if trial.fact("is the page"):
        return trial, max(_lists(others), key=_weight, default=None)
    return next(iter(_pages(others)), None), trial


def _share(one: Trial, other: Trial) -> float:
    """Of one's texts, those that the other has too."""
    return int((one.covered & other.covered).sum()) / (int(one.covered.sum()) or 1)


def _is_wider(one: Trial, other: Trial) -> bool:
    has_more = one.fact("entries") > other.fact("entries") and _share(other, one) > 0.95
    return has_more and abs(one.fact("texts in an entry") - other.fact("texts in an entry")) < 0.3


_FEATURES = (
    properties_wanted,
    properties_fit,
    telling_properties_fit,
    telling_properties_found,
    best_telling_property,
    title_fits,
    properties_called_so,
    share_called_so,
    properties_labelled,
    properties_that_look_right,
    labelled_otherwise,
    declared_of_its_class,
    values_among_rivals,
    values_are_filled,
    values_vary,
    values_from_above,
    values_in_asides,
    values_fill_the_record,
    titles_vary,
    titles_are_filled,
    titles_have_rivals,
    title_echoes_the_page,
    length_of_the_title,
    fits_better_than_lists,
    fits_better_than_the_page,
    more_called_so_than_others,
    named_more_than_others,
    more_prominent_than_others,
    weightier_than_other_lists,
    page_values_in_the_list,
    page_values_outside_the_list,
    best_list_fits,
    size_of_the_best_list,
    entries_of_the_best_list,
    holds_a_longer_list,
    parts_a_shorter_list,
    part_of_a_wider_list,
    widens_a_list,
)
COMPARED_FEATURES = (*READING_FEATURES, *(f.__name__.replace("_", " ") for f in _FEATURES))
VALUE_FEATURES = (*FEATURES, *CONTEST_FEATURES, *COMPARED_FEATURES, "slot")
CHOICE_FEATURES = (
    *COMPARED_FEATURES,
    "values hold",
    "telling values hold",
    "best value holds",
    "values hold better than others",
)
CONFIDENCE_FEATURES = (
    "value",
    "slot",
    "anything",
    "reading",
    "rival slot",
    "is the page",
    "filled",
)


def rows_of(trials: Sequence[Trial]) -> Floats:
    """A row of `COMPARED_FEATURES` for each reading of one template."""
    rows = []
    for trial in trials:
        others = [other for other in trials if other is not trial]
        rows.append([*trial.facts, *(feature(trial, others) for feature in _FEATURES)])
    return np.array(rows, dtype=np.float32).reshape(len(trials), len(COMPARED_FEATURES))


def value_rows(trial: Trial, row: Floats) -> Floats:
    """A row of `VALUE_FEATURES` for each property that has a slot, given the reading's own row.

    A slot's chance takes its reading for granted, so even a menu has a likely title. These rows
    ask how far the property holds when that is in question too.
    """
    placed = [placing for placing in trial.placings if placing.chosen]
    odds = log_odds(np.array([placing.chance for placing in placed], dtype=np.float32))
    own = trial.contest.rows[[placing.chosen[0] for placing in placed]]
    return np.hstack([own, np.tile(row, (len(placed), 1)), odds[:, None]])


def by_property(trial: Trial, chances: Floats) -> Floats:
    """The chances of `value_rows`, with 0 for each property that has no slot."""
    spread = np.zeros(len(trial.placings), dtype=np.float32)
    spread[[at for at, placing in enumerate(trial.placings) if placing.chosen]] = chances
    return spread


def choice_rows(trials: Sequence[Trial], rows: Floats, holding: Sequence[Floats]) -> Floats:
    """A row of `CHOICE_FEATURES` for each reading, given how far each of its properties holds."""
    means = [float(own.sum()) / (len(own) or 1) for own in holding]
    added = []
    for at, (trial, own) in enumerate(zip(trials, holding, strict=True)):
        rival = max((mean for other, mean in enumerate(means) if other != at), default=0.0)
        odds = log_odds(np.array([means[at], own.max(initial=0), rival], dtype=np.float32))
        added.append([odds[0], own[trial.telling > 0].sum(), odds[1], odds[0] - odds[2]])
    return np.hstack([rows, np.array(added, dtype=np.float32).reshape(len(rows), 4)])


@dataclass(frozen=True)
class Standing:
    """How a reading came out of the comparison."""

    anything: float
    """The chance that the page has some of the class's things."""
    own: float
    """The chance that, if so, they are this reading's, give or take their edges."""
    is_page: bool = False

    @classmethod
    def of(cls, at: int, trials: Sequence[Trial], chances: Floats) -> "Standing":
        own = trials[at]
        alike = (t is own or min(_share(own, t), _share(t, own)) > _ALIKE for t in trials)
        total = float(chances.sum())
        share = sum(chance for chance, same in zip(chances.tolist(), alike, strict=True) if same)
        return cls(total, share / (total or 1), bool(own.fact("is the page")))

    @property
    def chance(self) -> float:
        return self.anything * self.own

    def row(self, placing: Placing, holds: float) -> list[float]:
        """The `CONFIDENCE_FEATURES` of a property under this reading."""
        chances = np.array([holds, placing.chance, self.anything, self.own], dtype=np.float32)
        odds = log_odds(chances).clip(-4, [4, 5, 3, 3]).tolist()
        return [*odds, placing.rival_chance, self.is_page, placing.filled]
