"""Geodata in JSON: GeoJSON, TopoJSON, Esri's and Overpass's."""

from gleanery.geo.formats.json.esri import id_field
from gleanery.geo.formats.json.geojson import Page, page_of, read_json
from gleanery.geo.formats.json.overpass import read_overpass

__all__ = ["Page", "id_field", "page_of", "read_json", "read_overpass"]
