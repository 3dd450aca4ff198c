"""The likeliest candidates against each other: features of what the others say, take or leave."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gleanery.learning.assign.sheet import APART, DISJOINT, Sheet
from gleanery.learning.features import FEATURES
from gleanery.learning.model import Floats, log_odds, shares_of

Flags = NDArray[np.bool_]

_CONTENDERS = 9  # for each property
_STAND_INS = 3
_SAME_PLACE = 2 / 3  # of the longer of two spans
_NEAR = 8  # text nodes


class Contest:
    """Each property's best candidates by their own `odds`, and any that are `pinned`.

    A two-dimensional array relates each contender, by row, to each other, by column.
    """

    def __init__(self, sheet: Sheet, odds: Floats, pinned: Flags | None = None) -> None:
        shares = np.zeros_like(odds)
        is_member = np.zeros(len(odds), dtype=bool) if pinned is None else pinned.copy()
        for target in range(len(sheet.types)):
            own = np.flatnonzero(sheet.targets == target)
            shares[own] = shares_of(odds[own])
            own = own[np.argsort(-odds[own], kind="stable")]
            is_member[own[:_CONTENDERS]] = True
            if len(own):  # those that could stand in where the best is absent
                adds = (sheet.values[own] > 0)[:, sheet.values[own[0]] == 0].any(axis=1)
                is_member[own[adds][:_STAND_INS]] = True
        self.sheet = sheet
        self.members = np.flatnonzero(is_member)
        """The contenders' rows in the sheet."""
        self.odds, self.shares = odds[self.members], shares[self.members]
        self.targets = sheet.targets[self.members]
        self.values = self.by_scope(sheet.values)
        self.filled = sheet.filled[self.members]
        self.is_own = self.targets[:, None] == self.targets[None, :]
        self.alone = np.asarray((self.is_own & self.agreeing) @ self.shares, dtype=np.float32)
        """The chance of each contender's values, which is that of all the slots that give them."""
        self.worth = self.alone * np.sqrt(self.filled) * 0.9 + self.shares * 0.1
        self.leads = (self.worth >= _most(self.is_own * self.worth)) * self.alone
        """The chance of each property's best contender, and 0 for the others."""

    @cached_property
    def rows(self) -> Floats:
        """The contenders' own features, followed by `CONTEST_FEATURES`."""
        columns = [feature(self) for feature in _FEATURES] if len(self.members) else []
        added = np.array(columns, dtype=np.float32).reshape(len(_FEATURES), len(self.members)).T
        for by_scope in ("equal", "overlaps"):  # large, and no longer needed
            self.__dict__.pop(by_scope, None)
        return np.hstack([self.sheet.rows[self.members], added])

    @cached_property
    def both(self) -> Flags:
        """By scope, in a third dimension."""
        has = self.values > 0
        return has[:, None] & has[None, :]

    @cached_property
    def equal(self) -> Flags:
        return np.asarray(self.both & (self.values[:, None] == self.values[None, :]))

    @cached_property
    def agreeing(self) -> Flags:
        """They give the same value nearly wherever both give one."""
        return self.usually(self.equal, 0.75)

    @cached_property
    def overlaps(self) -> Floats:
        """By scope: the share of the row's span that the column's covers."""
        starts, ends = self.by_scope(self.sheet.starts), self.by_scope(self.sheet.ends)
        shared = np.minimum(ends[:, None], ends[None, :]) - np.maximum(
            starts[:, None], starts[None, :]
        )
        lengths = np.maximum(ends - starts, 1)[:, None]
        return np.asarray(np.divide(np.maximum(shared, 0) * self.both, lengths, dtype=np.float32))

    @cached_property
    def coinciding(self) -> Flags:
        """They are the same text in the same place."""
        mutual = np.minimum(self.overlaps, self.overlaps.transpose(1, 0, 2))
        types = np.array(self.sheet.types)[self.targets]
        is_other_type = (types[:, None] != types[None, :])[:, :, None]
        return self.usually((mutual >= _SAME_PLACE) & (self.equal | is_other_type))

    @cached_property
    def clashing(self) -> Flags:
        """They are for two properties that cannot both have them."""
        relations = self.sheet.relations[self.targets[:, None], self.targets[None, :]]
        apart = (relations == APART) & self.coinciding
        barred = (relations == DISJOINT) & self.usually(self.overlaps > 0)
        return np.asarray(~self.is_own & (apart | barred))

    @cached_property
    def distances(self) -> Floats:
        """From the column's to the row's, in text nodes; infinite unless both are on the page."""
        nodes = self.by_scope(self.sheet.nodes)
        shown = self.both & (nodes[:, None] >= 0) & (nodes[None, :] >= 0)
        counts = shown.sum(axis=2, dtype=np.int16)
        total = ((nodes[:, None] - nodes[None, :]) * shown).sum(axis=2)
        return np.asarray(np.where(counts, total / np.maximum(counts, 1), np.inf), dtype=np.float32)

    @cached_property
    def titles(self) -> Floats:
        """The chance of each contender that is for a title, and 0 for the others."""
        return np.asarray(self.worth * (np.array(self.sheet.types)[self.targets] == "title"))

    @cached_property
    def inside(self) -> Flags:
        """The row's span lies within the column's."""
        return self.usually(self.overlaps > 0.9)

    @cached_property
    def shared_scopes(self) -> NDArray[np.int16]:
        """In how many scopes both give a value."""
        return np.asarray(self.both.sum(axis=2, dtype=np.int16))

    def column(self, feature: str) -> Floats:
        """One of `FEATURES`, for each contender."""
        return np.asarray(self.sheet.rows[self.members, FEATURES.index(feature)])

    def usually(self, holds: Flags, share: float = 0.5) -> Flags:
        return np.asarray(holds.sum(axis=2, dtype=np.int16) > share * self.shared_scopes)

    def by_scope(self, table: NDArray[Any]) -> NDArray[Any]:
        """The contenders' rows, laid out so that a sum over scopes adds whole planes."""
        return np.asfortranarray(table[self.members])


