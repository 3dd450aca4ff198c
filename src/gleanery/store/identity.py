"""Which thing a record is about: the names under which the store looks for it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from gleanery.geo.layers import layer_address
from gleanery.geo.shapes import Box, box_of
from gleanery.language.folding import fold
from gleanery.ontology import Class
from gleanery.records import Record, Value, is_filled
from gleanery.store.encoding import dump
from gleanery.store.hashing import digest

ANY_SITE = ""
"""The site of a fact, which is one record whatever the number of sites."""

_NAME_TYPES = ("person", "organization", "place")
_WORDLESS = ("geometry", "url", "image")
_OWN_LINKS = ("url", "link", "permalink", "href")
_FEATURE_IDS = ("gml_id", "id", "fid", "objectid")
# Punctuation between words is spelling; `C++`, `C#` and `1.5` against `15` are not.
_SPELLING = re.compile(r"(?:[\s_\-‐–—'’\"“”«»()\[\]!?:;/]|(?<!\d)[.,]|[.,](?!\d))+")
_SITE_ROOT = re.compile(r"(?i)^https?://(?:www\.)?")
_PASSING = re.compile(
    r"(?i)(?:(?<=[?&])(?:utm_\w+|[fg]clid|fbclid|yclid|sid|(?:php|j)?sess(?:ion)?_?id)|;jsessionid)"
    r"=[^&#?]*&?"
)


class Likeness(Enum):
    """Why a stored record may be the same thing, though it was stored under another identity."""

    LINK = auto()
    TITLE = auto()
    NAMES = auto()
    """A fact about the same people, organisations and places."""
    FIRST_NAME = auto()
    """A fact whose first argument is the same."""
    FEATURE = auto()
    """A feature of the same document, with the same id, name or geometry."""


class Identity(NamedTuple):
    alias: int
    """Records with the same alias are the same stored record."""
    thing: int
    """Behind `@id`. A key gives the same one on every site."""
    likenesses: tuple[tuple[Likeness, int], ...] = ()


@dataclass(frozen=True)
class Whereabouts:
    site: str
    source: str
    url: str | None
    listed: bool


class Naming:
    """The identity rules of one class, and the parts that its properties play in the store."""

    def __init__(self, cls: Class) -> None:
        self.cls = cls
        single = {name: prop.type for name, prop in cls.properties.items() if not prop.many}
        links = [name for name, kind in single.items() if kind == "url"]
        self._link = next((name for name in _OWN_LINKS if name in links), next(iter(links), None))
        titles = [name for name, kind in single.items() if kind == "title"]
        self.title = next(
            iter(titles + [name for name in ("name", "title") if name in single]), None
        )
        kinds = {name: prop.type for name, prop in cls.properties.items()}
        self.geometries = [name for name, kind in kinds.items() if kind == "geometry"]
        self.searched = [name for name, kind in kinds.items() if kind not in _WORDLESS]
        self._names = [name for name, prop in cls.properties.items() if prop.type in _NAME_TYPES]
        dates = (
            n for n, kind in single.items() if kind == "date" and not cls.properties[n].required
        )
        self.event_date = next(dates, None) if cls.origin == "prose" else None
        # A date is left out where it can be: "2 hours ago" is another one at each reading.
        self._steady = [name for name, prop in cls.properties.items() if prop.type != "date"]

    def identify(self, records: Sequence[Record], where: Whereabouts) -> list[Identity]:
        """The identities of one page's records of this class."""
        if self.cls.origin == "prose":
            return [self._fact(record) for record in records]
        if self.cls.origin == "geodata":
            document = layer_address(where.source)
            return [self._keyed(r, where) or self._feature(r.to_dict(), document) for r in records]
        links = [self.link_of(record) for record in records]
        shared = {link for link, count in Counter(links).items() if count > 1}
        if self.cls.origin == "forum":
            return [
                self._keyed(record, where) or self._post(record, link not in shared and link, where)
                for record, link in zip(records, links, strict=True)
            ]
        titles = [self.title_of(record) for record in records]
        twins = Counter(zip(links, titles, strict=True))
        return [
            self._thing(record, where, link, title, link in shared, twins[link, title] > 1)
            for record, link, title in zip(records, links, titles, strict=True)
        ]

    def key_of(self, fields: Record | dict[str, Value]) -> str | None:
        values = [fields.get(name) for name in self.cls.key]
        return _spelled(values) if values and all(map(is_filled, values)) else None

    def link_of(self, fields: Record | dict[str, Value]) -> str | None:
        link = fields.get(self._link) if self._link else None
        return _address(link) if isinstance(link, str) else None

    def title_of(self, fields: Record | dict[str, Value]) -> str | None:
        title = fields.get(self.title) if self.title else None
        return None if title is None else _spelled(title)

    def box_of(self, fields: dict[str, Value]) -> Box | None:
        return box_of([fields.get(name) for name in self.geometries]) if self.geometries else None

    def _hash(self, *parts: object) -> int:
        return digest("\0".join(map(str, (self.cls.name, *parts))))

    def _local(self, *parts: object) -> Identity:
        alias = self._hash(*parts)
        return Identity(alias, alias)

    def _keyed(self, record: Record, where: Whereabouts) -> Identity | None:
        if (key := self.key_of(record)) is None:
            return None
        return Identity(self._hash("key", key, where.site), self._hash("key", key))

    def _thing(
        self,
        record: Record,
        where: Whereabouts,
        link: str | None,
        title: str | None,
        link_is_shared: bool,
        has_twin: bool,
    ) -> Identity:
        site, page = where.site, _address(where.url or where.source)
        if not where.listed:
            # Many saved pages can claim one address, and then only their titles tell them apart.
            link, link_is_shared = page if title else _address(where.source), False
        if keyed := self._keyed(record, where):
            identity = keyed
        elif has_twin or not (link or title):
            identity = self._local("values", site, self._values(record))
        else:
            identity = self._local("link", site, link or page, title)
        likenesses = []
        if link and not link_is_shared:
            likenesses.append((Likeness.LINK, self._hash("at", site, link)))
        if title:
            likenesses.append((Likeness.TITLE, self._hash("title", site, title)))
        return Identity(identity.alias, identity.thing, tuple(likenesses))

    def _values(self, record: Record) -> str:
        names = self._steady if precisions_of(record) else self.cls.properties
        return _spelled([record.get(name) for name in names])

    def _post(self, record: Record, link: str | bool | None, where: Whereabouts) -> Identity:
        if link:
            # A post keeps its anchor when deletions move it to an earlier page of its thread.
            anchor = str(link).partition("#")[2]
            if len(anchor) > 3 and anchor[-1].isdigit() and record.get("thread"):
                return self._local("post", where.site, _address(record["thread"]), anchor)
            return self._local("post", where.site, link)
        if record.get("thread") and record.get("position"):
            return self._local("post", where.site, _address(record["thread"]), record["position"])
        return self._local("values", where.site, self._values(record))

    def _fact(self, record: Record) -> Identity:
        # A denial is no evidence for the fact that it denies, so it is a record of its own.
        status = record.get("@status")
        if (key := self.key_of(record)) is not None:
            return self._local("fact", status, key)
        # Two reports of an event that name no day may be years apart, so their own dates count.
        is_undated = self.event_date and not record.get(self.event_date) and record.get("@date")
        told = [record["@date"][: len("2024-04-03")]] if is_undated else []
        alias = self._hash("fact", status, self._values(record), *told)
        names = [record.get(name) for name in self._names]
        if not any(map(is_filled, names)):
            return Identity(alias, alias)
        all_names = Likeness.NAMES, self._hash("names", status, _spelled(names))
        first_name = Likeness.FIRST_NAME, self._hash("first", status, _spelled(names[:1]))
        return Identity(alias, alias, (all_names, first_name)[: 1 + is_filled(names[0])])

    def _feature(self, record: dict[str, Value], document: str) -> Identity:
        values = dump([record.get(name) for name in self.cls.properties])
        alias = self._hash("feature", document, values)
        name = _id_of(record) or (self.title and record.get(self.title))
        mark = name or dump(record.get("geometry"))
        likeness = Likeness.FEATURE, self._hash("mark", document, record.get("layer"), mark)
        return Identity(alias, alias, (likeness,))


