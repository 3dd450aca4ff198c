"""Values laid out for people: as text, tables, charts, threads and maps."""

from gleanery.web.display.charts import charts_of
from gleanery.web.display.comparison import compared_table
from gleanery.web.display.maps import Tiles, base_map, extents_of, has_places, shapes_of
from gleanery.web.display.tables import table_of
from gleanery.web.display.text import (
    direction,
    distance,
    is_web_address,
    lines,
    moment,
    page_name,
    passages,
    plain,
    readable_url,
    title_of,
    titled,
)

__all__ = [
    "Tiles",
    "base_map",
    "charts_of",
    "compared_table",
    "direction",
    "distance",
    "extents_of",
    "has_places",
    "is_web_address",
    "lines",
    "moment",
    "page_name",
    "passages",
    "plain",
    "readable_url",
    "shapes_of",
    "table_of",
    "title_of",
    "titled",
]
