"""What the examples make of one study's slots: pinned, ruled out, or only likelier."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import exp, log

from gleanery.learning.cells import Cell, Kind, Slot
from gleanery.learning.examples.boundaries import cut_slots
from gleanery.learning.examples.example import Unmet
from gleanery.learning.examples.placed import Examples, PlacedExample, unmet
from gleanery.learning.examples.wanted import NEAR, Wanted
from gleanery.learning.page import Scope
from gleanery.learning.study import Candidate, Choice, Study
from gleanery.learning.targets import Target

TAUGHT = 0.98
"""The confidence of a value whose place an example has shown beyond doubt."""
_REMEMBERED = 6.0  # log-odds that a slot gains by giving every remembered value
_UNLIKELY = 1e-3
_ESTABLISHED = 0.7  # a slot so likely keeps its records when an example adds another for the rest
_OUTDOING = 0.1  # of an established slot's chance
_LEAST_GAPS = 0.3
_SLOTS = 14  # that give one value, or hold it within a longer text
_LONGEST_CUT = 2000  # characters


class Pins:
    def __init__(self, examples: Examples, study: Study) -> None:
        self._examples, self._study = examples, study
        self._scopes = examples.scopes_among(study.scopes)
        self._wanted: dict[Target, dict[PlacedExample, Wanted]] = defaultdict(dict)
        for placed in self._scopes:
            for target, wanted in placed.wanted.items():
                self._wanted[target][placed] = wanted
        self._best: dict[tuple[Target, PlacedExample], float] = defaultdict(float)
        """The likeness of the best place for each value."""
        self._likenesses: dict[tuple[Candidate, PlacedExample], float | None] = {}

    def candidates(self, known: Sequence[Candidate]) -> list[Candidate]:
        """The further slots that give an example's value, whole or by a cut that it teaches."""
        seen = {(candidate.target, candidate.slot) for candidate in known}
        found = []
        for target, wanted in self._wanted.items():
            slots = (s for p, w in wanted.items() if w.items for s in self._slots(w, p))
            for slot in dict.fromkeys(slots):
                if (target, slot) not in seen and (new := Candidate.of(self._study, target, slot)):
                    found.append(new)
        for candidate in (*known, *found):
            for placed in self._wanted.get(candidate.target, ()):
                key, likeness = (candidate.target, placed), self._likeness(candidate, placed) or 0.0
                self._best[key] = max(self._best[key], likeness)
        return found

    def agrees(self, candidate: Candidate) -> bool:
        """Whether it gives some example's value."""
        return any(self._gives(candidate, p) for p in self._wanted.get(candidate.target, ()))

    def chances(self, contenders: Sequence[Candidate]) -> list[float]:
        """The contenders' chances, adjusted for the examples."""
        chances = {candidate: self._remembered(candidate) for candidate in contenders}
        for target in self._wanted:
            own = [candidate for candidate in contenders if candidate.target is target]
            chances |= self._pinned(target, {candidate: chances[candidate] for candidate in own})
        return [chances[candidate] for candidate in contenders]

    def settle(self, choice: Choice) -> None:
        """Make the choice give each example's value, by a further slot if it must."""
        target = choice.target
        for placed in (taught := self._taught(target)):
            scope = self._scopes[placed]
            givers = [c for c in choice.ranking if self._gives(c, placed)]
            if givers and not any(c in givers for c in choice.chosen):
                choice.chosen.append(givers[0])
                for hit in givers[0].hits:
                    choice.hits.setdefault(hit.cell.scope, hit)
            if giver := next((c for c in choice.chosen if c in givers), None):
                choice.hits[scope] = next(h for h in giver.hits if h.cell.scope is scope)
            elif not placed.wanted[target].items:
                choice.hits.pop(scope, None)
                choice.empty.add(scope)
        if choice.chosen and any(placed.wanted[target].items for placed in taught):
            self._weigh(choice, taught)

    @property
    def is_placed(self) -> bool:
        """Whether any example has a record among the scopes."""
        return bool(self._scopes)

    def share_of(self, examples: Sequence[PlacedExample]) -> float:
        """The share of these examples' values that some slot gives."""
        wanted = [(t, p) for p in examples for t, w in p.wanted.items() if w.items]
        likenesses = (self._best[key] for key in wanted)
        return sum(x for x in likenesses if x >= NEAR) / len(wanted) if wanted else 0.0

    def prior(self, choices: Sequence[Choice]) -> float:
        """The mean log of the chances that the pinned slots had without the examples."""
        givers = (next(filter(self.agrees, (*c.chosen, *c.ranking)), None) for c in choices)
        pinned = [giver.chance for giver in givers if giver]
        return sum(log(max(chance, _UNLIKELY)) for chance in pinned) / (len(pinned) or 1)

    def unmet(self) -> Iterator[Unmet]:
        for placed in self._examples.hard:
            for target, wanted in placed.wanted.items():
                if wanted.items and self._best[target, placed] < NEAR:
                    yield unmet(placed, target)

    def _slots(self, wanted: Wanted, placed: PlacedExample) -> list[Slot]:
        target, scope = wanted.target, self._scopes[placed]
        cells = {slot: _cell_in(slot, scope) for slot in self._study.slots_for(target)}
        exact, near, longer = list[Slot](), list[Slot](), []
        for slot, cell in ((slot, cell) for slot, cell in cells.items() if cell is not None):
            hit = target.hit(cell)
            if (likeness := wanted.likeness(hit) if hit else 0.0) >= NEAR:
                (exact if likeness == 1 else near).append(slot)
            text = cell.texts[0]
            may_be_cut = cell.kind not in (Kind.LINK, Kind.IMAGE) and not (
                cell.members or placed.example.soft
            )
            if likeness < 1 and may_be_cut and len(text) < _LONGEST_CUT and wanted.is_at(cell):
                if span := wanted.span_in(text):
                    longer.append((len(text), slot, text, span))
        exact.sort(key=lambda slot: -len(slot))
        is_shown = any(
            slot[0].kind is not Kind.DATA and 2 * len(slot) > len(self._study.scopes)
            for slot in exact
        )
        longer.sort(key=lambda found: (found[0], -len(found[1])))
        cuts = (
            cut
            for _, slot, text, span in longer[: 0 if is_shown else 4]
            for cut in cut_slots(slot, text, *span)
        )
        return [*exact[:_SLOTS], *cuts, *near[:_SLOTS]]

    def _likeness(self, candidate: Candidate, placed: PlacedExample) -> float | None:
        """How like the example's value the slot's is; None if it gives nothing in that record."""
        if (candidate, placed) not in self._likenesses:
            scope, wanted = self._scopes[placed], placed.wanted[candidate.target]
            hit = next((hit for hit in candidate.hits if hit.cell.scope is scope), None)
            likeness = None if hit is None else wanted.likeness(hit) if wanted.items else 0.0
            self._likenesses[candidate, placed] = likeness
        return self._likenesses[candidate, placed]

    def _gives(self, candidate: Candidate, placed: PlacedExample) -> bool:
        likeness = self._likeness(candidate, placed) or 0.0
        return likeness >= max(NEAR, self._best[candidate.target, placed] - 0.01)

    def _taught(self, target: Target) -> list[PlacedExample]:
        """The examples that say there is no such value, or give one that is on the page."""
        return [
            placed
            for placed, wanted in self._wanted.get(target, {}).items()
            if not placed.example.soft and (not wanted.items or self._best[target, placed] >= NEAR)
        ]

    def _remembered(self, candidate: Candidate) -> float:
        soft = [p for p in self._wanted.get(candidate.target, ()) if p.example.soft]
        if not (given := sum(self._gives(candidate, placed) for placed in soft)):
            return candidate.chance
        odds = max(candidate.chance, _UNLIKELY) / (1 - min(candidate.chance, 1 - _UNLIKELY))
        odds *= exp(_REMEMBERED * given / len(soft))
        return odds / (1 + odds)

    def _pinned(self, target: Target, chances: dict[Candidate, float]) -> dict[Candidate, float]:
        """The candidates' chances once the taught examples are applied.

        A slot that gives an example's record another value is ruled out. Of those that give the
        example's own, the likeliest is sure, and the rest keep their distance from it.
        """
        taught = self._taught(target)
        given = {c: sum(self._gives(c, placed) for placed in taught) for c in chances}
        present = {c: sum(self._likeness(c, p) is not None for p in taught) for c in chances}
        result = {c: chance * (given[c] == present[c]) for c, chance in chances.items()}
        if not any(placed.wanted[target].items for placed in taught):
            return {c: _unseen(c, chance, len(taught)) for c, chance in result.items()}
        givers = {c: max(chances[c], _UNLIKELY) for c in chances if given[c] == present[c] > 0}
        # A slot that a page or two have may be only a ruled-out one under another label.
        ruled_out = [c for c in chances if given[c] < present[c]]
        least = max(2, (len(self._study.scopes) - len(taught)) / 2)
        established = [
            c
            for c in chances
            if not present[c] and chances[c] >= _ESTABLISHED
            if len(c.hits) >= least or not any(_repeats(c, other) for other in ruled_out)
        ]
        for candidate, chance in givers.items():
            rivals = (other for other in established if _differ(candidate, other))
            if all(_outdoes(candidate, chance, other, chances[other]) for other in rivals):
                result[candidate] = TAUGHT * (0.3 + 0.7 * chance / max(givers.values()))
        return result

    def _weigh(self, choice: Choice, taught: Sequence[PlacedExample]) -> None:
        """Mark the choice as taught, and set its confidence and its rival.

        A doubt remains only if another slot gives the examples' values and differs elsewhere.
        """
        winner = choice.chosen[0]
        rivals = (
            c
            for c in choice.ranking
            if c not in choice.chosen and _differ(c, winner)
            if all(self._gives(c, p) for p in taught if p.wanted[choice.target].items)
        )
        choice.rival, choice.is_taught = next(rivals, None), True
        choice.shown = {self._scopes[placed] for placed in taught}
        own = max(winner.chance, _UNLIKELY)
        share = own / (own + choice.rival.chance) if choice.rival else 1.0
        choice.confidence = max(0.55, TAUGHT * share, choice.confidence)


