"""The parts of an address that say which page of a list it is."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import product
from math import prod
from urllib.parse import parse_qsl, quote, unquote

from gleanery.errors import UsageError

MAX_RANGE = 10_000

# These match a name in its `plain` form.
PAGE = re.compile(r"(?:current)?page(?:d|no|nr|num|number|index)?|pg|pagina|seite")
OFFSET = re.compile(r"(?:page|result)?offset|skip|start(?:index|at|row|record)?")
SIZE = re.compile(r"(?:page)?(?:limit|size)|(?:items|hits|results)?perpage|maxresults|rows|top")
CURSOR = re.compile(
    r"\w*cursor(?:mark)?|(?:next)?(?:page|pagination|paging|continuation|resumption|skip)token"
    r"|nexttoken|continuation|\w*continue|(?:page|starting|search)?after|scrollid|pageinfo"
)

_PAGE_NUMBER = re.compile(
    r"(?i)[?&;](?:page|paged|pg|pagenum|page_?n(?:o|umber)|pagen_\d+|start|offset"
    r"|skip|start_?index|page_?index|page%5B(?:number|offset)%5D)=\d+(?=$|[&;])"
    r"|[/_-]page[/_-]?\d+(?:\.html?)?(?=/?$|/?\?)"
)
_RANGE = re.compile(r"\{(\d{1,12})\.\.(\d{1,12})(?:\.\.(\d{1,12}))?\}")


def plain(name: str) -> str:
    """The name in lower case without separators: `pagesize` for `pageSize` and `page[size]`."""
    return re.sub(r"[\W_]", "", name.rpartition(":")[2]).lower()


def parameter(url: str, names: re.Pattern[str]) -> tuple[str, str] | None:
    """The name and value of the first parameter that has one of these names."""
    pairs = parse_qsl(url.partition("?")[2], keep_blank_values=True)
    return next((pair for pair in pairs if names.fullmatch(plain(pair[0]))), None)


def with_parameter(url: str, name: str, value: object) -> str:
    """The address with the parameter set, in the place that it has."""
    path, _, query = url.partition("?")
    pairs = query.split("&") if query else []
    place = next((n for n, p in enumerate(pairs) if unquote(p.partition("=")[0]) == name), None)
    pair = f"{quote(name, safe='$')}={quote(str(value), safe='')}"
    pairs = [*pairs, pair] if place is None else [*pairs[:place], pair, *pairs[place + 1 :]]
    return f"{path}?{'&'.join(pairs)}"


def has_cursor(url: str) -> bool:
    """Whether the address names a place in a list by a token, which a later round cannot reuse."""
    return "?" in url and parameter(url, CURSOR) is not None


def unpaged(url: str) -> str:
    """What the pages of one list have in common: their address without the page number."""
    path, *parameters = re.split("[?&]", _PAGE_NUMBER.sub("", url))
    return "&".join([re.sub(r"/(?:index\.\w+)?$|\.html?$", "", path), *parameters])


def listed_by_hand(start: Collection[str]) -> set[str]:
    """The `unpaged` address of each list of which the start URLs name several pages.

    Those are then all the pages that are wanted. A range cannot be looked for instead, because a
    shell expands `{1..20}` before gleanery sees it.
    """
    counts = Counter(map(unpaged, start))
    return {unpaged(url) for url in start if _PAGE_NUMBER.search(url) and counts[unpaged(url)] > 1}


def expanded(url: str) -> list[str]:
    """The URLs that `{1..20}`, `{01..12}` and `{0..100..25}` stand for, as in a shell."""
    ranges = list(_RANGE.finditer(url))
    numbers = list(map(_numbers, ranges))
    if (count := prod(map(len, numbers))) > MAX_RANGE:
        raise UsageError(
            f"{' and '.join(found[0] for found in ranges)} would make {count:,} start URLs, and "
            f"the limit is {MAX_RANGE:,}; with no range, a list is paged to its end"
        )
    widths = [max(len(end) if end[0] == "0" else 0 for end in r.group(1, 2)) for r in ranges]
    *heads, tail = _RANGE.split(url)[::4]
    return [
        "".join(f"{head}{n:0{width}}" for head, n, width in zip(heads, chosen, widths, strict=True))
        + tail
        for chosen in product(*numbers)
    ]


def _numbers(written: re.Match[str]) -> range:
    first, last, step = int(written[1]), int(written[2]), int(written[3] or 1) or 1
    return range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
