"""Walking XML that is too large to hold."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import Literal, TypeAlias, TypeVar, cast

from lxml import etree

from gleanery.errors import InputError
from gleanery.geo.features import add_value
from gleanery.geo.formats.xml.malformed import mended
from gleanery.geo.sources import Source
from gleanery.records import Value
from gleanery.safexml import iterate_xml

Element: TypeAlias = etree._Element
_Answer = TypeVar("_Answer")


def xml_chunks(source: Source) -> Iterator[bytes]:
    """The file in UTF-8, without the slips that would make the parser refuse it."""
    return mended(source.chunks())


def walk(
    source: Source | Iterable[bytes],
    names: Collection[str] = (),
    events: tuple[Literal["start", "end"], ...] = ("end",),
) -> Iterator[tuple[str, Element]]:
    """The events of elements with these names in any namespace, or else of all."""
    chunks = xml_chunks(source) if isinstance(source, Source) else source
    tags = [f"{{*}}{name}" for name in names]
    return iterate_xml(chunks, InputError, events=events, tags=tags, encoding="utf-8")


def release(element: Element) -> None:
    """Free an element that has ended, and all that came before it."""
    element.clear()
    while (parent := element.getparent()) is not None:
        while element.getprevious() is not None:
            del parent[0]
        element = parent


def by_tag(function: Callable[[object], _Answer]) -> Callable[[object], _Answer]:
    """Remember what a function says of each tag: a file has few, and repeats them endlessly."""
    return cast(Callable[[object], _Answer], lru_cache(maxsize=8192)(function))


@by_tag
def local(tag: object) -> str:
    """A tag or an attribute's name without its namespace."""
    return tag.rpartition("}")[2].rpartition(":")[2] if isinstance(tag, str) else ""


def text_of(element: Element | None) -> str | None:
    """All the text inside, trimmed; None if there is none."""
    if element is None:
        return None
    text = "".join(map(str, element.itertext())) if len(element) else element.text
    return (text and text.strip()) or None


def add_leaves(attributes: dict[str, Value], element: Element, key: str) -> None:
    """Add the texts within an element, under the dotted names that lead to them."""
    if len(element):
        for child in element:
            add_leaves(attributes, child, f"{key}.{local(child.tag)}".lstrip("."))
    elif value := text_of(element) or element.get("href") or element.get("term"):
        add_value(attributes, key, value)


def typed(text: str | None, type: str | None) -> Value:
    """The value of a field whose schema gives it this type; the text, if it is not of the type."""
    if text is None or type is None:
        return text
    try:
        if type in ("int", "integer", "uint", "short", "ushort", "long"):
            return int(text)
        if type in ("float", "double", "decimal") and (number := float(text)) - number == 0:
            return number
    except ValueError:
        return text
    if type in ("bool", "boolean"):
        return {"1": True, "true": True, "0": False, "false": False}.get(text.lower(), text)
    return text
