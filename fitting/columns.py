"""Lists with named properties, made from the numbered columns of `listings` by columns.txt."""

import re
from collections.abc import Iterator
from pathlib import Path

from gleanery.ontology import Property
from gleanery.values import Context, Conventions
from gleanery.values.recognisers import recognise

_FIELD = re.compile(r"(\w+):(\w+)=([\d/]*)")
_LEAD = re.compile(r"^\W*(?:(?:\w+ )?[Bb]y|in|to)\s+")  # a column's text may start with its label


def named_pages() -> Iterator[tuple[str, str, list[tuple[str, str, str]]]]:
    """Each page's path, its ontology as YAML, and its properties with their types and columns."""
    for line in Path(__file__).with_name("columns.txt").read_text().splitlines():
        if not line.startswith("#"):
            page, cls, *_ = line.split()
            fields = _FIELD.findall(line)
            properties = "".join(f"      {name}: {kind}\n" for name, kind, _ in fields)
            yield f"{page}.html", f"classes:\n  {cls}:\n    properties:\n{properties}", fields


def named(record: dict[str, list[str]], fields: list[tuple[str, str, str]]) -> dict[str, list[str]]:
    """The record with the accepted forms of each property that its columns tell."""
    values = {}
    for name, kind, columns in fields:
        texts = (text for at in columns.split("/") for text in record.get(f"c{at}", ()))
        if columns == "0":
            values[name] = []
        elif forms := _forms(kind, next(texts, "")):
            values[name] = forms
    return values


def _forms(kind: str, text: str) -> list[str]:
    if kind not in ("integer", "number", "money", "date"):
        return [_LEAD.sub("", text)] if text else []
    prop = Property("", "number" if kind == "money" else kind)
    return [str(found.value) for found in recognise(prop, text, Context(Conventions()))[:1]]
