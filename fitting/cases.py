"""Measuring the labelled sites once, and keeping the arrays that every round of fitting needs."""

import pickle
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from hashlib import sha256

import numpy as np

from fitting.corpora import CACHE, ROOT, Site, sites_of
from fitting.labels import judge, records_of
from gleanery.garbage import uncollected
from gleanery.learning.assign import Sheet, sheet_of
from gleanery.learning.features import candidates_for, rows_for
from gleanery.learning.learn import learned_classes, prepare, sample_pages
from gleanery.learning.page import templates
from gleanery.learning.proposals.hypotheses import STUDIED, TRIED, Hypotheses
from gleanery.learning.readings import Reading, facts_of
from gleanery.learning.study import Study

_MEASURING = (
    "src/gleanery/learning",
    "src/gleanery/values",
    "src/gleanery/language",
    "fitting/madeup",
)
_ENTRIES = 400  # of a list, which are compared with the labelled records


@dataclass(eq=False)
class Labelled:
    """One reading of a template, with what is right in it."""

    name: str
    sheet: Sheet
    right: np.ndarray
    wanted: np.ndarray
    samples: list[str]
    """For each candidate, its first value and its place."""
    precision: float = 1.0
    """The share of its records that are real."""
    recall: float = 1.0
    facts: list[float] = field(default_factory=list)
    covered: np.ndarray | None = None

    def f1(self, target: int, rows: Iterable[int]) -> float | None:
        """Of a property that takes these candidates in turn; None if there is nothing to judge."""
        judged = self.wanted[target] >= 0
        hits = np.full(len(judged), np.nan)
        for row in rows:
            hits = np.where(np.isnan(hits), self.right[row], hits)
        given = np.count_nonzero(hits[judged] >= 0) * self.recall / (self.precision or 1)
        total = given + self.wanted[target, judged].sum()
        return float(2 * np.nansum(hits) * self.recall / total) if total else None

    def best(self, target: int) -> float | None:
        """The F1 of the property's best candidate."""
        judged = self.wanted[target] >= 0
        if not (wanted := self.wanted[target, judged].sum()):
            return None
        right = self.right[self.sheet.targets == target]
        given = (right >= 0).sum(axis=1) * self.recall / (self.precision or 1)
        return float((2 * np.nansum(right, axis=1) * self.recall / (given + wanted)).max(initial=0))


@dataclass(eq=False)
class Case:
    """One template of a site."""

    task: str
    name: str
    fold: int
    barred: int
    is_list: bool
    share: float
    """Of its site's pages."""
    properties: list[str]
    expected: list[int]
    """The properties that have labelled values."""
    gold: dict
    searched: int
    readings: list[Labelled]
    ceilings: np.ndarray
    """For each reading, the F1 of its best candidates."""
    closer: Labelled | None = None
    """The best list, on the larger sample that a chosen one is learned from."""

    @property
    def quality(self) -> np.ndarray:
        """For each reading, from 0 to 1, how nearly it is the right one."""
        return (
            np.clip((self.ceilings / max(self.ceilings.max(initial=0), 0.3) - 0.5) * 2, 0, 1) ** 1.5
        )


def cases_of(task: str, *, stale: bool = False) -> list[Case]:
    """From the cache, unless the code that measures has changed and `stale` ones will not do."""
    path = CACHE / f"{task}-{_digest()}.pickle"
    old = sorted(CACHE.glob(f"{task}-{'[0-9a-f]' * 12}.pickle"))
    if path in old or (stale and old):
        return pickle.loads((path if path in old else old[0]).read_bytes())
    # The recipes come with and without their JSON, and half of them each way is enough.
    sites = sites_of(task)[task.endswith("-plain") :: 2 if task.startswith("recipes") else 1]
    with ProcessPoolExecutor() as pool:
        cases = [case for found in pool.map(measure, sites, chunksize=2) for case in found]
    for outdated in old:
        outdated.unlink()
    path.write_bytes(pickle.dumps(cases))
    return cases


