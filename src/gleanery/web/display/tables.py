"""Search results laid out as a table."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from gleanery.ontology import Class, Ontology
from gleanery.records import Record, Value, is_filled
from gleanery.store.records import IdentityRules
from gleanery.store.search import number_in
from gleanery.web.display.text import number_of, plain, title_of

_MOST_COLUMNS = 24
_SHOWN_ELSEWHERE = ("longtext", "geometry")  # in the excerpt, and on the map


@dataclass(frozen=True)
class Row:
    record: Record
    cls: Class
    title: str
    excerpt: str
    cells: dict[str, Value]


@dataclass(frozen=True)
class Table:
    title: str | None
    """The property in the first column, if it is the same for all rows."""
    columns: list[str]
    """As `sort` and `where` name them."""
    numeric: set[str]
    is_mixed: bool
    """It has several classes, and then columns only for what they share, and for the order."""
    rows: list[Row]


def table_of(records: list[Record], ontology: Ontology, sort: str | None = None) -> Table:
    """One table for all classes, since parting them would undo the order of the results."""
    rows = [_row(r, ontology.classes[r["@type"]], title_of(r, ontology)) for r in records]
    classes = list(dict.fromkeys(row.cls for row in rows))
    titles = {IdentityRules(cls).title for cls in classes}
    filled = Counter(name for row in rows for name in row.cells)
    owners = Counter(name for _, name in {(row.cls, name) for row in rows for name in row.cells})
    wanted = (n for n in filled if owners[n] >= min(2, len(classes)) or sort in (n, f"-{n}"))
    order = list(dict.fromkeys(name for cls in classes for name in cls.properties))
    columns = sorted(
        wanted, key=lambda n: (order.index(n) if n in order else len(order), -filled[n])
    )
    worded = {name for row in rows for name, cell in row.cells.items() if not _is_number(cell)}
    title = titles.pop() if len(titles) == 1 else None
    return Table(title, columns[:_MOST_COLUMNS], set(columns) - worded, len(classes) > 1, rows)


def _is_number(value: Value) -> bool:
    return (number_in(value) if isinstance(value, str) else number_of(value)) is not None


def _row(record: Record, cls: Class, title: str) -> Row:
    """Its excerpt is the snippet, unless a cell says the same; then it is its long text."""
    cells = {name: value for name, value in _cells(record, cls, title) if is_filled(value)}
    excerpt = record["@snippet"]
    if excerpt in (title, *map(plain, cells.values())):
        long = (name for name, prop in cls.properties.items() if prop.type == "longtext")
        excerpt = plain(record.get(next(long, "")))
    return Row(record, cls, title, excerpt, cells)


def _cells(record: Record, cls: Class, title: str) -> Iterator[tuple[str, Value]]:
    """A feature's attributes get a column each."""
    for name, prop in cls.properties.items():
        value = record.get(name)
        if prop.type == "text" and isinstance(value, Mapping) and not number_of(value):
            yield from ((f"{name}.{key}", part) for key, part in value.items() if part != title)
        elif prop.type not in _SHOWN_ELSEWHERE and name != IdentityRules(cls).title:
            yield name, value