def odds_alone(contest: Contest) -> Floats:
    return contest.odds


def chance_alone(contest: Contest) -> Floats:
    return log_odds(contest.alone)


def behind_the_best(contest: Contest) -> Floats:
    return np.asarray(contest.odds - np.where(contest.is_own, contest.odds, -np.inf).max(axis=1))


def best_rival(contest: Contest) -> Floats:
    """The likeliest slot that would give the property other values."""
    return log_odds(_most(_rivals(contest) * contest.worth))


def ahead_of_its_rival(contest: Contest) -> Floats:
    return np.asarray(log_odds(contest.worth) - log_odds(_most(_rivals(contest) * contest.worth)))


def places_that_agree(contest: Contest) -> Floats:
    others = contest.is_own & contest.agreeing & ~contest.coinciding
    return np.asarray(np.log1p(others.sum(axis=1)), dtype=np.float32)


def said_elsewhere(contest: Contest) -> Floats:
    """The likeliest other place that gives the same values, as embedded data may."""
    return _most((contest.is_own & contest.agreeing & ~contest.coinciding) * contest.shares)


def best_that_agrees(contest: Contest) -> Floats:
    return np.asarray(np.where(contest.is_own & contest.agreeing, contest.odds, -50).max(axis=1))


def within_a_rival(contest: Contest) -> Floats:
    return _most((_rivals(contest) & contest.inside) * contest.alone)


def around_a_rival(contest: Contest) -> Floats:
    return _most((_rivals(contest) & contest.inside.T) * contest.alone)


def within_a_rival_that_looks_as_right(contest: Contest) -> Floats:
    """A street is no worse an address for having its town after it."""
    looks = contest.column("looks right")
    as_right = (looks[None, :] >= looks[:, None]) & (looks[None, :] > 0)
    return _most((_rivals(contest) & contest.inside & as_right) * np.sqrt(contest.alone))


def less_called_so_than_a_rival(contest: Contest) -> Floats:
    return _behind_in(contest, "is called so")


def looks_worse_than_a_rival(contest: Contest) -> Floats:
    return _behind_in(contest, "mean looks")


def shorter_than_a_rival(contest: Contest) -> Floats:
    return _behind_in(contest, "value length")


def varies_less_than_a_rival(contest: Contest) -> Floats:
    return _behind_in(contest, "variety of values")


def claimed_by_another(contest: Contest) -> Floats:
    """How likely another property is to be in this very place."""
    return _most(contest.clashing * contest.alone)


def ahead_of_other_claims(contest: Contest) -> Floats:
    return np.asarray(log_odds(contest.alone) - log_odds(_most(contest.clashing * contest.alone)))


