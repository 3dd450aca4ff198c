"""The records within a radius, the nearest first.

One queue holds areas, candidates known only by their boxes, and measured records, each under
the least distance that it can have. Whatever is at its head is opened, measured or returned, so
the work depends on how many results are taken and not on how many the radius holds.
"""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import Any

from gleanery.geo.distance import boxes_around, distance_to_point, distances_to, least_distance
from gleanery.geo.shapes import Box
from gleanery.store.search.candidates import Candidate, CandidateFinder
from gleanery.store.search.ranking import RankedEntry
from gleanery.values.places import Position

# Chosen with benchmarks/search.py. An area with more entries is cut in nine; words are checked
# within the database, so an area can then hold more. Rarer words are looked up before any area.
_CROWD = 100
_CROWD_WITH_WORDS = 200
_RARE = 2000
_MATCHES_FOR_AN_AREA = 200  # that can be looked up in the time it takes to open one
_SMALLEST = 1e-5  # degrees, about a metre
_AT_ONCE = 32  # shapes; measuring one takes half as long as measuring all of them

_AREA, _BOXED, _MEASURED = range(3)
_Item = tuple[float, int, float, int, Any]
"""An item of the queue: its least distance, its kind, two tie-breakers, and the area or record."""


class Nearest:
    def __init__(
        self, finder: CandidateFinder, origin: Position, radius: float, wanted: int
    ) -> None:
        """`wanted` is how many results are likely to be taken."""
        self._wanted = wanted
        self._finder = finder
        self._origin = origin
        self._radius = radius
        self._queue: list[_Item] = []
        self._seen: set[int] = set()
        self._turns = count()
        self._around: list[Box] = []
        self._opened = 0
        self._rare = _RARE

    def __iter__(self) -> Iterator[RankedEntry]:
        self._start()
        while self._queue:
            metres, kind, _, _, item = heappop(self._queue)
            if kind == _AREA:
                self._open(item)
            elif kind == _BOXED:
                self._measure([item, *self._next_boxed()])
            else:
                self._wanted -= 1
                score = round(1 / (1 + metres / max(self._radius, 1)), 4)
                yield RankedEntry(item, score, metres)

    def _start(self) -> None:
        around = boxes_around(self._origin, self._radius)
        # The entries of shapes across longitude 180 reach past it.
        self._around = around + [b._replace(west=b.west + 360, east=b.east + 360) for b in around]
        if not self._take_by_words():
            for box in self._around:
                self._push(0, _AREA, 0, next(self._turns), box)

    def _take_by_words(self) -> bool:
        """If the words are rare enough, take all their matches, and open no more areas."""
        finder = self._finder
        if not finder.required or (found := finder.few(self._rare, near=self._around)) is None:
            return False
        self._queue[:] = sorted(item for item in self._queue if item[1] != _AREA)
        self._admit(found)
        return True

    def _open(self, area: Box) -> None:
        # A word can be common and yet absent here. Once the areas have cost as much as all its
        # matches would, it counts as rare, so the search takes a small multiple of the better way.
        self._opened += 1
        if self._opened * _MATCHES_FOR_AN_AREA >= 2 * self._rare:
            self._rare *= 2
            if self._take_by_words():
                return
        crowd = _CROWD_WITH_WORDS if self._finder.required else _CROWD
        is_tiny = max(area.east - area.west, area.north - area.south) < _SMALLEST
        if is_tiny or self._finder.dialect.count_within(area, crowd) < crowd:
            self._admit(self._finder.in_box(area))
            return
        # Thirds leave the origin in the middle of one piece; halves would put it at four corners.
        for west, east in _thirds(area.west, area.east):
            for south, north in _thirds(area.south, area.north):
                piece = Box(west, south, east, north)
                self._push(least_distance(self._origin, piece), _AREA, 0, next(self._turns), piece)

    def _admit(self, candidates: Iterable[Candidate]) -> None:
        for candidate in candidates:
            if candidate.id in self._seen:
                continue
            self._seen.add(candidate.id)
            if candidate.west == candidate.east and candidate.south == candidate.north:
                metres = round(distance_to_point(self._origin, candidate.west, candidate.south), 2)
                self._push(metres, _MEASURED, metres, candidate.id, candidate)
            else:
                least = least_distance(self._origin, candidate.box)
                self._push(least, _BOXED, 0, candidate.id, candidate)

    def _next_boxed(self) -> list[Candidate]:
        """Take from the queue those that will be wanted soon, unless an area holds nearer ones."""
        queue, taken = self._queue, list[_Item]()
        while queue and queue[0][1] != _AREA and len(taken) < min(self._wanted, _AT_ONCE):
            taken.append(heappop(queue))
        for item in taken:
            if item[1] == _MEASURED:
                heappush(queue, item)
        return [item[-1] for item in taken if item[1] == _BOXED]

    def _measure(self, candidates: list[Candidate]) -> None:
        fields = self._finder.fields_of([candidate.id for candidate in candidates])
        identity_rules = self._finder.catalogue.identity_rules
        geometries = [
            list(map(fields[c.id].get, identity_rules[c.type].geometries)) for c in candidates
        ]
        distances = distances_to(self._origin, geometries)
        for candidate, distance in zip(candidates, distances, strict=True):
            if distance:
                metres = round(distance.metres, 2)
                self._push(metres, _MEASURED, distance.to_centroid, candidate.id, candidate)

    def _push(self, metres: float, kind: int, tie: float, turn: int, item: object) -> None:
        if metres <= self._radius:
            heappush(self._queue, (metres, kind, tie, turn, item))


def _thirds(low: float, high: float) -> Iterator[tuple[float, float]]:
    return pairwise((low, low + (high - low) / 3, high - (high - low) / 3, high))
