"""The tables in `data/`. Each row is `key = entry, entry, ...`; an indented line continues it.

They are not YAML because some are read on every run, and PyYAML takes a hundred times as long.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from gleanery.language.folding import fold_in_place

DATA = Path(__file__).with_name("data")


@cache
def table(name: str) -> Mapping[str, tuple[str, ...]]:
    """The rows of `data/NAME.txt`, as written."""
    rows: dict[str, tuple[str, ...]] = {}
    key = ""
    for number, line in enumerate((DATA / f"{name}.txt").read_text("utf-8").splitlines(), 1):
        if not line or line[0] == "#":
            continue
        if line[0] != " ":
            key, equals, line = line.partition(" =")
            if not equals or key in rows:
                raise ValueError(f"{name}.txt:{number}: expected a new key and ' = '")
        entries = filter(None, map(str.strip, line.split(",")))
        rows[key] = (*rows.get(key, ()), *entries)
    return rows


@cache
def keys_by_entry(name: str) -> Mapping[str, str]:
    """Each entry of a table, folded in place, with the key of the first row that has it."""
    rows = reversed(list(table(name).items()))
    return {fold_in_place(entry): key for key, entries in rows for entry in entries}


@cache
def row(name: str, key: str) -> frozenset[str]:
    """The entries of one row, folded in place."""
    return frozenset(map(fold_in_place, table(name)[key]))


def any_of(entries: Iterable[str]) -> str:
    """A regular expression for the longest of the entries.

    It branches letter by letter, as `re` would otherwise try each entry in turn.
    """
    tails: dict[str, list[str]] = {}
    for entry in sorted(entries):
        tails.setdefault(entry[:1], []).append(entry[1:])
    may_end = tails.pop("", None) is not None
    branches = [
        re.escape(first + rest[0]) if len(rest) == 1 else re.escape(first) + any_of(rest)
        for first, rest in tails.items()
    ]
    return f"(?:{'|'.join(branches)}){'?' if may_end else ''}"
