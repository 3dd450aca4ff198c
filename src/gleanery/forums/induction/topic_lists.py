"""Telling a list of topics from a thread. Both have writers, dates and some text."""

from collections.abc import Sequence

from gleanery.forums.candidates import PostSignals
from gleanery.forums.knowledge import says
from gleanery.forums.pages import PageKind, kind_of, thread_key
from gleanery.learning.page import HEADING, LINK, Scope
from gleanery.learning.readings import setting_of

_COLUMNS = 6  # texts above a list that can be the headings of its columns
_TEASER = 200  # characters; a topic list may show as much of each thread under its title
_BEFORE_A_TITLE = 40  # characters
_SET_ASIDE = 0.5
_MOSTLY = 0.7
_TEMPLATE_TEXT = 3  # times on a page, as `Re: Winter tyres` and `Quote` are


def lists_topics(entries: Sequence[Scope], signs: PostSignals, *, is_thread: bool) -> bool:
    """Whether the entries are a board's topics.

    They are if each is headed by a link to a page of its own, or the list has a board's columns.
    """
    is_brief = 2 * sum(signs.prose(e.start, e.end) < _TEASER for e in entries) > len(entries)
    often = max(2, min(_TEMPLATE_TEXT, len(entries)))
    targets = {thread_key(link) for entry in entries if (link := _title_link(entry, signs, often))}
    if len(targets) > max(1, _MOSTLY * len(entries)):
        return is_brief or not is_thread
    above = signs.layout.texts[max(0, entries[0].start - _COLUMNS) : entries[0].start]
    return is_brief and any(says("last_post", t.text) and not t.parent.flags & LINK for t in above)


def announces_a_topic(entry: Scope, signs: PostSignals) -> bool:
    """Whether the entry is the only row of a board: a link to another thread, and little else."""
    is_brief = signs.prose(entry.start, entry.end) < _TEASER
    return is_brief and _title_link(entry, signs, _TEMPLATE_TEXT) is not None


def is_a_strip(entries: Sequence[Scope]) -> bool:
    """Whether the entries are set aside, as a page's strip of latest or similar topics is."""
    return entries[0].roots[0].aside >= _SET_ASIDE or setting_of(entries[0]) < 1


def _title_link(entry: Scope, signs: PostSignals, often: int) -> str | None:
    for element in entry.elements:
        target = element.attributes.get("href") if element.tag == "a" and element.size else None
        if not target or "#" in target or signs.has_date(element, element):
            continue
        text, kind = entry.layout.text(element.start, element.end), kind_of(f"/{target}")
        is_title = text.count(" ") >= (1 if element.flags & HEADING else 2)
        if kind in (PageKind.THREAD, PageKind.BOARD) or (kind is PageKind.UNKNOWN and is_title):
            is_early = signs.prose(entry.start, element.start) < _BEFORE_A_TITLE
            if is_early and signs.counts[text] < often and not signs.is_title(text):
                return target
    return None
