"""Patterns for the addresses of a template's pages: matching them, and making them from samples."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from os.path import commonprefix

from gleanery.wrappers.model import Resources

MAX_PATTERNS = 8
"""More kinds of address than this are one kind with a varying part, such as a category."""

_TOKEN = re.compile(r"(?s)\\[*?\\]|.")
_ADDRESS = re.compile(r"(?s)(?:[a-zA-Z]+://(?:www\.)?([^/?#]*))?([^?#]*)(?:\?([^#]*))?")
_WORD_START = re.compile(r"(?s).*[/_=,.-]|[^\W\d]*(?=\d)")
_EXTENSION = re.compile(r"\.[a-zA-Z]{2,5}$")


class UrlFilter:
    """`Resources`, compiled. A pattern matches the whole address, in any letter case."""

    def __init__(self, resources: Resources) -> None:
        self._wanted = _compile(resources.urls)
        self._excluded = _compile(resources.exclusions)

    def matches(self, *spellings: str) -> bool:
        """Whether an address is wanted in one of its spellings, and excluded in none."""
        is_wanted = self._wanted is None or any(map(self._wanted.fullmatch, spellings))
        return is_wanted and not any(map(self.excludes, spellings))

    def excludes(self, address: str) -> bool:
        return self._excluded is not None and self._excluded.fullmatch(address) is not None


def _compile(patterns: Sequence[str]) -> re.Pattern[str] | None:
    return re.compile("|".join(map(_expression, patterns)), re.I | re.S) if patterns else None


def _expression(pattern: str) -> str:
    runs = [""]
    for token in _TOKEN.findall(pattern):
        if token == "*":
            runs.append("")
        else:
            runs[-1] += "." if token == "?" else re.escape(token[-1])
    # The first place where a middle run fits is as good as any, so nothing needs to backtrack.
    middle = "".join(f"(?>.*?{run})" for run in runs[1:-1])
    return runs[0] + (f"{middle}.*{runs[-1]}" if len(runs) > 1 else "")


def generalise(own: Iterable[str], others: Iterable[str] = ()) -> Resources:
    """Patterns that take in all of `own` and their like, with exclusions for the `others`.

    Addresses are pooled by their first folder, or by their script and a query parameter.
    The site is left open (`*/books/*`): it is checked apart, and has several spellings.
    """
    own = list(dict.fromkeys(own))
    urls = _patterns(own)
    wanted = UrlFilter(Resources(urls))
    strays = [address for address in others if wanted.matches(address) and address not in own]
    exclusions: list[str] = []
    for stray in strays if own else ():
        if UrlFilter(Resources(exclusions=tuple(exclusions))).matches(stray):
            exclusions += _exclusion(stray, own)
    return Resources(urls, tuple(exclusions[:MAX_PATTERNS]))


def _patterns(addresses: Sequence[str]) -> tuple[str, ...]:
    groups: dict[str, list[str]] = defaultdict(list)
    for address in addresses:
        path, _ = _split(address)
        folder, slash, _ = path.lstrip("/").partition("/")
        groups[folder if slash or "?" in address else ""].append(address)
    # Many folders with a page or two each are the pages' own names: `/red-bike/dp/17`.
    if len(groups) > MAX_PATTERNS or (len(groups) > 2 and 2 * len(groups) > len(addresses)):
        return (_pattern(addresses),)
    return tuple(dict.fromkeys(_pattern(group) for group in groups.values()))


def _pattern(addresses: Sequence[str]) -> str:
    paths, queries = zip(*map(_split, addresses), strict=True)
    if len(set(paths)) == 1 and all(queries):
        return f"*{_escape(paths[0])}\\?{_parameter(queries)}"
    start = commonprefix(paths)  # noqa: RUF071 (a shared start of a name is wanted too)
    if len(set(paths)) == 1:
        start = start[: start.rstrip("/").rfind("/") + 1]
    start = _stem(start)
    rests = [path[len(start) :] for path in paths]
    folders = [rest.split("/")[1:-1] for rest in rests]
    shared = [f for f in folders[0] if f.isalpha() and all(f in other for other in folders)]
    middle = f"/{shared[0]}/*" if shared and len(set(paths)) > 1 else ""
    endings = {found[0] if (found := _EXTENSION.search(rest)) else "" for rest in rests}
    ending = endings.pop() if len(endings) == 1 else ""
    tail = f"{ending}*" if ending and any(map(_is_web, addresses)) else ending
    return re.sub(r"^\*/?\*", "*", f"*{_escape(start)}*{middle}{tail}")


def _stem(start: str) -> str:
    """What addresses share, back to the end of a word, and without a year or a running number."""
    folder = re.split(r"(?<=/)\d", start)[0]
    head, slash, name = folder.rpartition("/")
    word = _WORD_START.match(re.sub(r"(?s)(?<=\d).*", "", name))
    return head + slash + (word[0] if word else "")


def _parameter(queries: Sequence[str]) -> str:
    """A parameter that all the queries have; if possible, one whose value tells them apart."""
    parsed = [
        dict(pair.partition("=")[::2] for pair in q.split("&") if "=" in pair) for q in queries
    ]
    shared = [name for name in parsed[0] if all(name in other for other in parsed)]
    if not shared:
        return "*"
    name = max(shared, key=lambda name: len({query[name] for query in parsed}))
    return f"*{_escape(name)}=*"


def _exclusion(stray: str, own: Sequence[str]) -> list[str]:
    """The widest pattern that has the stray address and none of the template's own."""
    path, query = _split(stray)
    folders = [f"*/{_escape(name)}/*" for name in path.split("/")[1:-1] if not name.isdigit()]
    pairs = [pair for pair in query.split("&") if "=" in pair]
    names = [f"*\\?*{_escape(pair.partition('=')[0])}=*" for pair in pairs]
    values = [f"*\\?*{_escape(pair)}*" for pair in pairs]
    whole = path + (f"?{query}" if query else "")
    stem = [f"*{_escape(_stem(path))}*"] if path else []
    for pattern in (*folders, *names, *stem, *values, f"*{_escape(whole)}", _escape(stray)):
        found = UrlFilter(Resources((pattern,)))
        if found.matches(stray) and not any(map(found.matches, own)):
            return [pattern]
    return []


def _split(address: str) -> tuple[str, str]:
    """The path and the query."""
    if not _is_web(address):
        return address, ""
    parts = _ADDRESS.match(address)
    assert parts is not None  # every part of the expression is optional
    return parts[2], parts[3] or ""


def _is_web(address: str) -> bool:
    return address[:8].lower().startswith(("http://", "https://"))


def _escape(text: str) -> str:
    return re.sub(r"[*?\\]", r"\\\g<0>", text)
