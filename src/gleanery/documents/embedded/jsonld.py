"""The typed nodes of a page's JSON-LD."""

import re
from collections.abc import Iterator
from functools import cached_property

from gleanery.documents.html import without_entities
from gleanery.records import Value

# A node under one of these is what the page is about, however deep the page's own node holds it.
_HOLDERS = ("@graph", "mainEntity")
# References can repeat a large node any number of times; past this many values they stay bare.
_MAX_COPIED = 200_000


class LinkedData:
    """All the JSON-LD of a page, since a node may refer to one in another script."""

    def __init__(self, values: list[Value]) -> None:
        self._values = values
        self._copied = 0

    def nodes(self, value: Value) -> Iterator[tuple[str, dict[str, Value]]]:
        """Each main node of one script's value, once for each of its types."""
        if isinstance(value, list):
            for item in value:
                yield from self.nodes(item)
        elif isinstance(value, dict):
            for name in _types(value):
                yield name, value
            for holder in _HOLDERS:
                yield from self.nodes(_listed(value.get(holder)))

    def completed(self, value: Value, *, follow: bool = True) -> Value:
        """A copy with entities read, and each reference by `@id` followed one level deep."""
        self._copied += not follow
        if isinstance(value, str):
            return without_entities(without_entities(value)) if "&" in value else value
        if isinstance(value, list):
            return [self.completed(item, follow=follow) for item in value]
        if not isinstance(value, dict):
            return value
        if follow and len(value) <= 2 and _is_reference(value) and self._copied < _MAX_COPIED:
            return self.completed(self._named.get(value["@id"], value), follow=False)
        return {key: self.completed(part, follow=follow) for key, part in value.items()}

    @cached_property
    def _named(self) -> dict[str, dict[str, Value]]:
        """For each `@id`, the node that says the most about it."""
        named: dict[str, dict[str, Value]] = {}
        waiting = list(self._values)
        for value in waiting:
            if isinstance(value, dict):
                name = value.get("@id")
                if isinstance(name, str) and len(value) > len(named.get(name, ())):
                    named[name] = value
                value = value.values()
            waiting += [part for part in value if isinstance(part, (dict, list))]
        return named


def _listed(value: Value) -> Value:
    """An object whose keys are all numbers as a list, which is how PHP writes a list with gaps."""
    is_numbered = isinstance(value, dict) and all(key.isdigit() for key in value)
    return list(value.values()) if is_numbered else value


def _is_reference(node: dict[str, Value]) -> bool:
    return isinstance(node.get("@id"), str) and node.keys() <= {"@id", "@type"}


def _types(node: dict[str, Value]) -> list[str]:
    """The node's types in one spelling: `Product` for `schema:Product` and `product`."""
    given = node.get("@type") or node.get("type")
    listed = given if isinstance(given, list) else [given]
    names = (re.split("[/:#]", name)[-1].strip() for name in listed if isinstance(name, str))
    return list(dict.fromkeys(name[0].upper() + name[1:] for name in names if name))
