"""`gleanery search`"""

from typing import TYPE_CHECKING, Annotated

import typer

from gleanery.cli.messages import say
from gleanery.cli.options import DEFAULT_DB, Db, Format, Output, Type, is_for_people

if TYPE_CHECKING:
    from gleanery.records import Record


def search(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="WORDS", help='Words in any form, and "exact phrases".'),
    ] = None,
    near: Annotated[
        str | None,
        typer.Option(metavar="LAT,LON|PLACE", help="35.7,51.4, 35°42'N 51°24'E, or a city's name."),
    ] = None,
    utm: Annotated[
        str | None, typer.Option(metavar="POSITION", help='Such as "39N 535000 3950000".')
    ] = None,
    radius: Annotated[float, typer.Option(metavar="METRES", help="Around the place.")] = 1000,
    by: Annotated[str, typer.Option(metavar="record|document", help="What to rank.")] = "record",
    type: Type = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="CONDITION", help='Such as "price<500"; can be repeated.'),
    ] = None,
    limit: Annotated[int, typer.Option(metavar="N", help="The most results.")] = 20,
    db: Db = DEFAULT_DB,
    output: Output = None,
    format: Format = None,
) -> None:
    """Find stored records by word, by place, or by both.

    Example: gleanery search lake --near 35.7,51.4 --radius 5000
    """
    from gleanery.export import write_records, write_rows
    from gleanery.store.db import Database
    from gleanery.store.search import Query, position_of
    from gleanery.store.search import search as run_search
    from gleanery.values.places import find_place, read_coordinates

    centre = position_of(near, utm)
    if near and not read_coordinates(near):
        place = find_place(near)
        say(f"near {place.name}, {place.country} ({place.latitude},{place.longitude})")
    if not centre and radius != Query.radius:
        say("warning: --radius does nothing without --near or --utm")
    text = " ".join(words or ())
    query = Query(text, centre, radius, by, type, tuple(where or ()), limit)
    with Database(db, create=False) as database:
        database.refuse_as_output(output)
        found = run_search(database, query)
    if by == "document":
        write_rows(found.results, output=output, format=format)
    elif not output and is_for_people(format):
        write_records(map(_brief, found.results), None, format="table")
    else:
        write_records(found.results, found.ontology, output=output, format=format)
    if centre and not found.results:
        spot = f"{centre.latitude:.5f},{centre.longitude:.5f}"
        say(f"nothing found within {radius:,.0f} m of {spot}; --radius widens the circle")
    elif not found.results:
        say("nothing found")


def _brief(record: "Record") -> "Record":
    """The record for a terminal: its rank, its filled values and its source."""
    from gleanery.records import Record, is_filled, properties_of

    values = {name: value for name, value in properties_of(record).items() if is_filled(value)}
    rank = "@distance" if "@distance" in record else "@score"
    head = {name: record[name] for name in ("@type", rank) if record[name] is not None}
    if record["@snippet"] not in values.values():
        values["@snippet"] = record["@snippet"]
    if "@warnings" in record:
        values["@warnings"] = record["@warnings"]
    return Record(head | values | {"@source": record["@source"]})
