"""Countries, some regions, and cities of 15,000 people or more, by their names.

The data is from GeoNames (geonames.org, CC BY 4.0) and the Unicode CLDR, and is built by
`scripts/make_gazetteer.py`.
"""

import gzip
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from gleanery.language.folding import phrase
from gleanery.language.tables import DATA

FILE = DATA / "places.txt.gz"


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    """In English, or as the place itself writes it in Latin letters."""
    kind: str
    """`country`, `region` or `city`."""
    country: str
    """The ISO 3166 code."""
    latitude: float
    """Of a city's centre, a country's capital or a region's chief city."""
    longitude: float
    population: int


def find_places(name: str) -> list[Place]:
    """The places of this name in English, Russian or Persian, the likeliest first."""
    key = f"{phrase(name)}\t"
    line = _first_from(key)
    numbers = line[len(key) :].split() if line.startswith(key) else []
    return [_place(_tables()[0][int(number)]) for number in numbers]


def opens_a_name(words: str) -> bool:
    """Whether some longer name starts with these words, as `New York` does with `New`."""
    key = f"{phrase(words)} "
    return _first_from(key).startswith(key)


def all_names(kind: str) -> Iterator[tuple[str, Place]]:
    """Every folded name of a place of this kind, with the likeliest such place."""
    rows, index = _tables()
    places = {str(number): _place(row) for number, row in enumerate(rows) if f"\t{kind}\t" in row}
    for line in index:
        name, _, numbers = line.partition("\t")
        for number in numbers.split():
            if number in places:
                yield name, places[number]
                break


def _first_from(key: str) -> str:
    index = _tables()[1]
    position = bisect_left(index, key)
    return index[position] if position < len(index) else ""


def _place(row: str) -> Place:
    name, kind, country, latitude, longitude, population = row.split("\t")
    return Place(name, kind, country, float(latitude), float(longitude), int(population))


@cache
def _tables() -> tuple[list[str], list[str]]:
    """The places' rows, and the sorted names with their rows' numbers. Neither is parsed yet."""
    _credit, places, index = gzip.decompress(FILE.read_bytes()).decode().split("\n\n")
    return places.split("\n"), index.split("\n")
