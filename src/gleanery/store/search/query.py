"""What a search asks for."""

from dataclasses import dataclass

from gleanery.errors import UsageError, suggestion
from gleanery.values.places import Position, checked, find_place, read_coordinates, read_utm

_UNITS = ("record", "document")


@dataclass(frozen=True)
class Query:
    words: str | None = None
    near: Position | None = None
    radius: float = 1000
    by: str = "record"
    type: str | None = None
    where: tuple[str, ...] = ()
    limit: int = 20
    offset: int = 0
    sort: str | None = None
    """A property to order records by instead; a leading `-` puts the greatest first."""
    total: bool = False
    """Count all the matches too."""

    def __post_init__(self) -> None:
        if self.by not in _UNITS:
            raise UsageError(f"cannot search by {self.by!r}; {suggestion(self.by, _UNITS)}")
        if not self.radius >= 0:
            raise UsageError(f"the radius is {self.radius}; give it in metres, 0 or more")
        if self.limit < 1 or self.offset < 0:
            raise UsageError("the limit must be 1 or more, and the offset 0 or more")


def position_of(near: str | tuple[float, float] | None, utm: str | None = None) -> Position | None:
    """The centre of a search, from coordinates in any form or from a place's name."""
    if near and utm:
        raise UsageError("a search has one centre; give either near or utm")
    if utm:
        return read_utm(utm)
    if not near:
        return None
    if not isinstance(near, str):
        try:
            latitude, longitude = map(float, near)
        except (TypeError, ValueError):
            raise UsageError(f"near is {near!r}; give (latitude, longitude) or a name") from None
        return checked(latitude, longitude)
    if position := read_coordinates(near):
        return position
    place = find_place(near)
    return Position(place.latitude, place.longitude)
