"""Which thing a record is about: the names under which the store looks for it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import Any, NamedTuple

from gleanery.geo.shapes import Box, box_of
from gleanery.geo.urls import layer_address
from gleanery.ontology import Class
from gleanery.records import Record, Value, is_filled
from gleanery.store.db import digest, dump
from gleanery.store.records.equality import address_of, spelled

ANY_SITE = ""
"""The site under which facts are stored, since a fact is one record for all sites."""

_NAME_TYPES = ("person", "organization", "place")
_WORDLESS = ("geometry", "url", "image")
_OWN_LINKS = ("url", "link", "permalink", "href")
_FEATURE_IDS = ("gml_id", "id", "fid", "objectid")


class MatchBy(Enum):
    """Why a stored record may be the same thing, though it was stored under another identity."""

    LINK = auto()
    KEY = auto()
    TITLE = auto()
    NAMES = auto()
    """A fact about the same people, organisations and places."""
    FIRST_NAME = auto()
    """A fact whose first argument is the same."""
    FEATURE = auto()
    """A feature of the same document, with the same id, name or geometry; a post in its place."""


class Identity(NamedTuple):
    """The hashes under which a record is looked up and stored."""

    alias: int
    """Records with the same alias are the same stored record."""
    thing: int
    """The hash behind a new record's `@id`. `ingest.keys` changes it if its key calls for that."""
    weak_aliases: tuple[tuple[MatchBy, int], ...] = ()


@dataclass(frozen=True)
class PageContext:
    """The page that records were read from, and whether they are entries of a list."""

    site: str
    source: str
    url: str | None
    listed: bool


class _Entry(NamedTuple):
    """What tells a record from the others of its page."""

    key: str | None
    link: str | None
    title: str | None
    bare_link: str | None
    """The link without the parameters that only say where the entry stands."""
    is_link_shared: bool


