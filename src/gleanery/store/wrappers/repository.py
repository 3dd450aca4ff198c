"""Wrappers kept in the database, with every revision."""

import time
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from sqlalchemy import Select, bindparam, func, select, text, update

from gleanery.lifecycle.repository import Repository
from gleanery.lifecycle.sites import ENTRIES
from gleanery.ontology import Ontology
from gleanery.records import Value, properties_of
from gleanery.store.crawl_tables import frontier
from gleanery.store.db import Database, load, put, storable
from gleanery.store.records import page_id
from gleanery.store.tables import SAVED, among, example_pages, pages, records, sightings, wrappers
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.wdml import read_wdml, write_wdml


class DatabaseRepository(Repository):
    """The wrappers of one ontology. It opens transactions, so it cannot be used inside one."""

    def __init__(self, database: Database, ontology: Ontology) -> None:
        self._database = database
        self._ontology = ontology

    def load(self, site: str) -> list[Wrapper]:
        """The newest revision of each of the site's wrappers for this ontology's classes."""
        query = (
            select(wrappers.c.id, wrappers.c.wdml)
            .where(wrappers.c.site == storable(site))
            .where(wrappers.c.ontology == storable(self._ontology.name))
            .order_by(wrappers.c.revision, wrappers.c.at)
        )
        newest = dict(self._database.read(lambda connection: connection.execute(query).all()))
        return [
            wrapper
            for id, wdml in newest.items()
            for wrapper in read_wdml(wdml.encode(), f"{self._database.name}: wrapper {id}")
        ]

    def revisions(self, site: str) -> Mapping[str, int]:
        query = (
            select(wrappers.c.id, func.max(wrappers.c.revision))
            .where(wrappers.c.site == storable(site))
            .where(wrappers.c.ontology == storable(self._ontology.name))
            .group_by(wrappers.c.id)
        )
        with self._database.reading() as connection:
            return dict(connection.execute(query).all())

    def save(self, wrapper: Wrapper, reason: str, *, is_filed: bool = False) -> None:
        if wrapper.taught and all(
            w.taught != wrapper.taught for w in self.load(wrapper.site or "")
        ):
            self.outdate(wrapper.site or "")
        names = map(storable, (wrapper.site or "", self._ontology.name, wrapper.id))
        row = (
            *names,
            wrapper.revision,
            write_wdml([wrapper]).decode(),
            storable(reason),
            time.time(),
            is_filed,
        )
        self._database.write(lambda connection: put(connection, wrappers, [row]))

    def outdate(self, site: str) -> None:
        """Have the next round read the site's pages again, even those that have not changed."""
        own = frontier.c.host == storable(site), frontier.c.reading.is_not(None)
        self._database.write(lambda c: c.execute(update(frontier).where(*own).values(reading=0)))

    @property
    def sites(self) -> list[str]:
        query = select(wrappers.c.site).where(wrappers.c.ontology == storable(self._ontology.name))
        query = query.distinct().order_by(wrappers.c.site)
        return list(self._database.read(lambda connection: connection.scalars(query).all()))

    def load_copy(self, key: str) -> bytes | None:
        query = select(example_pages.c.content).where(example_pages.c.key == storable(key))
        found: bytes | None = self._database.read(lambda connection: connection.scalar(query))
        return found

    def save_copy(self, key: str, packed: bytes) -> None:
        self._database.write(lambda c: put(c, example_pages, [(storable(key), packed)]))

    def recall_entries(self, page: str) -> list[Mapping[str, Value]]:
        """Some entries that the list last gave, without what other pages added to them."""
        (fetched, saved), names = self._listing, {"id": page_id(page), "url": storable(page)}
        found = self._database.read(
            lambda c: c.scalars(fetched, names).all() or c.scalars(saved, names).all()
        )
        return [properties_of(load(data)) for data in found]

    @cached_property
    def _listing(self) -> tuple[Select[Any], Select[Any]]:
        """The queries for a fetched list and for a saved one, cached as they are slow to build."""
        entries = (
            select(func.coalesce(sightings.c.data, records.c.data))
            .select_from(pages.join(sightings).join(records, sightings.c.record == records.c.id))
            .where(sightings.c.listed, among(records.c.type, self._templated()))
            .order_by(sightings.c.record)
            .limit(ENTRIES)
        )
        fetched = entries.where(pages.c.id == bindparam("id"))
        return fetched, entries.where(pages.c.url == bindparam("url"), text(SAVED))

    def recall(self, page: str) -> Mapping[str, Value] | None:
        """The values last stored for the thing that the page with this URL or path is about."""
        (fetched, saved), names = self._recalling, {"id": page_id(page), "url": storable(page)}
        found = self._database.read(
            lambda c: c.execute(fetched, names).all() or c.execute(saved, names).all()
        )
        # Saved pages can all claim their site's home page as their address.
        return properties_of(load(found[0].data)) if len(found) == 1 else None

    @cached_property
    def _recalling(self) -> tuple[Select[Any, Any], Select[Any, Any]]:
        """The queries for a fetched page and for a saved one, cached as they are slow to build."""
        subjects = (
            select(records.c.id, records.c.data)
            .select_from(pages.join(sightings).join(records, sightings.c.record == records.c.id))
            .where(~sightings.c.listed, among(records.c.type, self._templated()))
            .distinct()
            .limit(2)
        )
        fetched = subjects.where(pages.c.id == bindparam("id"))
        return fetched, subjects.where(pages.c.url == bindparam("url"), text(SAVED))

    def _templated(self) -> list[str]:
        return [cls.name for cls in self._ontology.concrete if cls.origin != "prose"]
