"""XML from anywhere, parsed without expanding an entity or fetching anything."""

import re
from collections.abc import Collection, Iterator
from typing import IO, Any, Literal

from lxml import etree

from gleanery.errors import GleaneryError

_SAFE: dict[str, Any] = {
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "remove_pis": True,
}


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
    parser = etree.XMLParser(encoding=encoding, remove_comments=not comments, **_SAFE)
    try:
        root: etree._Element = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as fault:
        raise error(f"{source}:{fault.lineno or 1}: {_cause(fault)}") from fault
    if name := _declared_entity(root, abbreviations):
        raise error(f"{source}:1: {_entity_refusal(name)}")
    return root


def iterate_xml(
    stream: IO[bytes],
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
    found = etree.iterparse(
        stream,
        events=events,
        tag=tuple(tags) if tags else None,
        encoding=encoding,
        remove_comments=True,
        huge_tree=True,  # one coastline's coordinates can pass libxml2's 10 MB for a text
        **_SAFE,
    )
    try:
        for event, element in found:
            if name := _declared_entity(element):
                raise error(_entity_refusal(name))
            yield event, element
            break
        yield from found
    except etree.XMLSyntaxError as fault:
        # Exporters forget to declare `xsi:` or `gx:`. The parser reads on, and objects at the end.
        if {entry.type_name for entry in found.error_log} != {"NS_ERR_UNDEFINED_NAMESPACE"}:
            raise error(f"line {fault.lineno or 1}: {_cause(fault)}") from fault


def xml_text(text: str) -> str:
    """The text with U+FFFD for each character that XML 1.0 cannot hold, even escaped."""
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def _cause(fault: etree.XMLSyntaxError) -> str:
    if depth := re.match(r"Excessive depth in document: (\d+)", fault.msg):
        return f"nests elements more than {int(depth[1]):,} deep, the limit"
    # libxml2's advice names an option that no user can give.
    ending = r"(?s),? (?:use|try) XML_PARSE_HUGE.*|, line \d+, column \d+$"
    return "malformed XML: " + re.sub(ending, "", fault.msg).strip()


def _declared_entity(element: etree._Element, abbreviations: bool = False) -> str | None:
    # libxml2 expands entities in attribute values whatever it is told, so none may be declared.
    dtd = element.getroottree().docinfo.internalDTD
    for entity in dtd.iterentities() if dtd is not None else ():
        if not (abbreviations and re.fullmatch(r"[^&<%\s]{1,500}", entity.content or "")):
            return entity.name
    return None


def _entity_refusal(name: str) -> str:
    return f"declares the entity {name!r}, and entities are never expanded; write its text in place"
