"""The fields in a placemark's description, which is the only place where ArcGIS writes them."""

from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from gleanery.language.folding import squeeze

_MOST_TAGS = 5000  # a table of fields has far fewer, and parsing is quadratic in their depth
_LONGEST_NAME = 64


def fields_in(description: str) -> Iterator[tuple[str, str | None]]:
    """The name and the value in each table row that has two cells."""
    if "<tr" not in description.lower() or description.count("<") > _MOST_TAGS:
        return
    for row in LexborHTMLParser(description).css("tr"):
        cells = [cell for cell in row.iter() if cell.tag in ("td", "th")]
        if len(cells) != 2 or cells[1].tag == "th" or row.css_first("table"):
            continue
        name, value = (squeeze(cell.text(separator=" ")) for cell in cells)
        if 0 < len(name := name.rstrip(": ")) <= _LONGEST_NAME:
            yield name, None if value in ("", "<Null>") else value
