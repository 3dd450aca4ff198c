"""Rows gathered into flat tables, one for each class."""

import logging
import pickle
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from tempfile import SpooledTemporaryFile
from typing import IO, BinaryIO

from gleanery.export.columns import Kind, common_kind, declared_columns, flatten, kind_of
from gleanery.export.job import Job, Row
from gleanery.export.nested import members_of
from gleanery.ontology import Ontology
from gleanery.records import Value

_HELD_IN_MEMORY = 1 << 20
UNNAMED = "records"

_log = logging.getLogger(__name__)


@dataclass
class Sheet:
    name: str
    """The class of its rows."""
    columns: dict[str, Kind]
    filled: Collection[str]
    """The columns that have a value in some row."""
    length: int
    _spool: IO[bytes]

    def __iter__(self) -> Iterator[list[Value]]:
        """The cells of each row, in the order of the columns."""
        self._spool.seek(0)
        for _ in range(self.length):
            cells = pickle.load(self._spool)
            yield [cells.get(column) for column in self.columns]


@contextmanager
def gathered(
    rows: Iterable[Row], ontology: Ontology | None, *, together: bool = False, nested: bool = False
) -> Iterator[list[Sheet]]:
    """A sheet for each class that has rows, or one for all of them; there is at least one.

    With `nested`, the members of each nested list are also the rows of a further sheet.
    The last row may bring a column (`@warnings`, a feature's attribute) that the header needs, so
    rows wait in a temporary file. Properties come first, in the ontology's order, then `@` keys.
    """
    drafts: dict[str, _Draft] = {}
    try:
        for row in rows:
            name = UNNAMED if together else str(row.get("@type") or UNNAMED)
            if name not in drafts:
                drafts[name] = _Draft(ontology)
            drafts[name].add(row)
            for part, member in members_of(row, ontology) if nested else ():
                if part not in drafts:
                    drafts[part] = _Draft(ontology)
                drafts[part].add(member)
        if not drafts:
            classes = [cls.name for cls in ontology.concrete] if ontology else []
            drafts[classes[0] if len(classes) == 1 else UNNAMED] = empty = _Draft(ontology)
            empty.expect(classes)
        yield [
            Sheet(name, draft.columns(), draft.filled, draft.length, draft.spool)
            for name, draft in drafts.items()
        ]
    finally:
        for draft in drafts.values():
            draft.spool.close()


class _Draft:
    def __init__(self, ontology: Ontology | None) -> None:
        self.spool = SpooledTemporaryFile(_HELD_IN_MEMORY)  # noqa: SIM115
        self.length = 0
        self._ontology = ontology
        self._classes: set[str] = set()
        self._kinds: dict[str, Kind | None] = {}
        self.filled: set[str] = set()

    def expect(self, classes: list[str]) -> None:
        for name in classes:
            self._declare(name)
        self._kinds |= dict.fromkeys(("@type", "@source", "@url") if classes else ())

    def add(self, row: Row) -> None:
        if (name := str(row.get("@type"))) not in self._classes:
            self._declare(name)
        cells = flatten(row)
        for column, value in cells.items():
            known = self._kinds.setdefault(column)
            if value is not None:
                self._kinds[column] = common_kind(known, kind_of(value))
                self.filled.add(column)
        pickle.dump(cells, self.spool)
        self.length += 1

    def _declare(self, name: str) -> None:
        self._classes.add(name)
        if self._ontology and (cls := self._ontology.classes.get(name)):
            for column, kind in declared_columns(cls, self._ontology).items():
                self._kinds[column] = common_kind(self._kinds.get(column), kind)

    def columns(self) -> dict[str, Kind]:
        """Parts of one value stand together, and a null `price` makes no column beside them."""
        wholes = {name[:at] for name in self._kinds for at, char in enumerate(name) if char == "."}
        heads = dict.fromkeys(name.partition(".")[0] for name in self._kinds)
        order = {head: (head.startswith("@"), place) for place, head in enumerate(heads)}
        names = sorted(self._kinds, key=lambda name: order[name.partition(".")[0]])
        return {
            name: self._kinds[name] or "text"
            for name in names
            if name in self.filled or name not in wholes
        }


@contextmanager
def gathered_in_files(job: Job) -> Iterator[list[tuple[Sheet, BinaryIO]]]:
    """Each sheet with its stream, for a format that holds one table in a file.

    Records of several classes go to `NAME.Class.EXT` each, or share one table in a stream.
    """
    path = job.path
    with gathered(job.rows, job.ontology, together=path is None) as sheets:
        if path is None or len(sheets) == 1:
            yield [(sheets[0], job.open())]
            return
        parts = unique_names(re.sub(r"[^\w-]", "_", sheet.name) for sheet in sheets)
        paths = [path.with_name(f"{path.stem}.{part}{path.suffix}") for part in parts]
        yield list(zip(sheets, map(job.open, paths), strict=True))
    _log.warning("each class has a file of its own: %s", ", ".join(map(str, paths)))


def unique_names(names: Iterable[str], fits: Callable[[str], bool] = bool) -> list[str]:
    """The names, cut until each `fits`, and numbered where two would differ only by case."""
    taken: dict[str, str] = {}
    for name in names:
        for number in count(1):
            stem, suffix = name, f"_{number}" if number > 1 or not name else ""
            while not fits(stem + suffix):
                stem = stem[:-1]
            if (stem + suffix).casefold() not in taken:
                taken[(stem + suffix).casefold()] = stem + suffix
                break
    return list(taken.values())
