"""The joint assignment: the properties compete for slots, and any of them may go without."""

from dataclasses import dataclass, field

import numpy as np

from gleanery.learning.assign.contest import Contest
from gleanery.learning.model import Floats
from gleanery.ontology.model import ON_ANY_PAGE

LEAST = 0.2
"""The least chance at which a slot can be chosen, even with a warning."""
_STAND_IN = 0.6  # the least chance of a slot for the records that lack the winner
_PART = 0.5  # of the whole text's chance
_ALTERNATIVES = 3
_BEAM = 12
_OPTIONS = 5


@dataclass
class Placing:
    """Where one property went, by the numbers of the contenders."""

    chosen: list[int] = field(default_factory=list)
    """The winner, then those for the scopes that lack it; none if the property is absent."""
    rival: int | None = None
    chance: float = 0.0
    """The chance that a value from the chosen slots is right."""
    rival_chance: float = 0.0
    filled: float = 0.0


def worth_of(chances: Floats, filled: Floats) -> Floats:
    """The F1 to be expected of each slot, if every record has the property."""
    return np.asarray(chances * 2 * filled / (1 + filled))


def assign(contest: Contest, chances: Floats) -> list[Placing]:
    """A placing for each property, such that no two clash and their worths add up to the most."""
    worths = worth_of(chances, contest.filled)
    order = np.argsort(-worths, kind="stable")
    rankings = [
        order[contest.targets[order] == t].tolist() for t in range(len(contest.sheet.types))
    ]
    options = [[at for at in ranking if chances[at] >= LEAST] for ranking in rankings]
    taken = _best_set(contest, worths, options)
    taken = [_trimmed(contest, chances, at, options, taken) for at in taken]
    placings = []
    for ranking, own in zip(rankings, options, strict=True):
        placing = Placing([at for at in own if at in taken])
        if placing.chosen:
            _complete(placing, contest, chances, own, taken)
            others = (at for at in ranking if _is_rival(contest, at, placing.chosen))
            placing.rival = next(others, None)
            placing.rival_chance = 0.0 if placing.rival is None else float(chances[placing.rival])
        placings.append(placing)
    return placings


def _best_set(contest: Contest, worths: Floats, options: list[list[int]]) -> list[int]:
    """The contenders with the greatest total worth of which no two clash.

    They are found by a beam search, with the properties in the order of their best worth.
    """
    beam: list[tuple[float, list[int]]] = [(0.0, [])]
    for own in sorted(filter(None, options), key=lambda own: -worths[own[0]]):
        grown = list(beam)
        for total, taken in beam:
            free = [at for at in own if not contest.clashing[at, taken].any()][:_OPTIONS]
            distinct = [a for n, a in enumerate(free) if not contest.coinciding[a, free[:n]].any()]
            grown += [(total + float(worths[at]), [*taken, at]) for at in distinct]
        beam = sorted(grown, key=lambda entry: -entry[0])[:_BEAM]
    return beam[0][1]


def _trimmed(
    contest: Contest, chances: Floats, at: int, options: list[list[int]], taken: list[int]
) -> int:
    """The contender `at`; or for a title that holds a chosen time, a likely part without it."""
    types, target = contest.sheet.types, contest.targets[at]
    times = [other for other in taken if types[contest.targets[other]] in ("time", "datetime")]
    if types[target] != "title" or not times:
        return at
    within, touching = (
        contest.inside,
        contest.usually(contest.overlaps > 0),
    )
    held = [time for time in times if within[time, at]]
    parts = (
        part for part in options[target] if within[part, at] and not touching[part, held].any()
    )
    return (
        next((part for part in parts if chances[part] >= _PART * chances[at]), at) if held else at
    )


def _complete(
    placing: Placing, contest: Contest, chances: Floats, options: list[int], taken: list[int]
) -> None:
    """Add the slots that stand in where the winner is absent, and agree with it elsewhere."""
    (winner,) = placing.chosen
    by_scope = np.where(contest.values[winner] > 0, chances[winner], 0.0)
    types = contest.sheet.types
    others = [at for at in taken if at != winner and types[contest.targets[at]] not in ON_ANY_PAGE]
    # A page that has none of the other values is about something else.
    is_of_the_kind = (contest.values[others] > 0).any(axis=0) | (len(others) < 2)
    for at in options:
        new = (contest.values[at] > 0) & (by_scope == 0) & is_of_the_kind
        differs = contest.both[at, winner].any() and not contest.agreeing[at, winner]
        is_taken = contest.clashing[at, taken].any()
        if new.any() and chances[at] >= _STAND_IN and not (differs or is_taken):
            if len(placing.chosen) < _ALTERNATIVES:
                placing.chosen.append(at)
                by_scope[new] = chances[at]
    placing.chance = float(by_scope[by_scope > 0].mean())
    placing.filled = float((by_scope > 0).mean())


def _is_rival(contest: Contest, at: int, chosen: list[int]) -> bool:
    differs = contest.both[at, chosen[0]].any() and not contest.agreeing[at, chosen[0]]
    return bool(differs) and at not in chosen
