"""What the kept arrays say of the folds, with no replay: the F1 to expect, and its losses."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from fitting.stages import Decided
from gleanery.learning import compare
from gleanery.wrappers.rules.doubts import LIKELY

CAUSES = ("no candidate", "wrong reading", "wrong slot", "wrong boundary", "withheld", "invented")


@dataclass
class Verdict:
    """On one property of one template."""

    f1: float
    losses: dict[str, float]
    note: str


def report(decided: Sequence[Decided], *, misses: str | None = None) -> Iterator[str]:
    """A line for each corpus. With `misses`, also one for each of that corpus's mistakes."""
    groups = defaultdict(list)
    for each in decided:
        groups[each.case.task].append(each)
        if each.case.task == "wild":
            groups["wild, lists" if each.case.is_list else "wild, single"].append(each)
        if each.case.task == "made-up" and not each.case.expected:
            groups["made-up, nothing"].append(each)
    for name, group in groups.items():
        if name in ("strangers", "made-up, nothing"):
            none = fmean(not _gives(each, LIKELY) for each in group)
            warned = fmean(not _gives(each, compare.SURE, every=True) for each in group)
            yield f"{name:16} none {none:.3f}  warned {warned:.3f}"
        elif name == "listings":
            f1 = [each.case.ceilings[each.best] * each.is_read for each in group]
            ceiling = fmean(each.case.ceilings.max() for each in group)
            yield f"{name:16} F1 {fmean(f1):.3f}  of {ceiling:.3f}"
        else:
            yield from _scores(name, group, with_misses=name == misses)


def _scores(name: str, group: Sequence[Decided], *, with_misses: bool) -> Iterator[str]:
    losses: Counter[str] = Counter()
    total = score = 0.0
    for each in group:
        verdicts, share = list(_verdicts(each)), each.case.share
        total += share * bool(verdicts)
        for verdict in verdicts:
            score += share * verdict.f1 / len(verdicts)
            losses.update({cause: share * x / len(verdicts) for cause, x in verdict.losses.items()})
            if with_misses and verdict.f1 < 0.7:
                cause = max(verdict.losses, key=verdict.losses.get)
                yield f"  {each.case.name} {cause}: {verdict.note}"
    lost = ", ".join(f"{cause} {losses[cause] / total:.3f}" for cause in CAUSES)
    yield f"{name:16} F1 {score / total:.3f}  lost to: {lost}"


def _gives(decided: Decided, least: float, *, every: bool = False) -> bool:
    placings = decided.trials[decided.best].placings
    sure = [c >= least for c, p in zip(decided.confidences, placings, strict=True) if p.chosen]
    return decided.is_read and any(sure) and (all(sure) or not every)


def _verdicts(decided: Decided) -> Iterator[Verdict]:
    case, best = decided.case, decided.best
    trial, reading = decided.trials[best], case.readings[best]
    ideal = case.readings[int(case.ceilings.argmax())]
    is_read = decided.is_read
    for target, placing in enumerate(trial.placings):
        rows = trial.contest.members[placing.chosen]
        confidence = decided.confidences[target]
        is_given = is_read and confidence >= LIKELY and len(rows)
        got = f"{confidence:.2f} {reading.samples[rows[0]]}" if len(rows) else "nothing"
        name = case.properties[target]
        note = f"{name}: got {got}, want {str(case.gold.get(name))[:70]}"
        if target not in case.expected:
            if is_given and reading.f1(target, rows) is not None:
                yield Verdict(0.0, {"invented": 1.0}, note)
            continue
        within = (reading.best(target) or 0.0) * is_read
        chosen = (reading.f1(target, rows) or 0.0) * is_read
        within = max(within, chosen)
        ceiling = max(ideal.best(target) or 0.0, within)
        losses = {"no candidate": 1 - ceiling, "wrong reading": ceiling - within}
        losses["wrong boundary" if _overlaps(decided, target) else "wrong slot"] = within - chosen
        losses["withheld"] = chosen * (not is_given)
        if ceiling - within > 0.3:
            note += f" | {decided.chances[best]:.2f} {reading.name} for {ideal.name}"
        yield Verdict(chosen * bool(is_given), losses, note)


def _overlaps(decided: Decided, target: int) -> bool:
    """Whether the chosen slot shares text with the best one."""
    reading, trial = decided.case.readings[decided.best], decided.trials[decided.best]
    sheet, own = reading.sheet, np.flatnonzero(reading.sheet.targets == target)
    if not trial.placings[target].chosen:
        return False
    chosen = trial.contest.members[trial.placings[target].chosen[0]]
    ideal = own[np.nansum(reading.right[own], axis=1).argmax()]
    shared = np.minimum(sheet.ends[chosen], sheet.ends[ideal]) > np.maximum(
        sheet.starts[chosen], sheet.starts[ideal]
    )
    return bool(shared.mean() > 0.5)