def needed_by_another(contest: Contest) -> Floats:
    """How much another property would lose by going to its next best place."""
    loss = contest.worth - _most(_rivals(contest) * contest.worth)
    return _most(contest.clashing * np.maximum(loss, 0))


def repeats_another(contest: Contest) -> Floats:
    """It gives the values that another property is likely to have, from whichever place."""
    return _most((~contest.is_own & contest.agreeing) * contest.leads)


def within_another(contest: Contest) -> Floats:
    inside = contest.inside & ~contest.coinciding
    return _most((~contest.is_own & inside) * contest.leads)


def around_another(contest: Contest) -> Floats:
    inside = contest.inside & ~contest.coinciding
    return np.asarray(((~contest.is_own & inside.T) * contest.leads).sum(axis=1))


def among_other_values(contest: Contest) -> Floats:
    """A thing's values stand together, so the surely placed ones vouch for their neighbours."""
    return _most(_company(contest))


def in_the_company_of_many(contest: Contest) -> Floats:
    return np.asarray(_company(contest).sum(axis=1) / max(1, len(contest.sheet.types) - 1))


def after_the_title(contest: Contest) -> Floats:
    """By how many text nodes; below 0 if it comes before."""
    distances = contest.distances[:, contest.titles.argmax()]
    known = np.where(np.isfinite(distances) & contest.titles.any(), distances, 0)
    return np.asarray(np.sign(known) * np.log1p(np.abs(known)))


def linked_like_the_title(contest: Contest) -> Floats:
    """Its link leads where the title's does; for a title, where the best link does."""
    links = contest.by_scope(contest.sheet.links)
    same = contest.usually((links[:, None] == links[None, :]) & (links[:, None] > 0))
    is_link = np.array(contest.sheet.types)[contest.targets] == "url"
    return _most((same & ~contest.is_own) * np.maximum(contest.titles, is_link * contest.leads))


def others_are_found(contest: Contest) -> Floats:
    others = (~contest.is_own * contest.leads).sum(axis=1) / max(1, len(contest.sheet.types) - 1)
    return np.asarray(np.minimum(others, 1))


def below_its_like(contest: Contest) -> Floats:
    """1 if its numbers are always below those of another property of its type; -1 if above."""
    numbers, types = contest.by_scope(contest.sheet.numbers), np.array(contest.sheet.types)
    alike = ~contest.is_own & (types[contest.targets][:, None] == types[contest.targets][None, :])
    below = contest.usually(numbers[:, None] < numbers[None, :], 0.9)
    return _most((alike & below) * contest.leads) - _most((alike & below.T) * contest.leads)


def _rivals(contest: Contest) -> Flags:
    return np.asarray(contest.is_own & ~contest.agreeing & (contest.shared_scopes > 0))


def _company(contest: Contest) -> Floats:
    nearness = _NEAR / (_NEAR + np.abs(contest.distances))
    return np.asarray(nearness * (~contest.is_own & ~contest.clashing) * contest.leads)


def _behind_in(contest: Contest, feature: str) -> Floats:
    """By how much the rivals have more of the feature, each counted by its chance."""
    own = contest.column(feature)
    ahead = np.maximum(own[None, :] - own[:, None], 0)
    return _most(_rivals(contest) * ahead * np.sqrt(contest.alone))


def _most(table: NDArray[Any]) -> Floats:
    return np.asarray(table.max(axis=1, initial=0), dtype=np.float32)


_FEATURES = (
    odds_alone,
    chance_alone,
    behind_the_best,
    best_rival,
    ahead_of_its_rival,
    places_that_agree,
    said_elsewhere,
    best_that_agrees,
    within_a_rival,
    around_a_rival,
    within_a_rival_that_looks_as_right,
    less_called_so_than_a_rival,
    looks_worse_than_a_rival,
    shorter_than_a_rival,
    varies_less_than_a_rival,
    claimed_by_another,
    ahead_of_other_claims,
    needed_by_another,
    repeats_another,
    within_another,
    around_another,
    among_other_values,
    in_the_company_of_many,
    after_the_title,
    linked_like_the_title,
    others_are_found,
    below_its_like,
)
CONTEST_FEATURES = tuple(feature.__name__.replace("_", " ") for feature in _FEATURES)