@uncollected()
def measure(site: Site) -> list[Case]:
    documents, ontology = site.load()
    gold = dict(zip(documents, site.gold, strict=True))
    layouts, proposer = prepare(documents[:12], ontology)
    cases = []
    for group in templates(layouts):
        tried = proposer.hypotheses(learned_classes(ontology)[0], sample_pages(group))
        line = gold[tried.searched.layout.document]
        is_list = bool(line.get("list")) or site.task == "listings"
        names = [target.prop.name for target in tried.targets]
        lines = [gold[page.layout.document] for page in tried.pages]
        records = [r for each in ([line] if is_list else lines) for r in each["records"]]
        expected = [at for at, name in enumerate(names) if any(r.get(name) for r in records)]
        readings = [_labelled(site, tried, r, gold, TRIED) for r in tried.readings]
        for reading, labelled in zip(tried.readings, readings, strict=True):
            labelled.facts, labelled.covered = (
                facts_of(reading, tried.setting),
                tried.covered_by(reading),
            )
        ceilings = np.array([_ceiling(site, reading, expected) for reading in readings])
        searched, share = list(tried.pages).index(tried.searched), len(group) / len(layouts)
        first = records[0] if records else {}
        case = Case(
            site.task,
            site.name,
            site.fold,
            site.barred,
            is_list,
            share,
            names,
            expected,
            first,
            searched,
            readings,
            ceilings,
        )
        if expected and len(ceilings) and is_list:
            best = tried.readings[int(ceilings.argmax())]
            if len(best.scopes) > TRIED and not best.is_page:
                case.closer = _labelled(site, tried, best, gold, STUDIED)
        cases.append(case)
    return cases


def _ceiling(site: Site, reading: Labelled, expected: list[int]) -> float:
    if site.task == "listings":
        return 2 * reading.precision * reading.recall / (reading.precision + reading.recall or 1)
    return sum(reading.best(target) or 0 for target in expected) / (len(expected) or 1)


def _labelled(site: Site, tried: Hypotheses, reading: Reading, gold: dict, size: int) -> Labelled:
    line = gold[tried.searched.layout.document]
    study = tried.study_of(reading, size)
    if reading.is_page:
        records = [next(iter(gold[s.layout.document]["records"]), None) for s in study.scopes]
        precision, recall = 1.0, 1 / max(len(line["records"]), 1 + 9 * bool(line.get("partial")))
    else:
        entries = reading.scopes[:_ENTRIES]
        pairs = {
            entries[n]: line["records"][at]
            for n, at in records_of(site.task, entries, line["records"]).items()
        }
        precision = 1.0 if line.get("partial") else len(pairs) / len(reading.scopes)
        recall = len(pairs) / (len(line["records"]) or 1)
        if line.get("partial") and pairs:  # the sample must have some that are labelled
            known = tried.sample([entry for entry in entries if entry in pairs], size - size // 4)
            kept = {*known, *study.scopes[::-1][: size - len(known)]}
            study = Study(
                tried.cls, [e for e in reading.scopes if e in kept], tried.targets, reading.data
            )
        records = [pairs.get(scope) for scope in study.scopes]
    candidates = [c for target in study.targets for c in candidates_for(target, study)]
    sheet = sheet_of(study, candidates, rows_for(study, candidates))
    samples = [f"{c.hits[0].reads[0].span[:50]!r} {c.hits[0].cell.find}" for c in candidates]
    return Labelled(
        str(reading),
        sheet,
        *judge(site.task, study, candidates, records),
        samples,
        precision,
        recall,
    )


def _digest() -> str:
    files = [f for folder in _MEASURING for f in sorted((ROOT / folder).rglob("*.*"))]
    names = ("cases.py", "columns.py", "columns.txt", "corpora.py", "labels.py", "pinned.jsonl")
    files += [ROOT / "fitting" / name for name in names]
    kept = (file for file in files if file.suffix in (".py", ".txt", ".yaml", ".jsonl"))
    return sha256(b"".join(file.read_bytes() for file in kept)).hexdigest()[:12]
