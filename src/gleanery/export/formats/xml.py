"""XML with an element for each record and value, and an XSD beside it."""

import logging
import os
from collections import defaultdict
from pathlib import Path
from urllib.parse import quote

from lxml import etree

from gleanery.export.columns import cell_text, common_kind, is_geometry, kind_of
from gleanery.export.job import Job, Row
from gleanery.export.shapes import MARK, ElementShape, declared_shape, schema_of, xml_name
from gleanery.records import Value
from gleanery.safexml import xml_text

_INSTANCE = "http://www.w3.org/2001/XMLSchema-instance"

_log = logging.getLogger(__name__)


def write(job: Job) -> None:
    schema = job.schema or schema_beside(job.path)
    shapes = ElementShape()
    if job.ontology:
        for cls in job.ontology.concrete:
            shapes.children[xml_name(cls.name)] = declared_shape(cls, job.ontology)
    stream = job.open()
    stream.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{_root(job.path, schema)}\n'.encode())
    for row in job.rows:
        name = xml_name(str(row.get("@type") or "record"))
        element = _record(name, row, shapes.child(name))
        stream.write(etree.tostring(element, encoding="utf-8", pretty_print=True))
    stream.write(b"</records>\n")
    if schema and is_replaceable(schema):
        job.open(schema).write(schema_of(shapes))
    elif schema:
        _log.warning("%s was not written by gleanery, so it is left as it is", schema)


def schema_beside(path: Path | None) -> Path | None:
    if path is None:
        return None
    return path.with_suffix(".xsd.xsd" if path.suffix == ".xsd" else ".xsd")


def _root(path: Path | None, schema: Path | None) -> str:
    if schema is None:
        return '<records version="1">'
    place = quote(os.fsencode(os.path.relpath(schema, path.parent if path else ".")))
    return f'<records version="1" xmlns:xsi="{_INSTANCE}" xsi:noNamespaceSchemaLocation="{place}">'


def is_replaceable(schema: Path) -> bool:
    return not schema.exists() or MARK.encode() in schema.read_bytes()


def _record(name: str, row: Row, shape: ElementShape) -> etree._Element:
    """The record as an element. Plain `@` keys are attributes; `@warnings` and `@evidence` nest."""
    element = etree.Element(name)
    members = {}
    for key, value in row.items():
        if not key.startswith("@") or isinstance(value, dict | list):
            members[key] = value
        elif key != "@type":
            shape.attributes[attribute := xml_name(key[1:])] = None
            if value is not None:
                element.set(attribute, xml_text(cell_text(value)))
    _add_members(element, members, shape)
    return element


def _add_members(parent: etree._Element, members: Row, shape: ElementShape) -> None:
    """Add an element for each value and list item, in the schema's order. A null has none."""
    values: dict[str, list[Value]] = defaultdict(list)
    for key, value in members.items():
        child = shape.child(name := xml_name(key))
        child.many = child.many or isinstance(value, list) or name in values
        values[name] += value if isinstance(value, list) else [value]
    for name, child in shape.children.items():
        for value in values.get(name, ()):
            if value is None or value == {}:
                continue
            element = etree.SubElement(parent, name)
            if isinstance(value, dict) and not is_geometry(value):
                _add_members(element, value, child)
            else:
                child.kind = common_kind(child.kind, kind_of(value))
                element.text = xml_text(cell_text(value))