def _id_of(feature: dict[str, Value]) -> Value:
    attributes = feature.get("attributes")
    if feature.get("id") or not isinstance(attributes, dict):
        return feature.get("id")
    return next((v for name, v in attributes.items() if v and name.lower() in _FEATURE_IDS), None)


def precisions_of(record: Record) -> dict[str, float]:
    """The properties that were read as relative dates, each with the seconds in its unit."""
    return {
        name: precision
        for name, entries in record.evidence.items()
        if entries and (precision := entries[0].precision)
    }


def agree(one: Value, other: Value) -> bool:
    """Whether two values are spellings of the same."""
    return bool(one == other or _spelled(one) == _spelled(other))


def covers(period: Value, date: Value) -> bool:
    """Whether a date lies in a year, a month or a day."""
    return isinstance(period, str) and isinstance(date, str) and date.startswith(period)


def _spelled(value: Value, depth: int = 0) -> str:
    """One text for all the spellings of a value, or of a list of values."""
    if isinstance(value, str):
        return _SPELLING.sub(" ", fold(value)).strip() or value
    if isinstance(value, dict):
        return "\2".join(f"{k}={_spelled(v, 1)}" for k, v in sorted(value.items()) if is_filled(v))
    if isinstance(value, list):
        parts = [_spelled(item, depth + 1) for item in value]
        # The outer list is one value for each property; an inner one is a `many` property's.
        return "\2".join(sorted(parts)) if depth and _is_flat(value) else "\1".join(parts)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


def _is_flat(values: list[Value]) -> bool:
    """Coordinates are the only lists whose order means something."""
    return all(isinstance(value, str | dict) for value in values)


def _address(url: str) -> str:
    url = _SITE_ROOT.sub("", url)
    if "=" in url:
        url = _PASSING.sub("", url).replace("&#", "#").replace("?#", "#")
    return url.rstrip("/?&#")
