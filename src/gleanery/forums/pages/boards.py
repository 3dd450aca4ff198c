"""What a board shows of each thread's state, so that unchanged threads need no request."""

import re
from collections import defaultdict
from collections.abc import Iterator
from hashlib import blake2s
from itertools import islice, takewhile

from selectolax.lexbor import LexborNode

from gleanery.documents import Document
from gleanery.documents.tracking import without_tracking
from gleanery.forums.knowledge import says
from gleanery.forums.pages.pagination import absolute
from gleanery.forums.pages.urls import PageKind, kind_of, thread_key
from gleanery.language.folding import fold
from gleanery.values.dates import relative_dates
from gleanery.values.reading import Context
from gleanery.wrappers.page import lineage, pieces, text_of

_COUNTER = re.compile(r"\D{0,20}\d[\d\s.,٬]*\D{0,20}")
_ROW_DEPTH = 10
_LONGEST_HEADING = 16


def stamps(document: Document) -> dict[str, str]:
    """For each thread's key, a digest of its row, less what changes when nobody writes.

    Whatever is not known to change by itself counts, so a doubt costs a request and never a post.
    """
    links: dict[str, list[LexborNode]] = defaultdict(list)
    for link in document.tree.css("a[href]"):
        url = absolute(document, link.attrs.get("href") or "")
        if url and kind_of(url) is PageKind.THREAD:
            links[thread_key(url)].append(link)
    owners: dict[LexborNode, set[str]] = defaultdict(set)
    for key, found in links.items():
        for box in (box for link in found for box in _boxes_around(link)):
            owners[box].add(key)
    columns = _view_columns(document)
    rows = {key: [_row(link, owners) for link in found] for key, found in links.items()}
    states = {key: _state(found, columns) for key, found in rows.items()}
    return {key: state for key, state in states.items() if state}


def _boxes_around(node: LexborNode) -> Iterator[LexborNode]:
    return takewhile(lambda box: box.tag != "body", islice(lineage(node), _ROW_DEPTH))


def _row(link: LexborNode, owners: dict[LexborNode, set[str]]) -> LexborNode:
    """The box with the thread's count and last post; else the largest that has no other thread."""
    boxes = [link, *(box for box in _boxes_around(link) if len(owners[box]) == 1)]
    return next((box for box in boxes if _is_whole_row(box)), boxes[-1])


def _is_whole_row(box: LexborNode) -> bool:
    targets = (link.attrs.get("href") or "" for link in box.css("a[href]"))
    return any(map(_leads_to_a_post, targets)) and _has_reply_count(box, set())


def _has_reply_count(row: LexborNode, views: set[LexborNode]) -> bool:
    return any(_counts_replies(text.strip()) for text in pieces([row], {*views, *row.css("a")}))


def _state(rows: list[LexborNode], columns: set[int]) -> str | None:
    """A digest of a thread's rows; None if they show neither a count of replies nor a last post."""
    parts, is_telling = [], False
    for row in dict.fromkeys(rows):
        views = set(_view_counters(row, columns))
        texts = [_without_ages(text) for text in pieces([row], views)]
        times = [time.attrs.get("datetime") or "" for time in row.css("[datetime]")]
        targets = [without_tracking(link.attrs.get("href") or "") for link in row.css("a[href]")]
        is_telling |= _has_reply_count(row, views) or any(map(_leads_to_a_post, targets))
        parts += ["".join("".join(texts).split()), *times, *targets]
    digest = blake2s(repr(parts).encode(errors="replace"), digest_size=8).hexdigest()
    return digest if is_telling else None


def _counts_replies(text: str) -> bool:
    return text.isdecimal() or (_COUNTER.fullmatch(text) is not None and says("replies", text))


def _leads_to_a_post(target: str) -> bool:
    return kind_of(f"/{target}") is PageKind.POST or (target[-1:].isdecimal() and "#" in target)


def _view_counters(row: LexborNode, columns: set[int]) -> Iterator[LexborNode]:
    """The elements of a row that count views, by their markup, a word in them, or their column."""
    for element in row.css("td, dd, dl, li, span, div, p, small"):
        text = text_of(element).replace("\n", " ")
        if _COUNTER.fullmatch(text):
            names = f"{element.attrs.get('class')} {element.attrs.get('title')}"
            is_under = (
                not any(map(str.isalpha, text))
                and element.tag != "span"
                and _place(element) in columns
            )
            called = f"{text} {names}"
            if (is_under or says("views", called)) and not says("replies", called):
                yield element


def _view_columns(document: Document) -> set[int]:
    """The columns that count views, numbered from the end.

    The first heading often spans several columns.
    """
    headings = document.tree.css(":is(th, td, dd, li, div):not(:has(> :is(div, table, ul)))")
    texts = ((heading, heading.text(strip=True)) for heading in headings)
    return {
        _place(heading)
        for heading, text in texts
        if len(text) < _LONGEST_HEADING and text.isalpha() and says("views", text)
        if heading.parent and says("replies", heading.parent.text(separator=" "))
    }


def _place(cell: LexborNode) -> int:
    later, node = 0, cell.next
    while node is not None:
        later, node = later + node.is_element_node, node.next
    return later


def _without_ages(text: str) -> str:
    folded = fold(text)
    ages = [age for age in relative_dates(folded, Context()) if age.precision] if folded else []
    for age in sorted(ages, key=lambda age: -age.start):
        folded = folded[: age.start] + folded[age.end :]
    return folded
