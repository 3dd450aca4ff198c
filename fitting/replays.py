"""The true scores by folds: each site goes through the whole pipeline, with the models of a fit
that left it out, and the records are scored by the corpora's own tool."""

import json
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from fnmatch import fnmatch
from functools import partial
from itertools import pairwise
from pathlib import Path

import gleanery
from fitting.corpora import CACHE, Site, sites_of, tool
from gleanery.learning.model import load, using

_BANDS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.01)


def models_file(fold: int) -> Path:
    return CACHE / f"fold{fold}.npz"


def replayed(name: str, only: Sequence[str] = ("*",)) -> list[tuple[dict, list[dict]]]:
    """Each labelled page of one of the measuring tool's tasks, with its records."""
    task = tool()["TASKS"][name]
    sites = sites_of("wild" if task.corpus == "wild" else name)
    if task.read_as:
        corpus = Path(sites[0].ontology).parents[1]
        strangers = (site for site in sites if site.name.split("-")[0] in task.read_as)
        sites = [
            replace(s, ontology=tool()["ontology_for"](task, s.name, corpus)) for s in strangers
        ]
    sites = [site for site in sites if any(fnmatch(site.name, pattern) for pattern in only)]
    with ProcessPoolExecutor() as pool:
        return [
            page for pages in pool.map(partial(_read, taught=task.taught), sites) for page in pages
        ]


def scores(
    name: str, pages: list, report: Callable[[str], None] = lambda miss: None
) -> dict[str, float]:
    return tool()["TASKS"][name].score(pages, report)


def reliability(pages: list) -> Iterator[str]:
    """For each band of confidence, the share of its values that are right.

    A site's property counts once, so that a long list does not outweigh the rest.
    """
    scoring, judged = tool()["scoring"], {}
    for line, records in pages:
        pairs = {
            found: line["records"][at]
            for at, found in scoring.matched(line["records"], records).items()
        }
        nothing = (
            {} if line.get("partial") else {name: [] for want in line["records"] for name in want}
        )
        for number, record in enumerate(records):
            for name, accepted in pairs.get(number, nothing).items():
                if scoring.values(record, name):
                    key = (
                        line["page"].split("/")[0],
                        name,
                        record["@evidence"][name][0]["confidence"],
                    )
                    judged.setdefault(key, []).append(float(scoring.agree(record, name, accepted)))
    for low, high in pairwise(_BANDS):
        band = {key: sum(own) / len(own) for key, own in judged.items() if low <= key[2] < high}
        if band:
            said, right = sum(key[2] for key in band) / len(band), sum(band.values()) / len(band)
            figures = f"{len(band):4} fields, {said:.2f} on average, {right:.2f} right"
            yield f"confidence {low:.2f} to {min(high, 1):.2f}: {figures}"


def _read(site: Site, *, taught: bool) -> list[tuple[dict, list[dict]]]:
    assert site.folder is not None
    with using(load(models_file(site.fold))), tempfile.TemporaryDirectory() as scratch:
        given = {}
        if taught:
            given["examples"] = Path(scratch, "examples.jsonl")
            given["examples"].write_text(
                tool()["examples"](list(site.gold), site.ontology, site.folder)
            )
        records = gleanery.extract(site.ontology, site.folder / site.name, **given)
        found = [json.loads(json.dumps(record.to_dict(evidence=True))) for record in records]
    return [
        (line, [r for r in found if r["@source"] == str(site.folder / line["page"])])
        for line in site.gold
    ]
