"""The search page."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from gleanery.errors import UsageError
from gleanery.ontology import Class, Ontology
from gleanery.records import Record, Value, is_filled
from gleanery.store.database import Database
from gleanery.store.identity import Naming
from gleanery.store.search import search
from gleanery.values.positions import find_place, read_coordinates
from gleanery.web import finding, maps
from gleanery.web.asking import Search, Text
from gleanery.web.rendering import go_to, render
from gleanery.web.reports import stored_classes
from gleanery.web.service import Shared
from gleanery.web.wording import plain, title_of

router = APIRouter()


class SearchForm(Search):
    """With the three fields in which a further condition is put together."""

    property: Text | None = None
    sign: Text = "="
    value: Text | None = None


@dataclass(frozen=True)
class Row:
    record: Record
    title: str
    excerpt: str


@dataclass(frozen=True)
class Table:
    cls: Class
    title: str | None
    """The property in the first column."""
    columns: list[str]
    rows: list[Row]


@router.get("/")
def search_page(
    request: Request, service: Shared, asked: Annotated[SearchForm, Query()]
) -> Response:
    given = asked.model_dump(exclude_defaults=True, exclude={"property", "sign", "value"})
    if asked.property and asked.value:
        where = [*asked.where, f"{asked.property}{asked.sign}{asked.value}"]
        return go_to("/", **given | {"where": where})
    ontology = stored_classes(service.database)
    classes = [cls for cls in ontology.concrete if asked.type in (None, cls.name)]
    form = {
        "asked": asked,
        "given": given,
        "ontology": ontology,
        "properties": list(dict.fromkeys(name for cls in classes for name in cls.properties)),
        "has_places": maps.has_places(ontology) or bool(asked.near or asked.utm),
    }
    try:
        return render(request, "search", error=None, **form, **_results(service.database, asked))
    except UsageError as error:
        return render(request, "search", 400, error=str(error), **form)


def _results(database: Database, asked: Search) -> dict[str, Value]:
    query = finding.query_of(asked)
    found = search(database, query)
    records = found.results if asked.by == "record" else []
    is_named = asked.near and not read_coordinates(asked.near)
    return {
        "found": found,
        "query": query,
        "place": find_place(asked.near) if asked.near and is_named else None,
        "tables": _tables(records, found.ontology),
        "next_offset": finding.next_offset(query, found.has_more),
        "formats": finding.formats_for(asked),
        "drawing": {
            "circle": query.near and {"centre": query.near, "radius": query.radius},
            "shapes": maps.shapes_of(records, found.ontology),
            "extents": maps.extents_of(database, found.results),
        },
    }


def _tables(records: list[Record], ontology: Ontology) -> list[Table]:
    """One for each class, the class of the best result first."""
    by_class: dict[str, list[Record]] = {}
    for record in records:
        by_class.setdefault(record["@type"], []).append(record)
    return [_table(ontology.classes[name], some, ontology) for name, some in by_class.items()]


def _table(cls: Class, records: list[Record], ontology: Ontology) -> Table:
    title = Naming(cls).title
    filled = [name for name in cls.properties if any(is_filled(r[name]) for r in records)]
    long = [name for name in filled if cls.properties[name].type == "longtext"]
    columns = [name for name in filled if name != title and name not in long]

    def excerpt(record: Record) -> str:
        """The snippet, unless a cell says the same."""
        if all(record["@snippet"] != plain(record[name]) for name in filled if name not in long):
            return str(record["@snippet"])
        return plain(record[long[0]]) if long else ""

    rows = [Row(record, title_of(record, ontology), excerpt(record)) for record in records]
    return Table(cls, title, columns, rows)
