"""The address of a reply's next page: as it names it, by its cursor, or by counting."""

import re
from typing import NamedTuple

from gleanery.crawler.paging.addresses import (
    CURSOR,
    OFFSET,
    PAGE,
    SIZE,
    parameter,
    plain,
    with_parameter,
)
from gleanery.crawler.paging.api_page import ApiPage, EnvelopeField

_NEXT = re.compile(r"(?:odata)?next(?:page|records|results)?(?:url|uri|link|href|path)?")
_NEXT_NUMBER = re.compile(r"next(page(?:no|num|number)?|offset|start|skip)?")
_NEXT_CURSOR = re.compile(r"next\w*(?:cursor|token)(?:mark|str)?|endcursor")
_INSIDE_NEXT = re.compile(r"href|url|uri|link")
_PREVIOUS = re.compile(r"prev(?:ious)?")
_HAS_MORE = re.compile(r"has(?:more|next)\w*|more(?:results|available)?|ismore")
_IS_LAST = re.compile(r"(?:is)?last(?:page)?|done")
_PAGES = re.compile(r"(?:total|num|nb|numberof|max)?pages|pages?(?:count|total)|lastpage")
_TOTAL = re.compile(
    r"total(?:count|results?|items|records|elements|entries|hits|size|rows)?"
    r"|numfound|nbhits|numbermatched|(?:odata)?count"
)
_SHORT = re.compile("p|from")
_ADDRESS = re.compile(r"https?://|[/?]|\./|[\w./-]+\?[^=\s]+=")
_PAGE_IN_PATH = re.compile(r"(?i)(?<=/page[/-])\d{1,6}(?=/?$|/?\?|\.\w+(?:$|\?))")
_NUMBER = re.compile(r"\d{1,7}", re.ASCII)  # a longer one is a date or an id
_NOTHING = ("", "false", "null", "0", "-1")


class NextPage(NamedTuple):
    url: str
    """The address, which may be relative."""
    is_promised: bool
    """The reply says that there is more; otherwise the address is only worth a try."""
    is_counted: bool = False


def next_of(url: str, api_page: ApiPage, seen: int) -> NextPage | None:
    """The next page, or None at the end. `seen` counts the items so far, this page's included."""
    has_more = _has_more(url, api_page, seen)
    if _flag(api_page, _HAS_MORE) is False or _flag(api_page, _IS_LAST):
        return None
    if named := _named(url, api_page) or _by_cursor(url, api_page):
        return NextPage(named, has_more is not False)
    is_ended = any(member.text in _NOTHING for member in _pointers(api_page))
    is_ended |= any(member.parent == "links" for member in api_page.find(_PREVIOUS))
    if is_ended or has_more is False or not api_page.items:
        return None
    counted = _counted(url, api_page, has_more)
    return NextPage(counted, bool(has_more), is_counted=True) if counted else None


def total_of(api_page: ApiPage) -> int | None:
    """How many items the whole list has. A `count` of just this page's items says nothing."""
    totals = [int(m.text) for m in api_page.find(_TOTAL) if _NUMBER.fullmatch(m.text)]
    return max((total for total in totals if total != len(api_page.items)), default=None)


def _pointers(api_page: ApiPage) -> list[EnvelopeField]:
    return [*api_page.find(_NEXT), *api_page.find(_NEXT_CURSOR)]


def _named(url: str, api_page: ApiPage) -> str | None:
    inside = (member for member in api_page.find(_INSIDE_NEXT) if _NEXT.fullmatch(member.parent))
    for member in (*api_page.find(_NEXT), *inside):
        if _ADDRESS.match(member.text):
            return member.text
    for member in api_page.find(_NEXT_NUMBER):
        if _NUMBER.fullmatch(member.text) and member.text not in _NOTHING:
            kind = plain(member.name).removeprefix("next")
            known = None if OFFSET.fullmatch(kind) else parameter(url, PAGE)
            known = known or (None if PAGE.fullmatch(kind) else parameter(url, OFFSET))
            if known or kind or not (has_cursor := parameter(url, CURSOR)):
                return with_parameter(url, known[0] if known else kind or "page", member.text)
            return with_parameter(url, has_cursor[0], member.text)
    return None


