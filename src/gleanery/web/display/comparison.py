"""A comparison of sites laid out as a table."""

from collections.abc import Sequence
from dataclasses import dataclass

from gleanery.records import Record, Value, is_filled, properties_of
from gleanery.web.display.text import number_of, plain


@dataclass(frozen=True)
class ComparedRow:
    id: str
    title: str
    cells: dict[str, Value]
    warnings: dict[str, str]
    lowest: set[str]
    """The sites whose number is below another's in the same currency, and above none."""


@dataclass(frozen=True)
class ComparedTable:
    sites: list[str]
    rows: list[ComparedRow]
    is_numeric: bool


def compared_table(rows: Sequence[Record], sites: Sequence[str]) -> ComparedTable:
    """`rows` have a column for some of the `sites`; their other columns name the thing."""
    laid_out = [_row(row, sites) for row in rows]
    shown = [site for site in sites if any(site in row.cells for row in laid_out)]
    values = (value for row in laid_out for value in row.cells.values() if is_filled(value))
    return ComparedTable(shown, laid_out, all(map(number_of, values)))


def _row(row: Record, sites: Sequence[str]) -> ComparedRow:
    # A site that is called like a property has its column under its name and a slash.
    columns = {c: site for site in sites if (c := f"{site}/" if f"{site}/" in row else site) in row}
    cells = {site: row[column] for column, site in columns.items()}
    names = (plain(value) for name, value in properties_of(row).items() if name not in columns)
    warnings = {columns[column]: text for column, text in row.get("@warnings", {}).items()}
    numbers = {site: found for site, value in cells.items() if (found := number_of(value))}
    lowest = set()
    for site, (number, currency) in numbers.items():
        others = [other for other, its in numbers.values() if its == currency]
        if number == min(others) < max(others):
            lowest.add(site)
    title = " · ".join(filter(None, names)) or row["@id"]
    return ComparedRow(row["@id"], title, cells, warnings, lowest)
