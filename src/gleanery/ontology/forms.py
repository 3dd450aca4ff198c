"""Telling an ontology's form by its content, and handing it to that form's reader."""

from gleanery.errors import OntologyError
from gleanery.ontology.located import Node
from gleanery.ontology.strict_yaml import read_yaml
from gleanery.ontology.textfiles import unicode_encoding


def read_form(data: bytes | str, file: str, ignored: list[str]) -> Node:
    text = data if isinstance(data, str) else data.decode(unicode_encoding(data), "replace")
    if text.lstrip("\ufeff \t\r\n").startswith("<"):
        from gleanery.ontology.xml_form import translate_xml
        from gleanery.safexml import parse_xml

        return translate_xml(parse_xml(data, file, OntologyError), file, ignored)
    return read_yaml(data, file)
