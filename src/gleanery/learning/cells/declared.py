"""The cells that a reader does not see: embedded JSON, meta tags, microdata and attributes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from gleanery.documents.embedded import blocks
from gleanery.language.folding import words
from gleanery.learning.cells.cell import Cell, Kind
from gleanery.learning.names import Lexicon, knowledge
from gleanery.learning.page import Element, Label, Scope, label_before, microdata_of
from gleanery.records import Value
from gleanery.wrappers.finds import Find
from gleanery.wrappers.locate import attribute_text, css_string
from gleanery.wrappers.page import (
    ANY_KEY,
    SEPARATORS,
    as_text,
    compile_template,
    last_match,
    members,
    own_blocks,
    templates_for,
    texts_at,
)

_KEY_MATCH = 0.55
_MAX_DEPTH = 10
_MAX_NODES = 20_000  # of one block; an application's whole state can be far larger
_STANDARD_META = re.compile(r"(?i)citation_(?!ref)|dc(?:terms)?\.|prism\.|article:")
_LAZY_BACKGROUNDS = ("data-bg", "data-background", "data-background-image", "data-bgset")
_BACKGROUND = re.compile(r"background[^;]*url\(")
_IDENTIFIER = re.compile(r"\d{3}|[.\s]|^\d+$")
_IMAGE_SOURCES = (
    "data-src",
    "data-original",
    "data-lazy-src",
    "data-lazy",
    "src",
    "data-srcset",
    "srcset",
)
_VALUE_ATTRIBUTES = ("content", "datetime", "value", "href", "src")


def declared_cells(scope: Scope, lexicons: Sequence[Lexicon], *, links: bool) -> Iterator[Cell]:
    """The unseen cells whose names suggest a property; with `links`, every link and image too."""
    if scope.is_page:
        yield from _head_cells(scope, lexicons)
        yield from _json_cells(scope, lexicons)
        yield from _address_cells(scope)
    for element in scope.studied:
        if element.attributes:
            yield from _attribute_cells(scope, element, lexicons)
            if links:
                yield from _link_cells(scope, element)


def _suggests(name: str, lexicons: Sequence[Lexicon]) -> bool:
    return any(lexicon.name(name) >= _KEY_MATCH for lexicon in lexicons)


def _head_cells(scope: Scope, lexicons: Sequence[Lexicon]) -> Iterator[Cell]:
    if scope.layout.title:
        yield Cell(scope, Kind.DATA, [scope.layout.title], Find(select="title"))
    cells: dict[Find, Cell] = {}
    for meta in scope.layout.page.root.css("meta[content]"):
        attributes = meta.attributes
        naming = next((n for n in ("property", "name", "itemprop") if attributes.get(n)), "")
        name, text = attributes.get(naming) or "", as_text(attributes["content"])
        standard = _STANDARD_META.match(name)
        if text and (standard or (name and _suggests(name, lexicons))):
            if naming != "itemprop" or (meta.parent and meta.parent.tag == "head"):
                find = Find(select=f"meta[{naming}={css_string(name)}]", attribute="content")
                keys = tuple(re.split("[:.]", name.replace("citation_", "citation.")))
                cell = cells.setdefault(find, Cell(scope, Kind.DATA, [], find, keys=keys))
                cell.texts = [*cell.texts, text]  # a paper has one tag for each author
    yield from cells.values()


def _address_cells(scope: Scope) -> Iterator[Cell]:
    """Cells for the codes in the page's address, which are often the site's id for the thing."""
    url = scope.layout.document.url
    for template in templates_for(url):
        codes = last_match(compile_template(template), url)
        if codes and not _is_in_the_name(codes[0], scope):
            yield Cell(scope, Kind.DATA, codes, Find(address=template), keys=("id",))


def _is_in_the_name(code: str, scope: Scope) -> bool:
    """Whether the code is in the page's headline, and so is a model number and not an id."""
    headline = scope.layout.page.root.css_first("h1")
    return headline is not None and code.casefold() in "".join(words(headline.text()))


def _json_cells(scope: Scope, lexicons: Sequence[Lexicon]) -> Iterator[Cell]:
    seen = set()
    document, by_name = scope.layout.document, defaultdict(list)
    for block in blocks(document):
        by_name[block.name].append(block)
    for block in (own for alike in by_name.values() for own in own_blocks(alike, document)):
        owner = block.name.removeprefix("ld:") if block.name.startswith("ld:") else None
        for keys in json_paths(block.data, lexicons):
            find = Find(data=block.name, path=".".join(keys))
            if find not in seen and (texts := texts_at(block.data, find.path or "")):
                seen.add(find)
                yield Cell(scope, Kind.DATA, texts, find, keys=keys, owner=owner)


