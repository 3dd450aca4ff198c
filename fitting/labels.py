"""Which entries are which labelled records, and which candidates give their values."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from fitting.corpora import tool
from gleanery.learning.page import Scope
from gleanery.learning.study import Candidate, Study
from gleanery.learning.targets import Hit

NEARLY = 0.999
"""Right by the corpus's scoring, but not to the letter. The fit counts it for less."""
_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_SAYING = ("href", "src", "data-src", "alt", "title", "datetime", "content")


def records_of(task: str, entries: Sequence[Scope], gold: Sequence[dict]) -> dict[int, int]:
    """For each entry that is a labelled record, that record's number."""
    scoring = tool()["scoring"]
    bags = [_bag(entry, with_attributes=task != "listings") for entry in entries]
    having = defaultdict(set)
    for number, bag in enumerate(bags):
        for token in bag:
            having[token].add(number)
    links = []
    for at, record in enumerate(gold):
        scores: Counter[int] = Counter()
        for forms in record.values():
            holders = set().union(*(_holding(form, having) for form in forms[:3]))
            scores.update(dict.fromkeys(holders, 0.2 + 1 / len(holders)) if holders else {})
        if task == "listings":
            own = scoring.bag(" ".join(value for cell in record.values() for value in cell))
            shared = {n: (own & bags[n]).total() for n in scores}
            fitting = (
                n for n in scores if shared[n] >= max(0.8 * own.total(), 0.3 * bags[n].total())
            )
            scores = Counter({n: scores[n] for n in fitting})
        best = max(scores.values(), default=0)
        links += [
            (round(s, 3), n, at) for n, s in scores.most_common(8) if s >= max(0.35, best / 2)
        ]
    return dict(scoring.pair_off(links))


def _bag(entry: Scope, *, with_attributes: bool) -> Counter[str]:
    words = tool()["scoring"].words
    if entry.start == entry.end:
        return Counter(words(repr(entry.layout.page.own_data())))
    texts = [entry.layout.texts[at].text for at in entry.studied_texts]
    if not with_attributes:
        return Counter(words(entry.layout.text(entry.start, entry.end)))
    texts += [v for e in entry.studied for v in map(e.attributes.get, _SAYING) if v]
    texts += [entry.layout.text(box.start, box.end) for box in entry.headers if box.size]
    figures = re.findall(r"\d+", re.sub(r"(?<=\d)[,.'\s](?=\d{3}(?!\d))", "", " | ".join(texts)))
    figures += re.findall(r"\d+", " ".join(texts))
    return Counter([*words(" ".join(texts)), *(figure.lstrip("0") for figure in figures)])


def _holding(form: str, having: dict[str, set[int]]) -> set[int]:
    """The entries that have most of a value's words."""
    if date := _DATE.fullmatch(form):
        day, month = having[date[3].lstrip("0")], having[date[2].lstrip("0")]
        return day & month or day
    if _NUMBER.fullmatch(form):
        return having[form.lstrip("-0").partition(".")[0]]
    tokens = tool()["scoring"].words(form)
    is_link = form.startswith(("http", "/"))
    tokens = set(tokens[-3:] if is_link else tokens[:20])
    counts = Counter(number for token in tokens for number in having[token])
    return {n for n, count in counts.items() if count >= (1 if is_link else 0.8) * len(tokens)}


def judge(
    task: str, study: Study, candidates: Sequence[Candidate], records: Sequence[dict | None]
) -> tuple[np.ndarray, np.ndarray]:
    """How right each candidate is in each scope; and for each property, whether the scope has
    such a value. Both are NaN where nothing is labelled."""
    names = [target.prop.name for target in study.targets]
    wanted = np.full((len(names), len(records)), np.nan, dtype=np.float32)
    for column, record in enumerate(records):
        for row, name in enumerate(names):
            if record and name in record and task != "listings":
                wanted[row, column] = bool(record[name])
    columns = {scope: at for at, scope in enumerate(study.scopes)}
    right = np.full((len(candidates), len(records)), np.nan, dtype=np.float32)
    for row, candidate in enumerate(candidates):
        name = candidate.target.prop.name
        for hit in candidate.hits:
            column = columns[hit.cell.scope]
            if (state := wanted[names.index(name), column]) >= 0:
                right[row, column] = state and _rightness(
                    task, hit, candidate, records[column][name]
                )
    return right, wanted


def _rightness(task: str, hit: Hit, candidate: Candidate, accepted: list[str]) -> float:
    """By the corpus's own scoring."""
    scoring, prop = tool()["scoring"], candidate.target.prop
    values = hit.values
    if prop.type == "geometry":
        east, north = (
            (values[0]["coordinates"] + [0])[:2] if values[0]["type"] == "Point" else (0, 0)
        )
        return (
            abs(north - float(accepted[0].split(",")[0]))
            + abs(east - float(accepted[0].split(",")[1]))
            < 0.01
        )
    values = [str(value).lower() if isinstance(value, bool) else value for value in values]
    evidence = [{"text": read.span, "context": read.text} for read in hit.reads]
    record = {prop.name: values if prop.many else values[0], "@evidence": {prop.name: evidence}}
    if task == "swde":
        return scoring.same_node(record, prop.name, accepted)
    if task == "products" and prop.name != "price":
        return scoring.same_string(record, prop.name, accepted)
    score = float(scoring.agree(record, prop.name, accepted))
    if score and candidate.target.is_free and not prop.many:
        is_exact = "".join(scoring.words(values[0])) in {
            "".join(scoring.words(a)) for a in accepted
        }
        return 1.0 if is_exact else NEARLY if task in ("wild", "feeds", "columns") else 0.3
    return score
