"""The order in which readings are tried: by their chances, and by how they hold the examples."""

from dataclasses import dataclass
from math import log

from gleanery.learning.assign import assess
from gleanery.learning.examples import Pins
from gleanery.learning.proposals.hypotheses import Hypotheses
from gleanery.learning.study import Choice

# In log-odds: for holding all of the examples' values; for each unit of the log of their slots' own
# chances, and of the share of records that fill them; and against a page that is only an entry.
_HOLDING, _LIKELY_SLOTS, _FILLED, _ONLY_AN_ENTRY = 10.0, 1.5, 2.0, 5.0
_LEAST_CHANCE = 1e-3  # so that no reading is too sure to give way to an example
_LEAST_ENTRIES, _WELL_FILLED = 4, 0.8


@dataclass(frozen=True)
class _Fit:
    """How one reading holds the examples."""

    share: float
    prior: float
    filled: float
    pinned: list[Choice]


def ranked_readings(tried: Hypotheses) -> list[int]:
    """The readings' numbers, the likeliest first. With examples, those that hold them lead."""
    is_taught = bool(tried.examples.leading_on(tried.searched))
    merits = [log(chance + _LEAST_CHANCE) for chance in tried.chances.tolist()]
    fits = {at: fit for at in range(len(merits) * is_taught) if (fit := _fit(tried, at))}
    for at, fit in fits.items():
        merits[at] += _HOLDING * fit.share + _LIKELY_SLOTS * fit.prior + _FILLED * log(fit.filled)
        if tried.readings[at].is_page and tried.examples.are_entries_of(tried.searched):
            merits[at] -= _HOLDING
        elif tried.readings[at].is_page and _is_only_an_entry(tried, fit, fits):
            merits[at] -= _ONLY_AN_ENTRY
    return sorted(range(len(merits)), key=lambda at: -merits[at])


def _fit(tried: Hypotheses, at: int) -> _Fit | None:
    study = tried.assessments[at].study
    if not (pins := Pins(tried.examples, study)).is_placed:
        return None
    choices = assess(study, pins).choices
    pinned = [c for c in choices if any(map(pins.agrees, c.chosen))]
    filled = sum(len(c.hits) for c in pinned) / (len(pinned) * len(study.scopes)) if pinned else 1
    share = pins.share_of(tried.examples.leading_on(tried.searched))
    return _Fit(share, pins.prior(choices), filled, pinned)


def _is_only_an_entry(tried: Hypotheses, page: _Fit, fits: dict[int, _Fit]) -> bool:
    """Whether the page has the example's values only within a list, whose other entries have
    such values too. A page about one thing shows at least its name apart from any list."""
    hits = (choice.hits.get(tried.searched) for choice in page.pinned)
    cells = [hit.cell for hit in hits if hit]
    return len(cells) > 1 and any(
        fit.share >= page.share
        and fit.filled >= _WELL_FILLED
        and len(tried.readings[at].scopes) >= _LEAST_ENTRIES
        and all(cell.element and tried.trials[at].covered[cell.start] for cell in cells)
        for at, fit in fits.items()
    )
