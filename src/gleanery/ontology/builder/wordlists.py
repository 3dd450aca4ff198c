"""Vocabularies and word classes: written in place, or kept in a file of names."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from pathlib import Path

from gleanery.ontology.files import Location, Node, decode, read_bytes
from gleanery.ontology.yaml import read_yaml


def read_vocabulary(node: Node, what: str, folder: Path | None) -> dict[str, tuple[str, ...]]:
    """Each canonical form with its other spellings. With no folder, no file may be named."""
    vocabulary: dict[str, tuple[str, ...]] = {}
    rows = _file_rows(node, what, folder) if isinstance(node.value, str) else _rows(node, what)
    for row in rows:
        if names := [name for cell in row if (name := " ".join(cell.split()))]:
            spellings = dict.fromkeys((names[0], *vocabulary.get(names[0], ()), *names[1:]))
            vocabulary[names[0]] = tuple(spellings)[1:]
    return vocabulary


def read_word_class(node: Node, what: str, folder: Path | None) -> tuple[str, ...]:
    names = read_vocabulary(node, what, folder).items()
    return tuple(dict.fromkeys(word for name, others in names for word in (name, *others)))


def _rows(node: Node, what: str) -> Iterator[Iterable[str]]:
    for item in node.items():
        if isinstance(item.value, dict):
            for name, spellings in item.value.items():
                yield name, *spellings.texts(f"the spellings of {name!r}")
        else:
            yield (item.text(f"an item of {what}"),)


def _file_rows(node: Node, what: str, folder: Path | None) -> Iterable[Iterable[str]]:
    name = node.text(what)
    if folder is None:
        node.fail(f"{what} names the file {name!r}, but no file is read here; list the words")
    path = folder / name.replace("\\", "/")
    if "\0" in name or len(name) > 255 or not path.is_file():
        node.fail(f"{what}: there is no file {str(path)!r}; for words, write a list: [{name}]")
    data = read_bytes(path, node.place)
    if path.suffix.lower() in (".yaml", ".yml", ".json"):
        return _rows(read_yaml(data, str(path)), what)
    text = re.sub(r"(?m)^# .*", "", decode(data, Location(str(path))))
    if path.suffix.lower() in (".csv", ".tsv"):
        return _table_rows(text, path)
    return (re.split(r"[\t|]", line) for line in text.split("\n"))


def _table_rows(text: str, path: Path) -> list[list[str]]:
    """The rows of a CSV or TSV file.

    Spreadsheets save with tabs, with semicolons in much of Europe, or under a `sep=` line.
    """
    if stated := re.match(r"sep=([,;|\t])$", text, re.MULTILINE):
        delimiter, text = stated[1], text[stated.end() :]
    else:
        # The one that most lines have; in a tie not the comma, which names often hold.
        bare = re.sub(r'"[^"]*"', "", text)
        signs = "\t" if path.suffix.lower() == ".tsv" else ",;\t"
        delimiter = max(reversed(signs), key=lambda s: len(re.findall(f"{s}.*", bare)))
    reader = csv.reader(StringIO(text), delimiter=delimiter, strict=True)
    try:
        return list(reader)
    except csv.Error as error:
        Location(str(path), reader.line_num).fail(f"not valid CSV: {error}")
