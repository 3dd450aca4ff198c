"""Search results laid out as tables."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from gleanery.ontology import Class, Ontology
from gleanery.records import Record, Value, is_filled
from gleanery.store.records import Naming
from gleanery.web.display.text import plain, title_of

_MOST_COLUMNS = 24
_SHOWN_ELSEWHERE = ("longtext", "geometry")  # in the excerpt, and on the map


@dataclass(frozen=True)
class Row:
    record: Record
    title: str
    excerpt: str
    cells: dict[str, Value]


@dataclass(frozen=True)
class Table:
    cls: Class
    title: str | None
    """The property in the first column."""
    columns: list[str]
    """As `sort` and `where` name them."""
    rows: list[Row]


def tables_of(records: list[Record], ontology: Ontology) -> list[Table]:
    """One for each class, the class of the best result first."""
    by_class: dict[str, list[Record]] = {}
    for record in records:
        by_class.setdefault(record["@type"], []).append(record)
    return [_table(ontology.classes[name], some, ontology) for name, some in by_class.items()]


def _table(cls: Class, records: list[Record], ontology: Ontology) -> Table:
    title = Naming(cls).title
    rows = [_row(record, cls, title_of(record, ontology)) for record in records]
    filled = Counter(name for row in rows for name in row.cells if name != title)
    order = {name: place for place, name in enumerate(cls.properties)}
    columns = sorted(filled, key=lambda name: (order.get(name, len(order)), -filled[name]))
    return Table(cls, title, columns[:_MOST_COLUMNS], rows)


def _row(record: Record, cls: Class, title: str) -> Row:
    """Its excerpt is the snippet, unless a cell says the same; then it is its long text."""
    cells = {name: value for name, value in _cells(record, cls, title) if is_filled(value)}
    excerpt = record["@snippet"]
    if excerpt in (title, *map(plain, cells.values())):
        long = (name for name, prop in cls.properties.items() if prop.type == "longtext")
        excerpt = plain(record.get(next(long, "")))
    return Row(record, title, excerpt, cells)


def _cells(record: Record, cls: Class, title: str) -> Iterator[tuple[str, Value]]:
    """A feature's attributes get a column each."""
    for name, prop in cls.properties.items():
        value = record.get(name)
        if prop.type == "text" and isinstance(value, Mapping):
            yield from ((f"{name}.{key}", part) for key, part in value.items() if part != title)
        elif prop.type not in _SHOWN_ELSEWHERE:
            yield name, value