def _cell_in(slot: Slot, scope: Scope) -> Cell | None:
    return next((cell for cell in slot if cell.scope is scope), None)


def _unseen(candidate: Candidate, chance: float, lacking: int) -> float:
    """The candidate's chance, given that `lacking` examples have no such value and none has one.

    That evidence is certain if the site has no such value. If the slot is right, it is as likely as
    a gap in the slot.
    """
    gaps = 1 - len(candidate.hits) / len(candidate.study.scopes)
    weighed = chance * max(gaps, _LEAST_GAPS) ** min(lacking, 1)
    return float(weighed / (weighed + 1 - chance + 1e-9))


def _outdoes(giver: Candidate, chance: float, other: Candidate, others_chance: float) -> bool:
    """Whether a slot that gives the example's value should also replace an established one: it
    was likely anyway, and has a value in clearly more of the records."""
    spare = len(giver.hits) - len(other.hits)
    return chance >= _OUTDOING * others_chance and spare > max(2, len(giver.hits) / 5)


def _repeats(one: Candidate, other: Candidate) -> bool:
    """Whether `other` gives all of `one`'s values, in the same records."""
    theirs = {hit.cell.scope: hit.values for hit in other.hits}
    return all(theirs.get(hit.cell.scope) == hit.values for hit in one.hits)


def _differ(one: Candidate, other: Candidate) -> bool:
    """Whether they give other values in over a quarter of the records that both fill."""
    theirs = {hit.cell.scope: hit.values for hit in other.hits}
    pairs = [(hit.values, theirs[hit.cell.scope]) for hit in one.hits if hit.cell.scope in theirs]
    return 4 * sum(mine != own for mine, own in pairs) > len(pairs)
