"""The one way in: records of an ontology's `geodata` classes."""

import logging
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from gleanery.documents import Document
from gleanery.errors import InputError
from gleanery.garbage import uncollected
from gleanery.geo.class_reader import ClassReader
from gleanery.geo.detect import reader_for
from gleanery.geo.features import Feature
from gleanery.geo.sources import Source
from gleanery.geo.systems import chosen_system
from gleanery.ontology import Ontology
from gleanery.records import Record

_PART_FEATURES = 500
_PART_POSITIONS = 100_000  # about 13 MB
_SHOWN = 3  # of one file's faults, and of its warnings; the rest are counted

_log = logging.getLogger("gleanery")


class Part(NamedTuple):
    records: list[Record]
    faults: list[str]
    """Why some features may be missing; only in a file's last part."""
    more: bool


class GeoExtractor:
    """`crs` replaces the coordinate system that a file names, or lacks."""

    def __init__(self, ontology: Ontology, crs: str | None = None) -> None:
        self._system = chosen_system(crs) if crs else None
        self._readers = [
            ClassReader(ontology, cls) for cls in ontology.concrete if cls.origin == "geodata"
        ]

    def recognises(self, document: Document) -> bool:
        return reader_for(document) is not None

    def extract(self, document: Document) -> Iterator[Part]:
        """The file's records, in one part or more. What precedes a fault in the file is kept."""
        source = Source(document, document.open, self._system)
        features = _reported(_features(source), document.source)
        records, following = self._part(features, document)
        while following is not None:
            if records:
                yield Part(records, [], more=True)
            records, following = self._part(chain([following], features), document)
        faults = source.faults
        rest = [f"and {len(faults) - _SHOWN} more faults"] if len(faults) > _SHOWN else []
        yield Part(records, faults[:_SHOWN] + rest, more=False)

    @uncollected()
    def _part(
        self, features: Iterator[Feature], document: Document
    ) -> tuple[list[Record], Feature | None]:
        """The next part's records, and the feature that follows them."""
        records: list[Record] = []
        size = 0
        for count, feature in enumerate(features):
            if count >= _PART_FEATURES or size > _PART_POSITIONS:
                return records, feature
            size += feature.size
            for reader in self._readers_of(feature.layer):
                if (record := reader.read(feature, document)) is not None:
                    records.append(record)
        return records, None

    def _readers_of(self, layer: str | None) -> list[ClassReader]:
        """The readers of the classes that the layer is named after; if there is none, all."""
        if len(self._readers) == 1 or not layer:
            return self._readers
        return [reader for reader in self._readers if reader.is_named(layer)] or self._readers


def _features(source: Source) -> Iterator[Feature]:
    try:
        if not (read := reader_for(source.document)):
            raise InputError("is not geodata")
        yield from read(source)
    except InputError as error:
        source.faults.append(str(error))
    except OSError as error:
        source.faults.append(f"cannot be read: {error.strerror or error}")
    except RecursionError:
        source.faults.append("is nested too deeply")


def _reported(features: Iterator[Feature], source: str) -> Iterator[Feature]:
    """Each record carries its own warning; the log tells that there are some, and where."""
    shown: list[str] = []
    unshown = 0
    for feature in features:
        if feature.warning and len(shown) < _SHOWN and feature.warning not in shown:
            shown.append(feature.warning)
            _log.warning("%s: %s: %s", source, feature.place, feature.warning)
        elif feature.warning:
            unshown += 1
        yield feature
    if unshown:
        _log.warning("%s: %d more with a missing or doubtful geometry", source, unshown)
