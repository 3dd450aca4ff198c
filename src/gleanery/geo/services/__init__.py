"""The requests that list a service's layers and page through their features."""

from gleanery.geo.services import arcgis, ogcapi, wfs
from gleanery.geo.services.links import addresses_in

__all__ = ["addresses_in", "arcgis", "ogcapi", "wfs"]
