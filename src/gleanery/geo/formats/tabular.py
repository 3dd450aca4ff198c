"""CSV with coordinates: in two columns, or in one as a pair, as WKT or as GeoJSON."""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from gleanery.errors import UsageError
from gleanery.geo.features import Feature, Geometry, GeometryError, add_value, numbers_in, shape
from gleanery.geo.sources import Source
from gleanery.geo.systems import WGS84, System, place, system_named
from gleanery.language.folding import fold_in_place, phrase
from gleanery.language.tables import table
from gleanery.values.places import read_coordinates

if TYPE_CHECKING:
    from _csv import Reader

_TITLE_LINES = 10  # that may stand above the header
_SAMPLE_ROWS = 20
_LONGEST_CELL = 1 << 30  # a coastline as WKT is far past the csv module's 128 kB
_AXES = ("x", "easting"), ("y", "northing")
_WKT = re.compile(
    r"(?is)(?:srid=(\d+);)?((?:multi)?(?:point|linestring|polygon|geometryc)\w*[ zm]*\(.*)"
)
_PAIR_NAME = re.compile(r"coord|location|position|point|gps|geo|lat|координат|مختصات")
_PAIR = re.compile(r"\(?-?\d{1,3}\.\d+, ?-?\d{1,3}\.\d+\)?")
_HEMISPHERE = re.compile(r"[nsew]|[сюзв]\.")


class Layout(NamedTuple):
    delimiter: str
    header: int
    """The number of rows above it."""
    columns: tuple[int, ...]
    """That of the geometry, or those of longitude and latitude."""


def layout_of(source: Source) -> Layout | None:
    """The table's delimiter, header and columns of coordinates; None if it is no such table."""
    lines = list(islice(_lines(source), _TITLE_LINES + _SAMPLE_ROWS))
    if "".join(lines).lstrip().startswith("<"):
        return None
    for delimiter in ",;\t|":
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows += _reader(iter(lines), delimiter)
        for number, header in enumerate(rows[:_TITLE_LINES]):
            below = [row for row in rows[number + 1 :] if len(row) == len(header)]
            if len(header) > 1 and below and (columns := _columns(header, below)):
                return Layout(delimiter, number, columns)
    return None


def read_table(layout: Layout, source: Source) -> Iterator[Feature]:
    rows = _reader(_lines(source), layout.delimiter)
    header = [name.strip() for name in next(islice(rows, layout.header, None))]
    names = [name or f"column {number}" for number, name in enumerate(header, 1)]
    line = rows.line_num + 1
    for row in rows:
        cells = [cell.strip() for cell in row] + [""] * (len(names) - len(row))
        if any(cells[len(names) :]) or (len(row) < len(names) and rows.line_num > line):
            source.faults.append(
                f"line {line}: {len(row)} cells under {len(names)} names; check its quotes"
            )
        elif any(cells):
            feature = Feature(f"line {line}")
            for name, cell in zip(names, cells, strict=False):
                add_value(feature.attributes, name, cell or None)
                feature.id = (cell or None) if name.lower() == "id" else feature.id
            yield place(
                feature, partial(_placed, [cells[n] for n in layout.columns], source.system)
            )
        line = rows.line_num + 1


def _reader(lines: Iterator[str], delimiter: str) -> "Reader":
    csv.field_size_limit(_LONGEST_CELL)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")


def _lines(source: Source) -> Iterator[str]:
    started: list[bytes] = []
    for chunk in source.chunks():
        *whole, last = re.split(rb"(?<=\n)|(?<=\r)(?=[^\n])", chunk)
        for line in whole:
            yield b"".join([*started, line]).decode()
            started = []
        started.append(last)
    yield b"".join(started).decode()


def _columns(header: list[str], rows: list[list[str]]) -> tuple[int, ...] | None:
    """The numbers of the columns that hold the geometry, if any do.

    A whole geometry is preferred to a point, and named degrees to `x` and `y`.
    """
    names = [phrase(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name[:100])) for name in header]
    samples = [
        next((row[n].strip() for row in rows if row[n].strip()), "") for n in range(len(names))
    ]
    for number, sample in enumerate(samples):
        if _WKT.match(sample) or (sample.startswith("{") and '"coordinates"' in sample):
            return (number,)
    degrees = [(axis, *map(phrase, table("labels")[axis])) for axis in ("longitude", "latitude")]
    for words in ((degrees[0] + ("long",), degrees[1]), _AXES):
        x, y = (_column(names, samples, some) for some in words)
        if x is not None and y is not None and x != y:
            return x, y
    pairs = (n for n, name in enumerate(names) if _PAIR_NAME.search(name))
    return next(((n,) for n in pairs if _PAIR.fullmatch(samples[n])), None)


def _column(names: list[str], samples: list[str], words: tuple[str, ...]) -> int | None:
    """The column with the plainest name that has one of the words: `lat` before `end_lat`."""
    fitting = [
        number
        for number, name in enumerate(names)
        if any(f" {word} " in f" {name} " for word in words) and len(name.split()) < 5
        if not samples[number] or any(map(str.isdigit, samples[number])) or name in words
    ]
    return min(fitting, key=lambda number: names[number] not in words, default=None)


def _placed(cells: list[str], chosen: System | None) -> list[tuple[Geometry, System]]:
    if not any(cells):
        return []
    if len(cells) == 1 and cells[0].startswith("{"):
        try:
            return [(json.loads(cells[0]), chosen or WGS84)]
        except ValueError:
            raise GeometryError("its GeoJSON is malformed") from None
    if len(cells) == 1 and (wkt := _WKT.match(cells[0])):
        return [(_from_wkt(wkt[2]), chosen or (system_named(wkt[1]) if wkt[1] else WGS84))]
    x, y = _position(cells if len(cells) == 2 else cells[0].strip("()").split(",")[::-1])
    # The columns' names fix the order of the axes, whatever form the system's name has.
    return [(shape("Point", [y, x] if chosen and chosen.is_swapped else [x, y]), chosen or WGS84)]


def _position(cells: list[str]) -> list[float]:
    if len(cells) != 2 or not all(cells):
        raise GeometryError("it does not have two coordinates")
    x, y = (fold_in_place(cell).strip().replace("٫", ".").replace("−", "-") for cell in cells)
    if "°" in x or _HEMISPHERE.search(y):
        with suppress(UsageError):
            if found := read_coordinates(f"{y} {x}"):
                return [found.longitude, found.latitude]
    return numbers_in(re.sub(r"\s", "", number).replace(",", ".") for number in (x, y))


def _from_wkt(text: str) -> Geometry:
    import shapely

    try:
        geometry: Geometry = json.loads(shapely.to_geojson(shapely.from_wkt(text)))
    except (shapely.errors.GEOSException, ValueError, NotImplementedError):
        raise GeometryError("its WKT is malformed") from None
    return geometry
