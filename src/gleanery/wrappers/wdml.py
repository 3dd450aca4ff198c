"""Wrappers as WDML text."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from lxml import etree

from gleanery.errors import WrapperError
from gleanery.safexml import parse_xml
from gleanery.values import Conventions
from gleanery.wrappers.finds import Find
from gleanery.wrappers.model import Field, RecordRule, Wrapper

_INTEGERS = ("index", "reach")


def write_wdml(wrappers: Iterable[Wrapper]) -> bytes:
    root = etree.Element("WDML", version="1")
    for wrapper in wrappers:
        element = _add(root, "wrapper", id=wrapper.id, site=wrapper.site, revision=wrapper.revision)
        element.set("fingerprint", wrapper.fingerprint or "")
        page = _add(element, "page")
        for mark in wrapper.marks:
            _add(page, "mark", select=mark)
        for rule in wrapper.records:
            _write_rule(page, rule)
    return etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)


def _write_rule(parent: Any, rule: RecordRule) -> None:
    record = _add(parent, "record", bind=rule.name, select=rule.select, span=rule.span)
    for spec in rule.fields:
        field = _add(record, "field", bind=spec.name, **_attributes(spec.conventions))
        field.attrib.update({"confidence": str(spec.confidence), "filled": str(spec.filled)})
        for find in spec.finds:
            _add(field, "find", **_attributes(find))
        if spec.spare:
            _add(field, "spare", **_attributes(spec.spare))
    for part in rule.parts:
        _write_rule(record, part)


def _attributes(value: Find | Conventions) -> dict[str, object]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _add(parent: Any, tag: str, **attributes: object) -> Any:
    given = {name: str(value) for name, value in attributes.items() if value is not None}
    return etree.SubElement(parent, tag, given)


def read_wdml(text: bytes, source: str) -> list[Wrapper]:
    return [
        Wrapper(
            element.attrib["id"],
            tuple(map(_read_rule, element.iterfind("page/record"))),
            site=element.get("site"),
            revision=int(element.get("revision", 1)),
            fingerprint=element.get("fingerprint"),
            marks=tuple(mark.attrib["select"] for mark in element.iterfind("page/mark")),
        )
        for element in parse_xml(text, source, WrapperError).iterfind("wrapper")
    ]


def _read_rule(record: Any) -> RecordRule:
    return RecordRule(
        record.get("bind"),
        tuple(map(_read_field, record.iterfind("field"))),
        record.get("select"),
        int(record.get("span", 1)),
        tuple(map(_read_rule, record.iterfind("record"))),
    )


def _read_field(field: Any) -> Field:
    return Field(
        field.get("bind"),
        tuple(map(_read_find, field.iterfind("find"))),
        next(map(_read_find, field.iterfind("spare")), None),
        Conventions(**{f.name: field.get(f.name) for f in fields(Conventions)}),
        float(field.get("confidence", 1)),
        float(field.get("filled", 1)),
    )


def _read_find(find: Any) -> Find:
    given: dict[str, Any] = {n: int(v) if n in _INTEGERS else v for n, v in find.attrib.items()}
    return Find(**given)
