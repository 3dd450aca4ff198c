"""The labelled sites that the learner is fitted on, each in a fold."""

import json
import runpy
import sys
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from zlib import crc32

from fitting import columns, madeup
from gleanery.documents import Document
from gleanery.ontology import Ontology, load_ontology, parse_ontology

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
CACHE = ROOT / ".fitting"
FOLDS = 5
TASKS = ("wild", "swde", "products", "recipes", "recipes-plain", "listings", "feeds")
MADE_UP = 500
_BY_SUBJECT = ("wild", "swde", "feeds")
_ON_ANY_PAGE = ("title", "url", "image")


@dataclass(frozen=True)
class Site:
    task: str
    """One of the measuring tool's, `columns`, `strangers`, `made-up` or `pinned`."""
    name: str
    ontology: str
    """A built-in's name, a path, or the YAML itself."""
    gold: tuple[dict, ...]
    """A line for each page. That of a made-up one has its `markup`."""
    folder: Path | None = None
    fold: int = 0
    """It is scored by the fit that leaves this fold out."""
    barred: int = 0
    """Its subject is left out of this fold's fit too."""

    def load(self) -> tuple[list[Document], Ontology]:
        pages = [
            Document(
                str(path),
                line["markup"].encode() if "markup" in line else path,
                line.get("url") if self.task == "pinned" else None,
            )
            for line in self.gold
            for path in [(self.folder or CACHE) / line["page"]]
        ]
        return pages, ontology_of(self.ontology)


@cache
def tool() -> dict:
    """The corpora's own measuring tool, whose scoring the labels must agree with."""
    sys.path.insert(0, str(SHARED / "tools"))
    sys.dont_write_bytecode, writes = True, sys.dont_write_bytecode
    try:
        return runpy.run_path(str(SHARED / "tools" / "measure"))
    finally:
        sys.dont_write_bytecode = writes


@cache
def ontology_of(source: str) -> Ontology:
    return parse_ontology(source) if "\n" in source else load_ontology(source)


def sites_of(task: str) -> list[Site]:
    if task == "made-up":
        return [_made_up(seed) for seed in range(MADE_UP)]
    if task == "pinned":
        return list(map(_pinned, (ROOT / "fitting" / "pinned.jsonl").read_bytes().splitlines()))
    if task == "columns":
        return _with_named_columns()
    return _strangers() if task == "strangers" else list(_labelled(task))


@cache
def _labelled(name: str, *, with_folds: bool = True) -> tuple[Site, ...]:
    task = tool()["TASKS"][name]
    corpus = SHARED / "corpora" / task.corpus
    folder = CACHE / "pages" / (task.corpus + "-plain" * task.without_json)
    if not folder.exists():
        tool()["unpack"](task, corpus, folder.with_suffix(".part"))
        folder.with_suffix(".part").rename(folder)
    lines: dict[str, list[dict]] = {}
    for line in tool()["labels"](task, corpus, ["*"]):
        lines.setdefault(line["page"].split("/")[0], []).append(line)
    sites = [
        Site(name, site, tool()["ontology_for"](task, site, corpus), tuple(gold), folder)
        for site, gold in lines.items()
    ]
    return tuple(map(_in_its_fold, sites) if with_folds else sites)


def _in_its_fold(site: Site) -> Site:
    subject = _subject(site)
    own = crc32((subject if site.task in _BY_SUBJECT else site.name).encode()) % FOLDS
    barred = _subject_folds().get(subject, own)
    return replace(site, fold=barred if site.task in _BY_SUBJECT else own, barred=barred)


def _subject(site: Site) -> str:
    """The name of its class, which joins subjects that are one under two names."""
    return ontology_of(site.ontology).concrete[0].name


@cache
def _subject_folds() -> dict[str, int]:
    """The subjects of `wild`, the largest first, each in the fold that has the fewest sites."""
    counts = Counter(map(_subject, _labelled("wild", with_folds=False)))
    sizes, folds = [0] * FOLDS, {}
    for subject, count in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        folds[subject] = sizes.index(min(sizes))
        sizes[folds[subject]] += count
    return folds


def _with_named_columns() -> list[Site]:
    """One page of each site of `listings`, with an ontology of its own."""
    pages = {line["page"]: (site, line) for site in _labelled("listings") for line in site.gold}
    sites = []
    for page, ontology, fields in columns.named_pages():
        site, line = pages[page]
        records = [columns.named(record, fields) for record in line["records"]]
        gold = ({"page": page, "list": True, "records": records},)
        sites.append(_in_its_fold(replace(site, task="columns", ontology=ontology, gold=gold)))
    return sites


def _strangers() -> list[Site]:
    """Every other site of `wild`, with the ontology of a plainly different subject of its fold."""
    wild, sites = _labelled("wild"), []
    for site in wild[::2]:
        sources = sorted({other.ontology for other in wild if other.fold == site.fold})
        if others := [source for source in sources if _are_apart(source, site.ontology)]:
            gold = ({"page": site.gold[0]["page"], "records": []},)
            sites.append(
                replace(
                    site, task="strangers", ontology=Random(site.name).choice(others), gold=gold
                )
            )
    return sites


def _are_apart(wanted: str, shown: str) -> bool:
    """Whether under a third of the wanted class's telling properties could be the shown one's."""
    one, other = (ontology_of(source).concrete[0].properties.values() for source in (wanted, shown))
    telling = [prop for prop in one if prop.type not in _ON_ANY_PAGE]
    names = {prop.name for prop in other}
    types = {prop.type for prop in other} - {"text", "integer", "number"}
    return 3 * sum(prop.name in names or prop.type in types for prop in telling) < len(telling)


def _pinned(line: bytes) -> Site:
    """One of the small sites of the project's own tests, with the records that it must give."""
    site, fold = json.loads(line), crc32(line) % FOLDS
    gold = tuple({**page, "page": f"site/{n}.html"} for n, page in enumerate(site["pages"]))
    return Site("pinned", site["name"], site["ontology"], gold, None, fold, fold)


def _made_up(seed: int) -> Site:
    made = madeup.site(seed)
    gold = tuple(
        {**json.loads(json.dumps(line)), "page": f"{made.name}/{number}.html", "markup": page}
        for number, (line, page) in enumerate(zip(made.gold, made.pages, strict=True))
    )
    return Site(
        "made-up", f"{made.name} {made.kind}", made.ontology, gold, None, seed % FOLDS, seed % FOLDS
    )
