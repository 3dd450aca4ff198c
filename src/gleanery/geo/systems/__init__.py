"""Coordinate systems, and moving geometries from them to WGS84."""

from gleanery.geo.systems.names import (
    LATITUDE_FIRST,
    WAY_OUT,
    WGS84,
    System,
    chosen_system,
    system_named,
)
from gleanery.geo.systems.wgs84 import move_together, place

__all__ = [
    "LATITUDE_FIRST",
    "WAY_OUT",
    "WGS84",
    "System",
    "chosen_system",
    "move_together",
    "place",
    "system_named",
]
