"""What a board shows of each thread's state, so that unchanged threads need no request."""

import re
from collections import defaultdict
from collections.abc import Iterator
from hashlib import blake2s

from selectolax.lexbor import LexborNode

from gleanery.documents import Document
from gleanery.forums.addresses import Kind, kind_of, thread_key, without_session
from gleanery.forums.knowledge import says
from gleanery.forums.paging import absolute
from gleanery.language.folding import fold
from gleanery.values.reading import Context
from gleanery.values.relative_dates import relative_dates
from gleanery.wrappers.text import pieces, text_of

_COUNTER = re.compile(r"\D{0,20}\d[\d\s.,٬]*\D{0,20}")
_ROW_DEPTH = 8


def stamps(document: Document) -> dict[str, str]:
    """For each thread's key, a digest of its row, less what changes when nobody writes.

    Whatever is not known to change by itself counts, so a doubt costs a request and never a post.
    """
    links: dict[str, list[LexborNode]] = defaultdict(list)
    for link in document.tree.css("a[href]"):
        url = absolute(document, link.attrs.get("href") or "")
        if url and kind_of(url) is Kind.THREAD:
            links[thread_key(url)].append(link)
    owners: dict[LexborNode, set[str]] = defaultdict(set)
    for key, found in links.items():
        for box in (box for link in found for box in _lineage(link)):
            owners[box].add(key)
    states = {key: _state([_row(link, owners) for link in found]) for key, found in links.items()}
    return {key: state for key, state in states.items() if state}


def _lineage(node: LexborNode | None) -> Iterator[LexborNode]:
    for _ in range(_ROW_DEPTH):
        if node is None or node.tag in ("body", "tbody"):
            return
        yield node
        node = node.parent


def _row(link: LexborNode, owners: dict[LexborNode, set[str]]) -> LexborNode:
    """The largest box that is about this thread alone."""
    return [link, *(box for box in _lineage(link) if len(owners[box]) == 1)][-1]


def _state(rows: list[LexborNode]) -> str | None:
    """None if the rows show neither a count of replies nor anything of the last post."""
    parts, is_telling = [], False
    for row in dict.fromkeys(rows):
        views = set(_view_counters(row))
        texts = [_without_ages(text) for text in pieces([row], views)]
        times = [time.attrs.get("datetime") or "" for time in row.css("[datetime]")]
        targets = [without_session(link.attrs.get("href") or "") for link in row.css("a[href]")]
        unlinked = (text.strip() for text in pieces([row], {*views, *row.css("a")}))
        is_telling |= any(map(_counts_replies, unlinked)) or any(map(_leads_to_a_post, targets))
        parts += ["".join("".join(texts).split()), *times, *targets]
    digest = blake2s(repr(parts).encode(errors="replace"), digest_size=8).hexdigest()
    return digest if is_telling else None


def _counts_replies(text: str) -> bool:
    return text.isdecimal() or (_COUNTER.fullmatch(text) is not None and says("replies", text))


def _leads_to_a_post(target: str) -> bool:
    return kind_of(f"/{target}") is Kind.POST or (target[-1:].isdecimal() and "#" in target)


def _view_counters(row: LexborNode) -> Iterator[LexborNode]:
    """Those that are called so by their markup, by a word in them, or by their column."""
    for element in row.css("td, dd, dl, li, span, div, p, small"):
        text = text_of(element).replace("\n", " ")
        if _COUNTER.fullmatch(text):
            names = f"{element.attrs.get('class')} {element.attrs.get('title')}"
            called = f"{text} {names} {_column_heading(element)}"
            if says("views", called) and not says("replies", called):
                yield element


def _column_heading(cell: LexborNode) -> str:
    row = cell.parent
    table = row.parent.parent if cell.tag == "td" and row and row.parent else None
    header = table.css_first("tr:has(> th)") if table else None
    if header is None or row is None:
        return ""
    # Counted from the end, as the first heading often spans several columns.
    pairs = zip(reversed(list(row.iter())), reversed(list(header.iter())), strict=False)
    return next((text_of(heading) for own, heading in pairs if own == cell), "")


def _without_ages(text: str) -> str:
    folded = fold(text)
    ages = [age for age in relative_dates(folded, Context()) if age.precision] if folded else []
    for age in sorted(ages, key=lambda age: -age.start):
        folded = folded[: age.start] + folded[age.end :]
    return folded
