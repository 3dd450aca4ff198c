"""Data that a page carries for programs: JSON-LD, and JSON in other scripts."""

from dataclasses import dataclass

import orjson

from gleanery.documents.document import Document
from gleanery.records import Value


@dataclass(frozen=True, slots=True)
class Block:
    """One JSON value, with a name that is the same on every page of a template."""

    name: str
    """`ld:Product` for a JSON-LD node of that type, `#__NEXT_DATA__` for a script with that id,
    `window.state` for an assignment."""
    data: Value


def blocks(document: Document, name: str | None = None) -> list[Block]:
    """The page's blocks in page order, or only those called `name`. Bad ones are passed over."""
    found = []
    for script in document.tree.css('script[type="application/ld+json"]'):
        try:
            data = orjson.loads(script.text())
        except orjson.JSONDecodeError:
            continue
        nodes = data if isinstance(data, list) else data.get("@graph", [data])
        found += [Block(f"ld:{node.get('@type')}", node) for node in nodes]
    return [block for block in found if name in (None, block.name)]
