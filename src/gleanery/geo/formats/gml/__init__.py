"""GML of any application schema, and the replies of Web Feature Services."""

from gleanery.geo.formats.gml.geometry import HREF, GeometryReader, rectangle
from gleanery.geo.formats.gml.positions import Frame
from gleanery.geo.formats.gml.reader import read_gml
from gleanery.geo.formats.gml.wfs import Tally, read_refusal, read_reply, tally_of

__all__ = [
    "HREF",
    "Frame",
    "GeometryReader",
    "Tally",
    "read_gml",
    "read_refusal",
    "read_reply",
    "rectangle",
    "tally_of",
]
