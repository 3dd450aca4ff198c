"""The cells of data: the members of a JSON or XML reply, or of an object in embedded JSON."""

from collections.abc import Iterator, Sequence

from gleanery.learning.cells.cell import Cell, Kind
from gleanery.learning.cells.declared import json_paths
from gleanery.learning.names import Lexicon, knowledge, name_words
from gleanery.learning.page import Element, Label, Scope
from gleanery.wrappers.finds import Find
from gleanery.wrappers.page import texts_at

_KEYS = 3


def member_cells(scope: Scope, block: str, lexicons: Sequence[Lexicon]) -> Iterator[Cell]:
    """A cell for each path in the scope's object that is named like a property."""
    data = scope.layout.page.blocks(block)[0].data
    for keys in json_paths(data, lexicons):
        if texts := texts_at(data, path := ".".join(keys)):
            yield Cell(scope, Kind.DATA, texts, Find(data=block, path=path), keys=keys)


def reply_cells(scope: Scope) -> Iterator[Cell]:
    """A cell for each text of a JSON or XML reply, labelled by its key."""
    for at in scope.studied_texts:
        text = scope.layout.texts[at]
        own = Find(take="own") if text.parent.size > 1 else Find()
        yield keyed_cell(scope, text.parent, at, own, scope.lineage(text.parent))


def keyed_cell(
    scope: Scope, element: Element, at: int, find: Find, boxes: Sequence[Element]
) -> Cell:
    """The cell for text node `at`, with the keys of the boxes around it."""
    keys = [key for box in boxes if (key := box.attributes.get("data-key"))][:_KEYS]
    cell = Cell(scope, Kind.TEXT, [scope.layout.texts[at].text], find, element, at, at + 1)
    cell.keys = tuple(reversed(keys))
    names = [" ".join(name_words(key.rpartition(":")[2])) for key in keys]
    if len(keys) > 1 and keys[0].lstrip("@") in knowledge().wrapping:
        cell.caption = Label(names[1], 1.0)  # `{"genre": {"name": "Drama"}}`
    if names and names[0]:
        cell.label = Label(names[0], 1.0, section=names[1] if names[1:] else None)
    return cell