def json_paths(data: Value, lexicons: Sequence[Lexicon]) -> list[tuple[str, ...]]:
    """The paths that end in a key like a property's, or in a wrapping key under such a one."""
    found: dict[tuple[str, ...], None] = {}
    queue: list[tuple[Value, tuple[str, ...], bool]] = [(data, (), False)]
    for value, keys, wanted in queue:
        for holder in members(value):
            if not isinstance(holder, dict) or len(queue) > _MAX_NODES:
                continue
            for key, inner in holder.items():
                path = (*keys, ANY_KEY if _IDENTIFIER.search(key) else key)
                named = _suggests(key, lexicons) or (wanted and key in knowledge().wrapping)
                if named:
                    found[path] = None
                if isinstance(inner, dict | list) and len(path) < _MAX_DEPTH:
                    queue.append((inner, path, named))
    return list(found)


def _attribute_cells(scope: Scope, element: Element, lexicons: Sequence[Lexicon]) -> Iterator[Cell]:
    attributes = element.attributes

    def cell(attribute: str, keys: tuple[str, ...], owner: str | None = None) -> Cell:
        text = attribute_text(attribute, attributes[attribute] or "")
        find = Find(attribute=attribute)
        return Cell(
            scope,
            Kind.DATA,
            [text],
            find,
            element,
            element.start,
            element.end,
            keys=keys,
            owner=owner,
        )

    holder = next((name for name in _VALUE_ATTRIBUTES if attributes.get(name)), None)
    if attributes.get("itemprop") and holder and not (element.tag == "a" and element.size):
        yield cell(holder, *microdata_of(element))
    elif element.tag == "input" and holder == "value":
        name = attributes.get("name") or attributes.get("id") or ""
        if attributes.get("type") == "hidden" and _suggests(name, lexicons):
            yield cell("value", (name,))
        elif not {"readonly", "disabled"}.isdisjoint(attributes) and element.start > scope.start:
            shown = cell("value", ())  # a form that only shows its values
            shown.label = Label(scope.layout.texts[element.start - 1].text.strip(SEPARATORS), 0.9)
            yield shown
    elif holder == "datetime":
        stamp = cell("datetime", ())
        stamp.label = label_before(scope, element.start)
        yield stamp
    for name, value in attributes.items():
        if name.startswith("data-") and value and len(value) < 200 and value[0] not in "{[":
            if _suggests(name[5:], lexicons) and not _is_one_of_a_row(element, name, scope):
                yield cell(name, (name[5:],))


def _is_one_of_a_row(element: Element, name: str, scope: Scope) -> bool:
    """Whether its siblings have other values in the same attribute, as stars to click on do."""
    siblings = element.parent.children[:12] if element.parent and element not in scope.roots else ()
    return len({sibling.attributes.get(name) for sibling in siblings} - {None}) > 2


def _link_cells(scope: Scope, element: Element) -> Iterator[Cell]:
    attributes, start, end = element.attributes, element.start, element.end
    if element.tag == "a":
        target = (attributes.get("href") or "").strip()
        if target and not target.startswith(("#", "javascript:")):
            cell = Cell(scope, Kind.LINK, [target], Find(attribute="href"), element, start, end)
            cell.label = label_before(scope, start)
            cell.caption = (
                Label(scope.layout.text(start, end), 0.9) if 0 < end - start < 4 else None
            )
            yield cell
    elif _BACKGROUND.search(attributes.get("style") or ""):
        style = attribute_text("style", attributes["style"] or "")
        yield Cell(scope, Kind.IMAGE, [style], Find(attribute="style"), element, start, end)
    elif lazy := next((name for name in _LAZY_BACKGROUNDS if attributes.get(name)), None):
        source = attribute_text(lazy, attributes[lazy] or "")
        yield Cell(scope, Kind.IMAGE, [source], Find(attribute=lazy), element, start, end)
    if element.tag == "img":
        # A lazy image keeps a placeholder in `src`, and its real address in another attribute.
        for name in _IMAGE_SOURCES:
            source = attribute_text(name, attributes.get(name) or "")
            if source and not source.startswith("data:"):
                yield Cell(scope, Kind.IMAGE, [source], Find(attribute=name), element, start, end)
                return
