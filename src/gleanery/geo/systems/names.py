"""Coordinate systems, by any of the names that files give them."""

import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import TypeAlias

from gleanery.errors import UsageError
from gleanery.geo.features import GeometryError

Axes: TypeAlias = tuple[list[float], list[float]]

WAY_OUT = "name it with --crs, such as --crs EPSG:32639"

_REGISTERED = re.compile(
    r"urn:[\w-]+:def:crs(?:,crs)?:(\w+):(?:[\d.]*:)?(\w+)(?:,.*)?"
    r"|urn:(epsg):\w+:(\d+)|urn:opengis:[\w:]*?crs:(epsg):+(\d+)"
    r"|https?://.*?/def/crs/(\w+)/[\d.]+/(\w+)/?(?:&.*)?"
)
_SHORT = re.compile(r"(?:epsg:+|.*epsg\.xml#|.*/ref/epsg/)?(\d+)(?:\+\d+|/)?")
_WITH_HEIGHTS = re.compile(r"(?i):crs,crs:.*,|/crs-compound\?|^epsg:\d+\+\d+$")
_WRITTEN_OUT = re.compile(r"[a-z_]+:\w+|\+proj=.*|[a-z_]+\s*\[.*\]", re.DOTALL)

_WORLD = (-180, -90, 180, 90)
# Degrees beyond the area that a system is registered for. Norway maps all of itself in one UTM
# zone, to 15 degrees east of it.
_ASIDE, _ABOVE = 20, 10


@dataclass(frozen=True)
class System:
    transform: Callable[[list[float], list[float]], Axes] | None = None
    """To longitudes and latitudes in WGS84; None if the coordinates are that already, in
    either order."""
    is_swapped: bool = False
    """Latitude or northing comes first."""
    is_geographic: bool = True
    dimension: int = 2
    reach: tuple[float, float, float, float] = _WORLD
    """West, south, east and north, beyond which a position is surely misread."""


WGS84 = System()
LATITUDE_FIRST = System(is_swapped=True)


def system_named(name: str, *, east_first: bool = False) -> System:
    """The coordinate system of this name.

    `EPSG:4326` and `epsg.xml#4326` put easting first; URNs and `/def/crs/` follow the register.

    `east_first` is for formats that fix the order themselves. A name that is not known is a
    `GeometryError`.
    """
    if system := _system(name.strip(), east_first):
        return system
    raise GeometryError(f"the coordinate system {name[:80]!r} is unknown; {WAY_OUT}")


def chosen_system(name: str) -> System:
    """The system that the user names."""
    if system := _system(name.strip(), False):
        return system
    raise UsageError(f"unknown coordinate system {name!r}; give its code, such as EPSG:32639")


@lru_cache(maxsize=256)
def _system(name: str, east_first: bool) -> System | None:
    flat = _first_system(name, east_first)
    return replace(flat, dimension=3) if flat and _WITH_HEIGHTS.search(name) else flat


def _first_system(name: str, east_first: bool) -> System | None:
    """The system of this name; of a compound system, the horizontal one."""
    code, is_registered = _code(name)
    if code is None:
        return None
    east_first = east_first or not is_registered
    if code in ("EPSG:4326", "OGC:CRS84"):  # most data, and PROJ takes 0.1 s to load
        return WGS84 if east_first or code == "OGC:CRS84" else LATITUDE_FIRST
    if re.fullmatch(r"EPSG:10\d{4}", code):  # Esri's numbers, which servers pass off as EPSG's
        code = code.replace("EPSG", "ESRI")
    return _from_proj(code, east_first)


def _code(name: str) -> tuple[str | None, bool]:
    """What PROJ calls it, and whether the name's form asks for the register's axis order."""
    lower = name.lower()
    if lower.startswith("urn:adv:"):  # a height system may follow a star, and a state's variant
        lower = re.sub(r"(?<=gk\d)_\w+$", "", lower.partition("*")[0])
    lower = _aliases().get(lower, lower).lower()
    if registered := _REGISTERED.fullmatch(lower):
        code = ":".join(filter(None, registered.groups())).replace("ogc:84", "ogc:crs84")
        return _aliases().get(code, code).upper().replace("CRS84H", "CRS84h"), True
    if short := _SHORT.fullmatch(lower):
        return _aliases().get(f"epsg:{short[1]}", f"EPSG:{short[1]}"), False
    if not _WRITTEN_OUT.fullmatch(lower):  # PROJ would take the nearest name that it has
        return None, False
    return name.upper() if re.fullmatch(r"\w+:\w+", name) else name, False


def _from_proj(code: str, east_first: bool) -> System | None:
    import pyproj

    pyproj.network.set_network_enabled(False)  # type: ignore[attr-defined]
    try:
        with warnings.catch_warnings(action="ignore"):
            whole = pyproj.CRS(code)
            flat = whole.to_2d()
            if not (flat.is_geographic or flat.is_projected):
                return None
            transformer = pyproj.Transformer.from_crs(flat, "OGC:CRS84", always_xy=east_first)
    except (pyproj.exceptions.ProjError, UnicodeError):
        return None
    is_swapped = not east_first and flat.axis_info[0].direction == "north"
    dimension = min(len(whole.axis_info), 3)
    reach = _reach(*area.bounds) if (area := whole.area_of_use) else _WORLD
    return System(transformer.transform, is_swapped, flat.is_geographic, dimension, reach)


def _reach(
    west: float, south: float, east: float, north: float
) -> tuple[float, float, float, float]:
    stays_off_180 = _ASIDE - 180 <= west < east <= 180 - _ASIDE
    west, east = (west - _ASIDE, east + _ASIDE) if stays_off_180 else (-180, 180)
    return west, max(south - _ABOVE, -90), east, min(north + _ABOVE, 90)


@cache
def _aliases() -> dict[str, str]:
    import yaml

    aliases: dict[str, str] = yaml.safe_load(
        files(__package__).joinpath("data/systems.yaml").read_bytes()
    )
    return aliases
