"""A reader for each format of geodata: from a file's bytes to its features, in WGS84."""

from gleanery.geo.formats.gdal import (
    SHAPEFILE_CODE,
    read_geopackage,
    read_loose_shapefile,
    read_zipped_shapefile,
)
from gleanery.geo.formats.georss import read_georss
from gleanery.geo.formats.gml import HREF, Tally, read_gml, read_refusal, read_reply, tally_of
from gleanery.geo.formats.gpx import read_gpx
from gleanery.geo.formats.json import Page, id_field, page_of, read_json, read_overpass
from gleanery.geo.formats.kml import read_kml
from gleanery.geo.formats.tabular import layout_of, read_table
from gleanery.geo.formats.xml import Element, local, text_of, walk

__all__ = [
    "HREF",
    "SHAPEFILE_CODE",
    "Element",
    "Page",
    "Tally",
    "id_field",
    "layout_of",
    "local",
    "page_of",
    "read_geopackage",
    "read_georss",
    "read_gml",
    "read_gpx",
    "read_json",
    "read_kml",
    "read_loose_shapefile",
    "read_overpass",
    "read_refusal",
    "read_reply",
    "read_table",
    "read_zipped_shapefile",
    "tally_of",
    "text_of",
    "walk",
]
