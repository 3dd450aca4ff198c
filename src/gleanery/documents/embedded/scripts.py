"""Data that a page carries for programs: JSON-LD, and JSON in other scripts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import orjson

from gleanery.bytesearch import find, holds, lowered, rfind
from gleanery.documents.document import Document
from gleanery.documents.embedded.assignments import assigned, last_word
from gleanery.documents.embedded.flight import Flight
from gleanery.documents.embedded.jsonld import LinkedData
from gleanery.documents.embedded.literals import LiteralReader, is_sound
from gleanery.documents.html import Tag, TagFinder, attributes_of, without_entities
from gleanery.records import Value

_LINKED = "ld:"
_LINKED_TYPE = "application/ld"
_UNNAMED = "#"
_STREAMED = "next:"
_OPENING = re.compile(r"""\{|\[(?!CDATA\[)(?<!CDATA\[)""")
# What says that a script holds code; an empty type does too.
_CODE_TYPES = ("javascript", "ecmascript", "module")

_find_tags = TagFinder()


@dataclass(frozen=True, slots=True)
class Block:
    """One JSON value, with a name that is the same on every page of a template."""

    name: str
    """`ld:Product` for a JSON-LD node of that type; `#__NEXT_DATA__` for a JSON script with that
    id, and `#` for one with none; `window.state` for an assignment; `dataLayer.push` for a call;
    `next:product` for what Next.js streams to a component under that name."""
    data: Value


def blocks(document: Document, name: str | None = None) -> list[Block]:
    """The page's blocks in page order, or only those called `name`. Bad ones are passed over.

    No script is run, and the page is not parsed. Several blocks can share a name. The result is
    kept with the document, so it must not be changed.
    """
    found: list[Block] | None = document.memo.get((Block, name))
    if found is None:
        placed: list[tuple[int, Block]] = []
        if name is None or name.startswith(_LINKED):
            placed += _linked_data(document, name)
        if name is None or name.startswith(_UNNAMED):
            placed += _json_scripts(document, name)
        if name is None or name.startswith(_STREAMED):
            placed += _streamed(document, name)
        if name is None or not name.startswith((_LINKED, _UNNAMED, _STREAMED)):
            placed += _assignments(document, name)
        placed.sort(key=lambda entry: entry[0])
        found = document.memo[Block, name] = [block for _, block in placed]
    return found


def _scripts(document: Document, word: str | None) -> Iterator[Tag]:
    """The scripts that have a text of their own; at least those with `word` in the tag or text."""
    markup = document.markup
    if word == _LINKED_TYPE and not holds(
        markup, word.encode()
    ):  # it may be in capitals, or escaped
        tags = _tags_around(markup, lowered(markup), b"json")
    else:
        tags = _tags_around(markup, markup, word.encode()) if word else _find_tags(markup)
    return (tag for tag in tags if tag.name == b"script" and tag.end > tag.start)


def _tags_around(markup: bytes, searched: bytes, needle: bytes) -> Iterator[Tag]:
    """The tags around each occurrence of the needle.

    The search skips to the end of the last script before it, or on to the start of the next, unless
    that may be in a comment.
    """
    position, place = 0, find(searched, needle)
    while place >= 0:
        leap = rfind(markup, b"</script>", position, place)
        opening = find(markup, b"<script", max(leap, position), place)
        if opening >= 0 and find(markup, b"<S", max(leap, position), opening) < 0:
            leap = opening
        comment = rfind(markup, b"<!--", position, max(leap, 0))
        if leap >= 0 and (comment < 0 or find(markup, b"-->", comment, leap) >= 0):
            position = leap
        for tag in _find_tags(markup, place, position):
            position = tag.end
            yield tag
        place = find(searched, needle, max(position, place + 1))


def _json_texts(
    document: Document, word: str | None, *, linked: bool
) -> Iterator[tuple[Tag, str | None]]:
    """The JSON-LD scripts, or the other JSON ones, each with its id."""
    for script in _scripts(document, word):
        if b"json" in script.attributes.lower():
            attributes = attributes_of(script)
            kind = attributes.get("type", "").lower()
            if "json" in kind and ("/ld" in kind) == linked:
                yield script, attributes.get("id")


def _linked_data(document: Document, name: str | None) -> Iterator[tuple[int, Block]]:
    scripts = [script for script, _ in _json_texts(document, _LINKED_TYPE, linked=True)]
    texts = [document.markup[script.start : script.end] for script in scripts]
    places = [script.start for script in scripts]
    values = [_json_values(text) for text in texts]
    for text in flight.linked_data() if (flight := _flight(document)) else ():
        if (value := _json_values(text)) not in values:  # most pages have it as a script too
            places.append(len(document.markup))
            texts.append(text)
            values.append(value)
    graph = LinkedData(values)
    for place, text, value in zip(places, texts, values, strict=True):
        is_complete = not (b"&" in text or b"@id" in text or b"\\u0026" in text)
        for kind, node in graph.nodes(value):
            if name in (None, _LINKED + kind):
                data = node if is_complete else graph.completed(node)
                yield place, Block(_LINKED + kind, data)


def _flight(document: Document) -> Flight | None:
    if Flight not in document.memo:
        document.memo[Flight] = (
            Flight(document.markup) if holds(document.markup, b"__next_f") else None
        )
    flight: Flight | None = document.memo[Flight]
    return flight


def _streamed(document: Document, name: str | None) -> Iterator[tuple[int, Block]]:
    for key, value in flight.props() if (flight := _flight(document)) else ():
        if name in (None, _STREAMED + key):
            yield len(document.markup), Block(_STREAMED + key, value)


def _json_scripts(document: Document, name: str | None) -> Iterator[tuple[int, Block]]:
    for script, identifier in _json_texts(document, name and name[1:], linked=False):
        found = _UNNAMED + (identifier or "")
        if name in (None, found):
            for value in _json_values(document.markup[script.start : script.end]):
                yield script.start, Block(found, value)


def _assignments(document: Document, name: str | None) -> Iterator[tuple[int, Block]]:
    word = last_word(name or "")
    for script in _scripts(document, word):
        if document.markup.find(word.encode(), script.start, script.end) < 0:
            continue
        kind = attributes_of(script).get("type", "").lower()
        if not kind or any(code in kind for code in _CODE_TYPES):
            for found, value in assigned(document.markup[script.start : script.end].decode(), name):
                yield script.start, Block(found, value)


def _json_values(source: bytes) -> list[Value]:
    """The objects and lists of a script that should hold one, and nothing around it."""
    try:
        value = orjson.loads(source)
    except orjson.JSONDecodeError:
        return list(_salvaged(source.decode()))
    return [value] if value and isinstance(value, dict | list) and is_sound(value) else []


def _salvaged(text: str) -> Iterator[Value]:
    if '"' not in text:  # a template escaped the whole of it
        text = without_entities(text)
    reader = LiteralReader(text, pasted=True)
    while opening := _OPENING.search(text, reader.position):
        value = reader.read(opening.start())
        if value is None:
            return  # the parts of a broken value must not pass for whole ones
        if value:
            yield value
