"""Thread pages with known posts, and how right a candidate is on one of them."""

import json
import re
import runpy
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from types import SimpleNamespace
from zlib import crc32

from fitting.corpora import CACHE, FOLDS, ROOT, SHARED, tool
from gleanery.documents import Document, read_inputs
from gleanery.forums.features import FEATURES
from gleanery.forums.knowledge import says
from gleanery.forums.pages.urls import PageKind, kind_of
from gleanery.forums.reader import PostReader
from gleanery.learning.page import Scope
from gleanery.learning.study import Candidate
from gleanery.learning.targets import Hit
from gleanery.ontology import load_ontology

TASKS = ("forums", "forum-engines")
_SIZES = (1, 2, 4, 9)
_SEEDS = 100  # the tests and the benchmark use others
_NAMES = re.compile(rb'(?<= class=")[^"]*')

Post = dict[str, list]
"""Each field's acceptable values. A field that is left out is unknown."""


@dataclass(frozen=True)
class Thread:
    site: str
    page: Document
    posts: list[Post]


def fold_of(site: str) -> int:
    return crc32(site.encode()) % FOLDS


def reader(**options) -> PostReader:
    ontology = load_ontology("forum")
    return PostReader(ontology, ontology.classes["Post"], **options)


def pages_of(name: str) -> Iterator[tuple[str, dict, Document]]:
    """Each page of a corpus, with its site and its gold."""
    task = tool()["TASKS"][name]
    corpus, folder = SHARED / "corpora" / task.corpus, CACHE / "pages" / task.corpus
    if not folder.exists():
        tool()["unpack"](task, corpus, folder.with_suffix(".part"))
        folder.with_suffix(".part").rename(folder)
    for line in map(json.loads, (corpus / "gold.jsonl").read_bytes().splitlines()):
        (page,) = read_inputs([folder / line["page"]])
        yield line["page"].split("/")[0], line, page


def real_threads() -> Iterator[Thread]:
    """Labelled by the corpus where it says, and by the stock wrappers where one reads the page."""
    stock = reader()
    for site, line, page in (found for task in TASKS for found in pages_of(task)):
        attempt = stock.attempt(page, [])
        read = [post.values for post in stock.posts(attempt)] if attempt.is_sound else []
        shown = [name for name in FEATURES if any(values[name] is not None for values in read)]
        posts = [{n: [v[n]] if v[n] is not None else [] for n in shown} for v in read]
        gold = line.get("records", [])
        if len(gold) == len(posts):
            posts = [
                {name: [*a.get(name, ()), *b.get(name, ())] for name in a | b}
                for a, b in zip(posts, gold, strict=True)
            ]
        elif gold:
            posts = gold
        if posts:
            yield Thread(site, page, posts)


def made_up_threads() -> Iterator[Thread]:
    """Each layout in several sizes and languages. Some have classes that say nothing."""
    layouts = SimpleNamespace(**runpy.run_path(str(ROOT / "tests" / "forums" / "layouts.py")))
    languages = list(layouts.PHRASES)
    for number, layout in enumerate(layouts.LAYOUTS):
        for turn, size in enumerate(_SIZES, number):
            language = languages[turn % len(languages)]
            posts = layouts.thread(language, size, _SEEDS + turn)
            page = layouts.page_of(layout, language, posts)
            if turn % 5 == 0:
                page = replace(page, data=_NAMES.sub(_hashed, page.data))
            yield Thread(layout, page, [_shown(post, layouts.source_of(layout)) for post in posts])


def _hashed(classes: re.Match) -> bytes:
    return b" ".join(b"c%x" % crc32(name) for name in classes[0].split())


def _shown(post, source: str) -> Post:
    quote = [post.quote.name, post.quote.lines[0]] if post.quote and "p.quote" in source else []
    return {
        "body": [" ".join([*quote[1:], *post.lines]), " ".join([*quote, *post.lines])],
        "author": [post.name],
        "date": [post.date.iso, *(post.date[style] for style in ("long", "numeric", "day", "age"))],
        "author_rank": [post.rank] * ("p.rank" in source),
        "author_posts": [post.count] * ("p.count" in source),
        "link": [f"#{post.id}"],
        "position": [post.n],
    }


def labels_for(candidates: Sequence[Candidate], thread: Thread) -> list[float] | None:
    """The share of each one's values that are right; None for unknown fields and non-posts."""
    scopes, name = candidates[0].study.scopes, candidates[0].target.prop.name
    held = {scope: [p for p in thread.posts if _holds(scope, p) and name in p] for scope in scopes}
    if 2 * sum(map(bool, held.values())) <= len(scopes):
        return None
    scores = {
        hit: max(
            (_RIGHTNESS.get(name, _is_equal)(hit, v) for p in held[scope] for v in p[name]),
            default=0.0,
        )
        for candidate in candidates
        for hit in candidate.hits
        if held[scope := hit.cell.scope]
    }
    # Where no box has the text alone, the closest is right, and is trimmed afterwards.
    best = dict.fromkeys(scopes, 0.3)
    for hit, score in scores.items():
        best[hit.cell.scope] = max(best[hit.cell.scope], score)
    known = ([hit for hit in candidate.hits if hit in scores] for candidate in candidates)
    return [
        sum(scores[hit] >= best[hit.cell.scope] for hit in hits) / max(1, len(hits))
        for hits in known
    ]


@cache
def _grams(text: str) -> Counter[str]:
    """Its runs of three letters, which do not depend on where tags put spaces."""
    letters = re.sub(r"\W", "", text).lower()
    return Counter(letters[at : at + 3] for at in range(max(1, len(letters) - 2)))


def _text(scope: Scope, start: int, end: int) -> str:
    return " ".join(text.text for text in scope.layout.texts[start:end])


def _holds(scope: Scope, post: Post) -> bool:
    shown = _grams(_text(scope, scope.start, scope.end))
    bodies = map(_grams, post.get("body", ()))
    return any((body & shown).total() >= 0.9 * body.total() for body in bodies)


def _likeness(hit: Hit, body: str) -> float:
    one, other = _grams(_text(hit.cell.scope, hit.cell.start, hit.cell.end)), _grams(body)
    return 2 * (one & other).total() / (one.total() + other.total())


def _is_equal(hit: Hit, value: object) -> float:
    return float(str(hit.values[0]).casefold() == str(value).casefold())


def _is_the_date(hit: Hit, date: str) -> float:
    """It is the same moment, or is written so. A bare day is right only where there is no more."""
    cell, value = hit.cell, hit.values[0][:16]
    if date.startswith(value):
        return 1.0 if "T" in value else 0.9
    is_written = date in cell.texts[0] or date == _text(cell.scope, cell.start, cell.end)
    return float(is_written or ("T" in value and date[:10] == value[:10]))


def _is_the_link(hit: Hit, link: str) -> float:
    """Any address of the post will do, but not one that quotes or reports it."""
    target = hit.cell.texts[0]
    if link in (target, hit.values[0]):
        return 1.0
    is_other = kind_of(f"/{target}") in (PageKind.PROFILE, PageKind.ACTION) or says(
        "action", f"/{target}"
    )
    numbers = [re.findall(r"\d+", address)[-1:] for address in (link, target)]
    return float(not is_other and numbers[0] == numbers[1])


_RIGHTNESS = {"body": _likeness, "date": _is_the_date, "link": _is_the_link}
