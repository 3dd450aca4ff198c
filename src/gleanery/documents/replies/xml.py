"""An XML reply as HTML. RSS and Atom are such replies."""

import re
from html.entities import html5

from lxml import etree

from gleanery.documents.html import CDATA, without_entities
from gleanery.documents.replies import markup
from gleanery.documents.replies.markup import END, MAX_NESTING, MAX_VALUES, member
from gleanery.errors import InputError
from gleanery.safexml import iterate_xml

_ATOM = "{http://www.w3.org/2005/Atom}"
_ATOM_TEXTS = {_ATOM + name for name in ("title", "subtitle", "summary", "content", "rights")}
_XML = "http://www.w3.org/XML/1998/namespace"
_NAMED_ENTITY = re.compile(CDATA.pattern + rb"|&(\w{2,31};)")
_CHUNK = 1 << 16


def xml_markup(content: bytes) -> bytes:
    """UTF-8 XML as HTML.

    It is an `InputError` if the XML is malformed, has entities or is past a limit.
    """
    pieces: list[str] = []
    _write(_root(content), pieces)
    return markup.page("xml", pieces)


def _root(content: bytes) -> etree._Element:
    if _start_tags(content) > MAX_VALUES and _start_tags(CDATA.sub(b"", content)) > MAX_VALUES:
        raise markup.too_many()
    # Feeds made by templates start with a blank line, and use HTML's entities.
    content = _NAMED_ENTITY.sub(_numbered, content.lstrip())
    chunks = (content[at : at + _CHUNK] for at in range(0, len(content), _CHUNK))
    depth = count = 0
    for event, element in iterate_xml(
        chunks, InputError, events=("start", "end"), encoding="utf-8"
    ):
        depth += 1 if event == "start" else -1
        count += 1 + len(element.attrib) if event == "start" else 0
        if depth > MAX_NESTING:
            raise markup.too_deep()
        if count > MAX_VALUES:
            raise markup.too_many()
    return element


def _start_tags(content: bytes) -> int:
    return content.count(b"<") - content.count(b"</")


def _numbered(entity: re.Match[bytes]) -> bytes:
    text = html5.get(entity[1].decode()) if entity[1] else None
    return b"".join(b"&#%d;" % ord(char) for char in text) if text else entity[0]


def is_atom_text(element: etree._Element) -> bool:
    return element.tag in _ATOM_TEXTS and element.get("src") is None


def element_text(element: etree._Element) -> str:
    """The element's text, with any HTML in it made plain.

    Atom says whether a text is HTML; elsewhere the text itself must show it.
    """
    if _is_prose(element):
        return markup.plain_text(_as_html(element))
    text = (element.text or "").strip()
    kind = element.get("type", "text") if is_atom_text(element) else None
    if kind in ("html", "text/html") or (kind is None and markup.holds_markup(text)):
        return markup.plain_text(text)
    return (text if kind else without_entities(text)).replace("\n", " ")


def _is_prose(element: etree._Element) -> bool:
    """Whether its children only mark up a text."""
    is_xhtml = len(element) > 0 and element.get("type") == "xhtml" and is_atom_text(element)
    return is_xhtml or any(child.tail and child.tail.strip() for child in element)


def _write(element: etree._Element, pieces: list[str]) -> None:
    name = str(element.tag).rpartition("}")[2]
    pieces.append(member(f"{element.prefix}:{name}" if element.prefix else name))
    pieces.append(markup.lines(element_text(element)))
    for key, value in element.items():
        if not (key == "type" and is_atom_text(element)):
            pieces += (member("@" + _attribute(element, str(key))), markup.lines(str(value)), END)
    for child in () if _is_prose(element) else element.iterchildren(etree.Element):
        _write(child, pieces)
    pieces.append(END)


def _as_html(element: etree._Element) -> str:
    """The element's content with no prefixes, since `<h:p>` is no paragraph to an HTML parser."""
    written = etree.tostring(element, encoding="unicode", with_tail=False)
    inner = written[written.index(">") + 1 : written.rindex("<")]
    return re.sub(r"(</?)[\w.-]+:", r"\1", inner)


def _attribute(element: etree._Element, key: str) -> str:
    if not key.startswith("{"):
        return key
    namespace, _, name = key[1:].partition("}")
    prefixes = (prefix for prefix, known in element.nsmap.items() if prefix and known == namespace)
    prefix = "xml" if namespace == _XML else next(prefixes, None)
    return f"{prefix}:{name}" if prefix else name
