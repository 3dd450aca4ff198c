"""XML from anywhere, parsed without expanding an entity or fetching anything."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import Any, Literal

from lxml import etree

from gleanery.errors import GleaneryError

_SAFE: dict[str, Any] = {
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "remove_pis": True,
}
# Exporters forget to declare `xsi:` or `gx:`, and ArcGIS puts a map's name, spaces and all, in its
# namespace. The parser reads on, and objects at the end.
_HARMLESS = ("NS_ERR_UNDEFINED_NAMESPACE", "WAR_NS_URI")


def parse_xml(
    content: bytes | str,
    source: str,
    error: type[GleaneryError],
    *,
    comments: bool = False,
    abbreviations: bool = False,
) -> etree._Element:
    """The root element. Bytes are read in the encoding that they declare.

    XML that is malformed or declares entities raises `error`, as `source:line: cause`.
    `abbreviations` admits entities that only shorten an IRI in attributes, as Protégé's do.
    """
    encoding = None
    if isinstance(content, str):
        content, encoding = content.removeprefix("\ufeff").encode(errors="replace"), "utf-8"
    options = {"encoding": encoding, "remove_comments": not comments, **_SAFE}
    parser = etree.XMLParser(**options)
    try:
        root: etree._Element = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as fault:
        # libxml2 objects to a namespace with letters beyond ASCII, which RDF allows.
        logged = list(parser.error_log.filter_from_errors())
        graver = [(e.line, e.message) for e in logged if e.type_name != "WAR_NS_URI"]
        if graver or not logged:
            line, message = graver[0] if graver else (fault.lineno, fault.msg)
            raise error(f"{source}:{line or 1}: {_cause(message)}") from fault
        root = etree.fromstring(content, etree.XMLParser(recover=True, **options))
    if name := _declared_entity(root, abbreviations):
        raise error(f"{source}:1: {_entity_refusal(name)}")
    return root


def iterate_xml(
    chunks: Iterable[bytes],
    error: type[GleaneryError],
    *,
    events: tuple[Literal["start", "end"], ...] = ("end",),
    tags: Collection[str] | None = None,
    encoding: str | None = None,
) -> Iterator[tuple[str, etree._Element]]:
    """Events of a stream of any size; the caller clears the elements that it has used.

    The events before a fault are all yielded, and then `error` is raised, as `line N: cause`.
    `encoding` overrides the declared one.
    """
    # Not `iterparse`, which drops the events of the chunk that holds a fault.
    parser = etree.XMLPullParser(
        events,
        tag=tuple(tags) if tags else None,
        encoding=encoding,
        remove_comments=True,
        huge_tree=True,  # one coastline's coordinates can pass libxml2's 10 MB for a text
        **_SAFE,
    )
    is_checked = False
    for chunk in chain(chunks, [None]):
        fault = _feed(parser, chunk)
        if fault and chunk is None:  # the parser would make up the ends that are missing
            raise error(fault)
        found: Iterator[Any] = parser.read_events()
        if not is_checked and (first := next(found, None)):
            if name := _declared_entity(first[1]):
                raise error(_entity_refusal(name))
            is_checked = True
            yield first
        yield from found
        if fault:
            raise error(fault)


def xml_text(text: str) -> str:
    """The text with U+FFFD for each character that XML 1.0 cannot hold, even escaped."""
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def _feed(parser: etree.XMLPullParser, chunk: bytes | None) -> str | None:
    """The fault that the chunk holds, if any. None ends the stream."""
    try:
        parser.close() if chunk is None else parser.feed(chunk)
    except etree.XMLSyntaxError as fault:
        logged = parser.feed_error_log.filter_from_errors()
        for entry in logged:
            if entry.type_name not in _HARMLESS:
                return f"line {entry.line or 1}: {_cause(entry.message)}"
        if not logged or chunk is not None:
            return f"line {fault.lineno or 1}: {_cause(fault.msg)}"
    return None


def _cause(message: str) -> str:
    if depth := re.match(r"Excessive depth in document: (\d+)", message):
        return f"nests elements more than {int(depth[1]):,} deep, the limit"
    # libxml2's advice names an option that no user can give.
    ending = r"(?s),? (?:use|try) XML_PARSE_HUGE.*|, line \d+, column \d+$"
    return "malformed XML: " + re.sub(ending, "", message).strip()


def _declared_entity(element: etree._Element, abbreviations: bool = False) -> str | None:
    # libxml2 expands entities in attribute values whatever it is told, so none may be declared.
    dtd = element.getroottree().docinfo.internalDTD
    for entity in dtd.iterentities() if dtd is not None else ():
        if not (abbreviations and re.fullmatch(r"[^&<%\s]{1,500}", entity.content or "")):
            return entity.name
    return None


def _entity_refusal(name: str) -> str:
    return f"declares the entity {name!r}, and entities are never expanded; write its text in place"
