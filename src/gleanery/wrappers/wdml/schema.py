"""The grammar as an XML Schema. Running this module writes `wdml.xsd` anew."""

from pathlib import Path

from lxml import etree
from lxml.builder import ElementMaker

from gleanery.wrappers.wdml.grammar import Form, Setting, forms, tag_of

XSD = Path(__file__).with_name("wdml.xsd")

_NAMESPACE = "http://www.w3.org/2001/XMLSchema"
_XS = ElementMaker(namespace=_NAMESPACE, nsmap={"xs": _NAMESPACE})
_TYPES = {
    "text": "xs:string",
    "css": "xs:string",
    "list": "xs:string",
    "integer": "xs:nonNegativeInteger",
    "count": "xs:positiveInteger",
    "number": "xs:double",
    "boolean": "xs:boolean",
    "share": "share",
    "cardinality": "cardinality",
}
_NOTE = " WDML, gleanery's wrapper format. Made by `python -m gleanery.wrappers.wdml.schema`. "


def schema_text() -> bytes:
    root = _XS.schema(
        etree.Comment(_NOTE),
        _XS.element(name="WDML", type="WDML"),
        *(_complex(key, form) for key, form in forms().items()),
        _simple("xs:string", _XS.pattern(value="[0-9]+|[0-9]*;[0-9]*"), name="cardinality"),
        _simple(
            "xs:double", _XS.minInclusive(value="0"), _XS.maxInclusive(value="1"), name="share"
        ),
    )
    return etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)


def _complex(key: str, form: Form) -> etree._Element:
    children = [_XS.element(name=tag_of(child), type=child) for child in form.children]
    content = [_XS.choice(*children, minOccurs="0", maxOccurs="unbounded")] if children else []
    attributes = (_attribute(name, setting) for name, setting in form.settings.items())
    mixed = {"mixed": "true"} if form.has_text else {}
    return _XS.complexType(*content, *attributes, name=key, **mixed)


def _attribute(name: str, setting: Setting) -> etree._Element:
    use = {"use": "required"} if setting.required else {}
    if setting.choices:
        choices = (_XS.enumeration(value=choice) for choice in setting.choices)
        return _XS.attribute(_simple("xs:string", *choices), name=name, **use)
    return _XS.attribute(name=name, type=_TYPES[setting.kind], **use)


def _simple(base: str, *facets: etree._Element, **named: str) -> etree._Element:
    return _XS.simpleType(_XS.restriction(*facets, base=base), **named)


if __name__ == "__main__":
    XSD.write_bytes(schema_text())
