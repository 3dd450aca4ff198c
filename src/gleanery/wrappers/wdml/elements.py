"""A WDML file's elements, checked against the grammar."""

from dataclasses import dataclass
from typing import Any, NoReturn

from lxml import etree

from gleanery.errors import WrapperError, suggestion
from gleanery.ontology.files import xml_source
from gleanery.safexml import parse_xml
from gleanery.wrappers.model import VERSION
from gleanery.wrappers.wdml.grammar import Form, forms, tag_of
from gleanery.wrappers.wdml.notation import understand

MAX_NESTING = 150
"""Enough to spell out a page 75 elements deep, and well within Python's limit on recursion."""

_SHOWN = 60  # characters of a faulty value


@dataclass(slots=True)
class Node:
    key: str
    """Its form in the grammar."""
    place: str
    settings: dict[str, Any]
    children: list["Node"]
    text: str

    def all(self, *keys: str) -> list["Node"]:
        return [child for child in self.children if child.key in keys]

    def one(self, key: str) -> "Node | None":
        return next(iter(self.all(key)), None)

    def fail(self, message: str) -> NoReturn:
        raise WrapperError(f"{self.place}: {message}")


def read_elements(text: bytes | str, source: str) -> Node:
    """The root. Names are read in any letter case, and an empty attribute counts as absent."""
    root = parse_xml(xml_source(text), source, WrapperError)
    place = f"{source}:{root.sourceline}"
    if (tag := _local(root.tag)).lower() != "wdml":
        raise WrapperError(f"{place}: this is not a wrapper: it starts with <{tag}>, not <WDML>")
    # Before anything else, since a newer file may well have elements that are unknown here.
    version = root.get("version", "").strip()
    if version.isdecimal() and int(version[:9]) > VERSION:
        raise WrapperError(
            f"{place}: this is WDML version {version}, and this gleanery reads up to version "
            f"{VERSION}; upgrade gleanery"
        )
    return _node(root, "WDML", source, 1)


def _node(element: etree._Element, key: str, source: str, depth: int) -> Node:
    form = forms()[key]
    text = "".join([element.text or "", *(child.tail or "" for child in element)]).strip()
    node = Node(key, f"{source}:{element.sourceline}", {}, [], text)
    if depth > MAX_NESTING:
        node.fail(f"elements are nested more than {MAX_NESTING} deep; use <page> and finds")
    if text and not form.has_text:
        node.fail(f"<{tag_of(key)}> holds the text {text[:_SHOWN]!r}; put a note in <!-- -->")
    _read_settings(node, element, form)
    keys = {tag_of(child).lower(): child for child in form.children}
    for child in element.iterchildren(etree.Element):
        tag, place = _local(child.tag), f"{source}:{child.sourceline}"
        if (known := keys.get(tag.lower())) is None:
            raise WrapperError(f"{place}: <{tag_of(key)}> cannot hold <{tag}>; {_home(tag, form)}")
        if known in form.single and node.one(known):
            raise WrapperError(f"{place}: <{tag_of(key)}> has a second <{tag}>; keep one")
        node.children.append(_node(child, known, source, depth + 1))
    return node


def _read_settings(node: Node, element: etree._Element, form: Form) -> None:
    tag = tag_of(node.key)
    for spelled, text in element.items():
        if spelled.startswith("{http://www.w3.org/2001/XMLSchema-instance}"):
            continue
        if (name := spelled.lower()) not in form.settings:
            way_out = suggestion(name, form.settings) if form.settings else "it takes none"
            node.fail(f"<{tag}> has the unknown attribute {spelled!r}; {way_out}")
        try:
            if text:
                node.settings[name] = understand(text, form.settings[name])
        except ValueError as fault:
            node.fail(f"{name}={text[:_SHOWN]!r} {fault}")
    if any(part[:1] == "@" for part in node.settings.get("bind", "").split(".")):
        node.fail("names that start with @ are gleanery's own; bind to another")
    for name, setting in form.settings.items():
        if setting.required and name not in node.settings:
            node.fail(f'<{tag}> needs the attribute {name!r}; add {name}="..."')


def _home(tag: str, parent: Form) -> str:
    homes = [tag_of(key) for key, form in forms().items() if tag in map(tag_of, form.children)]
    if homes:
        return "it belongs in " + " or ".join(f"<{home}>" for home in dict.fromkeys(homes))
    return suggestion(tag, map(tag_of, parent.children)) if parent.children else "remove it"


def _local(tag: object) -> str:
    return str(tag).rpartition("}")[2]
