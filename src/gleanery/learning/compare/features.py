"""Features of a tried reading: how well the properties fit it, and how the others fare."""

from collections.abc import Sequence
from math import log

import numpy as np

from gleanery.learning.compare.trial import Trial, overlap
from gleanery.learning.model import Floats
from gleanery.learning.readings import READING_FEATURES
from gleanery.ontology.model import ON_ANY_PAGE


def properties_wanted(trial: Trial, others: Sequence[Trial]) -> float:
    return min(8, sum(kind not in ON_ANY_PAGE for kind in trial.contest.sheet.types))


def properties_fit(trial: Trial, others: Sequence[Trial]) -> float:
    return trial.support


def telling_properties_fit(trial: Trial, others: Sequence[Trial]) -> float:
    wanted = sum(kind not in ON_ANY_PAGE for kind in trial.contest.sheet.types)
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
    return max(0.0, trial.of_the_title("like places") - log(2))  # a title alone has log 2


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
    if trial.fact("is the page") or trial.fact("is embedded"):
        return 0.0
    shown = (other for other in _lists(others) if not other.fact("is embedded"))
    apart = (o for o in shown if overlap(trial, o) < 0.9 and not _is_finer(o, trial))
    alike = (other for other in apart if other.support > 0.7 * trial.support)
    lead = _naming(trial) - max(map(_naming, alike), default=_naming(trial))
    return max(-1.0, min(1.0, lead))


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


def is_one_entry_of_a_list(trial: Trial, others: Sequence[Trial]) -> float:
    """The same for the page alone, by the length of that list."""
    page, listed = _pair(trial, others)
    if page is not trial or listed is None:
        return 0.0
    return page_values_in_the_list(trial, others) * min(1.0, listed.fact("entries") / 2.4)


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
    longer = (other for other in _lists(others) if _is_finer(other, trial))
    return max((other.support - trial.support for other in longer), default=-1.0)


def parts_a_shorter_list(trial: Trial, others: Sequence[Trial]) -> float:
    """The same, for a list whose entries each hold several of its own."""
    shorter = (o for o in _lists(others) if o.fact("entries") < trial.fact("entries") - 0.3)
    return max(
        (o.support - trial.support for o in shorter if overlap(trial, o) > 0.7), default=-1.0
    )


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


def _is_finer(one: Trial, other: Trial) -> bool:
    return one.fact("entries") > other.fact("entries") + 0.3 and overlap(one, other) > 0.7


def _is_wider(one: Trial, other: Trial) -> bool:
    has_more = one.fact("entries") > other.fact("entries") and overlap(other, one) > 0.95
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
    is_one_entry_of_a_list,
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


def rows_of(trials: Sequence[Trial]) -> Floats:
    """A row of `COMPARED_FEATURES` for each reading of one template."""
    rows = []
    for trial in trials:
        others = [other for other in trials if other is not trial]
        rows.append([*trial.facts, *(feature(trial, others) for feature in _FEATURES)])
    return np.array(rows, dtype=np.float32).reshape(len(trials), len(COMPARED_FEATURES))
