"""Learning which shapes of URL yield records, to go there first and to stay out of traps."""

import re

from gleanery.crawler.urls import path_of
from gleanery.geo.urls import ARCGIS_QUERY, OGC_ITEMS, layer_address
from gleanery.store.crawls import Entry, PatternStats, Rank

DOUBTED_AFTER = 10
DROPPED_AFTER = 100
# Where things and other pages share a shape, as in /blue-lamp and /our-story, a sitemap can list
# a whole blog before the next thing.
FRUITFUL_DROPPED_AFTER = 2000

_NAMED_FOLDERS = 2  # /en/products/; deeper ones are mostly categories and filters
_NAMED_PARAMETERS = 2  # filters combine, and each combination must not be a pattern of its own
_DEEPEST = 5
_NUMERIC = re.compile(r"[\d_.,-]+")
_PLAIN_WORD = re.compile(r"\D{1,60}")
_SCRIPT = re.compile(r"(?i)[a-z_.]{1,24}")
_NUMBERED_WORD = re.compile(r"([a-z]{1,12}[-_]?)\d[\d_-]*")
# The layers of a Web Feature Service are separate lists: one that fails says nothing of another.
_LAYER = re.compile(r"(?<![^&])typeNames?=[^&]{1,200}")


def pattern_of(url: str) -> str:
    """`/shop/bikes/road/fjord-gravel.html?size=m` has the pattern `/shop/bikes/*/*.html?size`."""
    path, _, query = path_of(url).partition("?")
    *folders, name = path.strip("/").split("/")
    parts = [folder_shape(folder, place) for place, folder in enumerate(folders[:_DEEPEST])]
    stem, dot, extension = name.partition(".")
    if not name or (query and _SCRIPT.fullmatch(name)):
        parts.append(name)
    else:
        parts.append(_shape(stem) + (dot + extension if extension.isalpha() else ""))
    if ("/items" in path and OGC_ITEMS.match(url)) or (
        "/query" in path and ARCGIS_QUERY.match(url)
    ):
        return path_of(layer_address(url)).partition("?")[0]
    if layer := _LAYER.search(query):
        return f"/{'/'.join(parts)}?{layer[0]}"
    keys = sorted({re.sub(r"\d+", "N", p.partition("=")[0][:40]) for p in query.split("&") if p})
    shown = keys[:_NAMED_PARAMETERS] + ["*"] * (len(keys) > _NAMED_PARAMETERS)
    return "/" + "/".join(parts) + ("?" + "&".join(shown) if shown else "")


def folder_shape(folder: str, place: int) -> str:
    return folder if place < _NAMED_FOLDERS and _PLAIN_WORD.fullmatch(folder) else _shape(folder)


def _shape(segment: str) -> str:
    if _NUMERIC.fullmatch(segment):
        return "N"
    numbered = _NUMBERED_WORD.fullmatch(segment)
    return f"{numbered[1]}N" if numbered else "*"


class Patterns:
    """Ranks one host's URL patterns by whether their pages have given records."""

    def __init__(self, yields: dict[str, PatternStats]) -> None:
        self._yields = yields
        self._touched: dict[str, Rank] = {}
        self._leading = {y.parent for y in yields.values() if y.fruitful and y.parent != y.pattern}

    def rank(self, pattern: str) -> Rank:
        known = self._yields.get(pattern)
        if known is None:
            return Rank.USUAL
        if known.barren >= (FRUITFUL_DROPPED_AFTER if known.fruitful else DROPPED_AFTER):
            return Rank.DROPPED
        if pattern in self._leading:  # lists go before their entries, and so look barren at first
            return Rank.FIRST
        if known.barren >= DOUBTED_AFTER:
            return Rank.LAST
        return Rank.FIRST if known.fruitful else Rank.USUAL

    def is_yielding(self, pattern: str) -> bool:
        """Whether the pattern's recent pages were each about a thing."""
        known = self._yields.get(pattern)
        return known is not None and known.fruitful and known.barren < DOUBTED_AFTER

    def note(self, entry: Entry, *, gave_records: bool) -> None:
        """Count a visit. Records also count for the patterns that led to it, even dropped ones."""
        own = self._touch(entry.pattern, entry.parent)
        if not gave_records:
            own.barren += 1
            return
        own.barren, own.fruitful = 0, own.fruitful or not entry.listed
        parent, credited = entry.parent, set()
        while parent and parent not in credited:
            credited.add(parent)
            leader = self._touch(parent, None)
            if parent != entry.pattern:
                self._leading.add(parent)
            leader.barren, parent = 0, leader.parent

    def changes(self) -> tuple[list[PatternStats], dict[str, Rank]]:
        """What was noted since the last call, and the new rank of each pattern that moved."""
        touched, self._touched = self._touched, {}
        moved = {p: self.rank(p) for p, before in touched.items() if self.rank(p) != before}
        return [self._yields[pattern] for pattern in touched], moved

    def _touch(self, pattern: str, parent: str | None) -> PatternStats:
        self._touched.setdefault(pattern, self.rank(pattern))
        known = self._yields.setdefault(pattern, PatternStats(pattern, parent))
        known.parent = known.parent or parent
        return known
