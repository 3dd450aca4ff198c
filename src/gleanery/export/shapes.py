"""The shape of records as XML: what the ontology declares, widened by what the records hold."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from lxml import etree

from gleanery.export.columns import Kind, declared_kind
from gleanery.ontology import Class, Ontology

MARK = "Written by gleanery, with the records that it describes."

_XS = "http://www.w3.org/2001/XMLSchema"
_TYPES: dict[Kind | None, str] = {"integer": "integer", "number": "double", "boolean": "boolean"}


@dataclass
class ElementShape:
    kind: Kind | None = None
    """The kind of its text, if it has any."""
    many: bool = False
    children: dict[str, "ElementShape"] = field(default_factory=dict)
    attributes: dict[str, None] = field(default_factory=dict)

    def child(self, name: str) -> "ElementShape":
        return self.children.get(name) or self.children.setdefault(name, ElementShape())


@lru_cache(maxsize=4096)
def xml_name(name: str) -> str:
    """A name that XML allows: other characters are spelt `_x0020_`, as in SQL/XML."""
    name = re.sub("^@", "_", name) or "_"
    banned = r"^[\d.-]|[^A-Za-z0-9_.\-À-ÖØ-öø-ÿΑ-Ρα-ωЁЄІЇА-яёєіїء-غف-يپچژکگی一-龥]"
    return re.sub(banned, lambda found: f"_x{ord(found[0]):04X}_", name)


def declared_shape(cls: Class, ontology: Ontology) -> ElementShape:
    shape = ElementShape()
    for prop in cls.properties.values():
        if prop.type == "money":
            part = ElementShape(
                children={"amount": ElementShape("number"), "currency": ElementShape("text")}
            )
        elif prop.type in ontology.classes:
            part = declared_shape(ontology.classes[prop.type], ontology)
        else:
            part = ElementShape(declared_kind(prop))
        part.many = prop.many
        shape.children[xml_name(prop.name)] = part
    return shape


def schema_of(records: ElementShape) -> bytes:
    """The XSD of a `records` element whose children, in any order, have these shapes."""
    schema = etree.Element(f"{{{_XS}}}schema", nsmap={"xs": _XS})
    schema.append(etree.Comment(f" {MARK} "))
    root = _add(_add(schema, "element", name="records"), "complexType")
    choice = _add(root, "choice", minOccurs="0", maxOccurs="unbounded")
    for name, shape in records.children.items():
        _describe(_add(choice, "element", name=name), shape)
    _add(root, "attribute", name="version", type="xs:integer")
    return etree.tostring(schema, encoding="utf-8", xml_declaration=True, pretty_print=True)


def _describe(element: etree._Element, shape: ElementShape) -> None:
    if not (shape.children or shape.attributes):
        element.set("type", "xs:" + _TYPES.get(shape.kind, "string"))
        return
    content = _add(element, "complexType")
    if shape.kind:
        content.set("mixed", "true")
    sequence = _add(content, "sequence")
    for name, child in shape.children.items():
        occurs = {"maxOccurs": "unbounded"} if child.many else {}
        _describe(_add(sequence, "element", name=name, minOccurs="0", **occurs), child)
    for name in shape.attributes:
        _add(content, "attribute", name=name, type="xs:string")


def _add(parent: etree._Element, tag: str, /, **attributes: str) -> etree._Element:
    return etree.SubElement(parent, f"{{{_XS}}}{tag}", attributes)
