"""Places: their names, postal addresses and coordinates."""

from gleanery.values.places.addresses import read_address
from gleanery.values.places.geometries import read_geometries
from gleanery.values.places.map_links import coordinates_in_link
from gleanery.values.places.positions import (
    Position,
    checked,
    find_place,
    read_coordinates,
    read_utm,
)
from gleanery.values.places.toponyms import read_place

__all__ = [
    "Position",
    "checked",
    "coordinates_in_link",
    "find_place",
    "read_address",
    "read_coordinates",
    "read_geometries",
    "read_place",
    "read_utm",
]