class IdentityRules:
    """The identity rules of one class, and the parts that its properties play in the store."""

    def __init__(self, cls: Class) -> None:
        self.cls = cls
        single = {name: prop.type for name, prop in cls.properties.items() if not prop.many}
        links = [name for name, kind in single.items() if kind == "url"]
        self.is_templated = cls.origin not in ("prose", "geodata", "forum")
        self.link = next((name for name in _OWN_LINKS if name in links), next(iter(links), None))
        titles = [name for name, kind in single.items() if kind == "title"]
        self.title = next(
            iter(titles + [name for name in ("name", "title") if name in single]), None
        )
        kinds = {name: prop.type for name, prop in cls.properties.items()}
        self.geometries = [name for name, kind in kinds.items() if kind == "geometry"]
        self.searched = [name for name, kind in kinds.items() if kind not in _WORDLESS]
        # A key with the title in it only says what a thing is called, as `[brand, name]` does.
        self._codes = [self.title not in key for key in cls.keys]
        self._required = [name for name, prop in cls.properties.items() if prop.required]
        self._names = [name for name, prop in cls.properties.items() if prop.type in _NAME_TYPES]
        dates = (
            n for n, kind in single.items() if kind == "date" and not cls.properties[n].required
        )
        self.event_date = next(dates, None) if cls.origin == "prose" else None
        # A date is left out where it can be: "2 hours ago" is another one at each reading.
        self._steady = [name for name, prop in cls.properties.items() if prop.type != "date"]

    def identify(self, records: Sequence[Record], where: PageContext) -> list[Identity]:
        """The identities of one page's records of this class."""
        if self.cls.origin == "prose":
            return [self._fact(record) for record in records]
        if self.cls.origin == "geodata":
            document = layer_address(where.source)
            return self._by_key(
                records, [self._feature(r.to_dict(), document) for r in records], where
            )
        links = [self.link_of(record) for record in records]
        shared = {link for link, count in Counter(links).items() if count > 1}
        if self.cls.origin == "forum":
            posts = [
                self._post(record, link not in shared and link, where)
                for record, link in zip(records, links, strict=True)
            ]
            return self._by_key(records, posts, where)
        titles = [self.title_of(record) for record in records]
        keys = [self.key_of(record) for record in records]
        marks = Counter([*zip(keys, links, strict=True), *zip(keys, links, titles, strict=True)])
        return [
            self._thing(record, where, _Entry(key, link, title, bare, link in shared), marks)
            for record, key, link, title, bare in zip(
                records, keys, links, titles, _without_ranks(links), strict=True
            )
        ]

    def keys_of(self, fields: Record | dict[str, Value]) -> list[str | None]:
        """Each of the class's alternative keys as one text; None where a value is missing."""
        values = ([fields.get(name) for name in key] for key in self.cls.keys)
        return [spelled(parts) if all(map(is_filled, parts)) else None for parts in values]

    def key_of(self, fields: Record | dict[str, Value]) -> str | None:
        """The first of the class's keys for which the record has all values."""
        return next(filter(None, self.keys_of(fields)), None) if self.cls.keys else None

    def keys_agree(self, one: dict[str, Value], other: dict[str, Value]) -> bool | None:
        """True if a key agrees and no earlier one differs; None if they have no key in common."""
        pairs = zip(self.keys_of(one), self.keys_of(other), strict=True)
        return next((mine == theirs for mine, theirs in pairs if mine and theirs), None)

    def shares_code(self, olds: Iterable[dict[str, Value]], new: dict[str, Value]) -> bool:
        """Whether a key agrees that is more than a name, such as an article number."""
        codes = [
            key if is_code else None
            for key, is_code in zip(self.keys_of(new), self._codes, strict=True)
        ]
        return any(
            code and code == key
            for old in olds
            for code, key in zip(codes, self.keys_of(old), strict=True)
        )

    def key_hash(self, key: str, site: str | None = None) -> int:
        """The hash of a key within a site, or with no `site` on all sites."""
        return self._hash("key", key) if site is None else self._hash("key", key, site)

    def link_of(self, fields: Record | dict[str, Value]) -> str | None:
        link = fields.get(self.link) if self.link else None
        return address_of(link) if isinstance(link, str) else None

    def title_of(self, fields: Record | dict[str, Value]) -> str | None:
        title = fields.get(self.title) if self.title else None
        return None if title is None else spelled(title)

    def is_whole(self, fields: dict[str, Value]) -> bool:
        return all(is_filled(fields.get(name)) for name in self._required)

    def box_of(self, fields: dict[str, Value]) -> Box | None:
        return box_of([fields.get(name) for name in self.geometries]) if self.geometries else None

    def _hash(self, *parts: object) -> int:
        return digest("\0".join(map(str, (self.cls.name, *parts))))

    def _local(self, *parts: object) -> Identity:
        alias = self._hash(*parts)
        return Identity(alias, alias)

    def _by_key(
        self, records: Sequence[Record], keyless: list[Identity], where: PageContext
    ) -> list[Identity]:
        """The identities of posts or features: by key, unless the page has that key twice."""
        if not self.cls.keys:
            return keyless
        keys = [self.key_of(record) for record in records]
        counts = Counter(keys)
        identities = []
        for key, plain in zip(keys, keyless, strict=True):
            if key is None or counts[key] > 1:
                identities.append(plain)
            else:
                weak_aliases = (MatchBy.FEATURE, plain.alias), *plain.weak_aliases
                alias = self.key_hash(key, where.site)
                identities.append(Identity(alias, self.key_hash(key), weak_aliases))
        return identities

    def _thing(
        self, record: Record, where: PageContext, entry: _Entry, marks: Counter[Any]
    ) -> Identity:
        """The identity of a record from a template.

        `marks` counts the page's records by key and link, and by key, link and title.
        """
        site, page = where.site, address_of(where.url or where.source)
        key, link, title = entry.key, entry.link, entry.title
        links = [] if entry.is_link_shared else [link, entry.bare_link]
        if not where.listed:
            # Many saved pages can claim one address, and then only their titles tell them apart.
            link = page if title else address_of(where.source)
            links = [link, address_of(where.source) if "://" in where.source else None]
        has_twin = marks[key, entry.link, title] > 1
        if key is not None:
            part = self._values(record) if has_twin else title if marks[key, entry.link] > 1 else ""
            alias, thing = self._hash("keyed", site, key, link or page, part), self.key_hash(key)
        elif has_twin or not (link or title):
            alias = thing = self._hash("values", site, self._values(record))
        else:
            alias = thing = self._hash("link", site, link or page, title)
        keys = self.keys_of(record) if key else ()
        weak_aliases = [
            *((MatchBy.LINK, self._hash("at", site, at)) for at in dict.fromkeys(links) if at),
            *((MatchBy.KEY, self.key_hash(each, site)) for each in keys if each),
        ]
        if title:
            weak_aliases.append((MatchBy.TITLE, self._hash("title", site, title)))
        return Identity(alias, thing, tuple(weak_aliases))

    def _values(self, record: Record) -> str:
        names = self._steady if precisions_of(record) else self.cls.properties
        return spelled([record.get(name) for name in names])

    def _post(self, record: Record, link: str | bool | None, where: PageContext) -> Identity:
        if link:
            # A post keeps its anchor when deletions move it to an earlier page of its thread.
            anchor = str(link).partition("#")[2]
            if len(anchor) > 3 and anchor[-1].isdigit() and record.get("thread"):
                return self._local("post", where.site, address_of(record["thread"]), anchor)
            return self._local("post", where.site, link)
        if record.get("thread") and record.get("position"):
            return self._local("post", where.site, address_of(record["thread"]), record["position"])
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
        all_names = MatchBy.NAMES, self._hash("names", status, spelled(names))
        first_name = MatchBy.FIRST_NAME, self._hash("first", status, spelled(names[:1]))
        return Identity(alias, alias, (all_names, first_name)[: 1 + is_filled(names[0])])

    def _feature(self, record: dict[str, Value], document: str) -> Identity:
        values = dump([record.get(name) for name in self.cls.properties])
        alias = self._hash("feature", document, values)
        name = _id_of(record) or (self.title and record.get(self.title))
        mark = name or dump(record.get("geometry"))
        weak_alias = MatchBy.FEATURE, self._hash("mark", document, record.get("layer"), mark)
        return Identity(alias, alias, (weak_alias,))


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


def _without_ranks(links: Sequence[str | None]) -> list[str | None]:
    """A list's links, without the parameters that count its entries or are the same in all.

    They are left as they are if that would make two links equal, since `?id=1`, `?id=2` count too.
    """
    known = [link for link in links if link]
    if len(known) < 2 or not all("?" in link for link in known):
        return list(links)
    queries = {link: link.partition("?")[2].partition("#")[0].split("&") for link in known}
    values = [dict(part.partition("=")[::2] for part in queries[link]) for link in known]
    idle = {name for name in values[0] if _is_rank([given.get(name, "") for given in values])}
    bare = {
        link: "?".join(
            [link.partition("?")[0], *(p for p in query if p.partition("=")[0] not in idle)]
        )
        for link, query in queries.items()
    }
    if len(set(bare.values())) < len(known):
        return list(links)
    return [link and bare[link] for link in links]


def _is_rank(values: list[str]) -> bool:
    if len(set(values)) == 1:
        return True
    numbers = [int(value) for value in values if value.isdecimal() and len(value) < 7]
    # An advert that is left out makes a step of two.
    return len(numbers) == len(values) and all(0 < b - a <= 2 for a, b in pairwise(numbers))