def _by_cursor(url: str, api_page: ApiPage) -> str | None:
    known = parameter(url, CURSOR)
    # MediaWiki gives the very parameters to add.
    if given := [member for member in api_page.envelope if member.parent == "continue"]:
        for member in given:
            url = with_parameter(url, member.name, member.text)
        return url
    pointers = _pointers(api_page)
    for member in pointers or (api_page.find(CURSOR) if known or api_page.items else ()):
        if member.text not in _NOTHING and member.text != "true" and " " not in member.text:
            name = known[0] if known else _parameter_for(member.name)
            if plain(name) == "resumptiontoken":  # OAI-PMH allows only the verb beside it
                verb = parameter(url, re.compile("verb"))
                url = url.partition("?")[0] + (f"?verb={verb[1]}" if verb else "")
            return (
                None
                if known and known[1] == member.text
                else with_parameter(url, name, member.text)
            )
    is_by_id = known and plain(known[0]).endswith("after")
    is_by_id = is_by_id or EnvelopeField("", "object", "list") in api_page.envelope
    if is_by_id and not pointers and api_page.last_id and _flag(api_page, _HAS_MORE):
        return with_parameter(url, known[0] if known else "starting_after", api_page.last_id)
    return None


def _parameter_for(member: str) -> str:
    """What APIs call the parameter that takes a member's value: `pageToken` for `nextPageToken`."""
    name = member.lstrip("@_")
    usual = {"endcursor": "after", "next": "cursor", "nextpage": "page", "nexttoken": name}
    if plain(name) in usual:
        return usual[plain(name)]
    rest = re.sub(r"(?i)^next[_-]?|_str$", "", name)
    return rest[:1].lower() + rest[1:] if name[:1].islower() else rest


def _flag(api_page: ApiPage, names: re.Pattern[str]) -> bool | None:
    said = (member.text for member in api_page.find(names) if member.text in ("true", "false"))
    return {"true": True, "false": False}.get(next(said, ""))


def _stated(api_page: ApiPage, names: re.Pattern[str]) -> tuple[str, int] | None:
    found = (m for m in api_page.find(names) if _NUMBER.fullmatch(m.text))
    return next(((member.name.lstrip("@"), int(member.text)) for member in found), None)


def _asked(url: str, names: re.Pattern[str]) -> tuple[str, int] | None:
    found = parameter(url, names)
    return (found[0], int(found[1])) if found and _NUMBER.fullmatch(found[1]) else None


def _has_more(url: str, api_page: ApiPage, seen: int) -> bool | None:
    """Whether more pages follow, or None if the reply does not tell."""
    if (flag := _flag(api_page, _HAS_MORE)) is not None:
        return flag
    page, pages = _asked(url, PAGE) or _stated(api_page, PAGE), _stated(api_page, _PAGES)
    if total := total_of(api_page):
        offset = _asked(url, OFFSET)
        if seen >= total or (offset and offset[1] + len(api_page.items) > total):
            return False
        # A crawl that began at a later page has seen fewer items than there are before it.
        is_whole = page[1] <= 1 if page else not offset or offset[1] + len(api_page.items) < total
        if is_whole or seen > len(api_page.items):
            return True if not (page and pages) or page[1] < pages[1] else None
    if page and pages:  # pages count from 0 or from 1
        return True if page[1] < pages[1] - 1 else None if page[1] < pages[1] else False
    return None


def _counted(url: str, api_page: ApiPage, has_more: bool | None) -> str | None:
    count, short, size = len(api_page.items), _asked(url, _SHORT), _asked(url, SIZE)
    page = _asked(url, PAGE) or (short if short and short[0] == "p" and count > 1 else None)
    offset = _asked(url, OFFSET) or (short if short and short[0] == "from" and size else None)
    if not (page or offset):
        if in_path := _PAGE_IN_PATH.search(url):
            return f"{url[: in_path.start()]}{int(in_path[0]) + 1}{url[in_path.end() :]}"
        page, offset = _stated(api_page, PAGE), _stated(api_page, OFFSET)
        page = page and (re.sub(r"(?i)current_?page", "page", page[0]), page[1])
    if page:
        return with_parameter(url, page[0], page[1] + 1)
    if offset:
        return with_parameter(url, offset[0], offset[1] + count)
    if has_more or _stated(api_page, _PAGES) or (size and size[1] == count):
        size = size or _stated(api_page, SIZE)
        is_by_offset = size and plain(size[0]) == "limit"
        return with_parameter(url, *(("offset", count) if is_by_offset else ("page", 2)))
    return None
