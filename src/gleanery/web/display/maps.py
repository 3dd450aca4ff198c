"""What the map is drawn from: the base map, optional tiles, and a search's results."""

import gzip
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from gleanery.errors import UsageError
from gleanery.ontology import Ontology
from gleanery.records import Record, Value
from gleanery.store.db import Database
from gleanery.store.records import IdentityRules, load_pages, page_id
from gleanery.web.display.text import title_of

BASE_MAP = Path(__file__).with_name("base_map.json.gz")
"""Made by `scripts/make_base_map.py`."""

_TILES = re.compile(r"(https?://(?:\{s\}\.)?[\w.-]+(?::\d+)?)/\S*", re.ASCII)


@dataclass(frozen=True)
class Tiles:
    url: str
    origin: str
    """As a content security policy names it."""

    @classmethod
    def at(cls, url: str) -> "Tiles":
        parts = _TILES.fullmatch(url)
        if not parts or "{z}" not in url:
            raise UsageError("give the tiles' URL like https://tiles.example/{z}/{x}/{y}.png")
        return cls(url, parts[1].replace("{s}", "*"))


def base_map() -> bytes:
    """Countries and large towns, as JSON."""
    return gzip.decompress(BASE_MAP.read_bytes())


def has_places(ontology: Ontology) -> bool:
    return any(IdentityRules(cls).geometries for cls in ontology.concrete)


def shapes_of(records: Iterable[Record], ontology: Ontology) -> list[dict[str, Value]]:
    return [
        {"geometry": geometry, "title": title_of(record, ontology), "id": record["@id"]}
        for record in records
        for name in IdentityRules(ontology.classes[record["@type"]]).geometries
        for geometry in (record[name] if isinstance(record[name], list) else [record[name]])
        if geometry
    ]


def extents_of(database: Database, results: Iterable[Record]) -> list[dict[str, Value]]:
    """The box around each document that the results come from."""
    with database.reading() as connection:
        pages = load_pages(connection, {page_id(result["@source"]) for result in results})
    return [{"title": p.source, "box": list(p.extent)} for p in pages.values() if p.extent]
