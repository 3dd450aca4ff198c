"""GML 2, 3.1 and 3.2 of any application schema, WFS replies and CityGML among them."""

import re
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from gleanery.geo.features import Feature
from gleanery.geo.formats.gml.feature import FeatureReader
from gleanery.geo.formats.gml.feed import Feed
from gleanery.geo.formats.gml.members import members
from gleanery.geo.formats.gml.survey import Survey
from gleanery.geo.formats.xml import xml_chunks
from gleanery.geo.sources import Source

_VERSION = re.compile(r"(?i)[?&;]version=(\d\.\d)")
_ROOT_BYTES = 4096


def read_gml(source: Source) -> Iterator[Feature]:
    """The file's features in order, in memory that does not grow with the file."""
    version, feed = _wfs_version(source), Feed(xml_chunks(source))
    with closing(Survey(source)) as survey:
        for element, frame in members(feed):
            read = partial(FeatureReader, element, frame, survey, source.system, version)
            feature = read().placed()
            feed.note(element, frame, read, feature)
            yield feature
            yield from feed.alike()


def _wfs_version(source: Source) -> str | None:
    """The version of the service that sent the file, by its address or by that of its schema."""
    head = source.document.peek(_ROOT_BYTES).decode(errors="replace")
    found = _VERSION.search(source.document.address or "") or _VERSION.search(head)
    return found[1] if found else None
