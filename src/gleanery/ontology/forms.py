"""Handing a file to the reader of its form. Each gives nodes in the shape of the YAML form."""

from gleanery.errors import OntologyError
from gleanery.ontology.located import Node, Place
from gleanery.ontology.strict_yaml import read_yaml
from gleanery.ontology.syntax import syntax_of
from gleanery.ontology.textfiles import xml_source


def read_form(data: bytes | str, file: str, ignored: list[str]) -> Node:
    """What the file says that has no use here is added to `ignored`."""
    syntax = syntax_of(data)
    if syntax == "yaml":
        return read_yaml(data, file)
    if syntax == "other owl":
        Place(file, 1).fail("this syntax of OWL is not read; save it as Turtle, RDF/XML or OWL/XML")
    if syntax == "html":
        Place(file, 1).fail("this is a page; the ontology comes first, then the pages")
    if syntax == "xml":
        from gleanery.ontology.xml_form import translate_xml
        from gleanery.safexml import parse_xml

        root = parse_xml(xml_source(data), file, OntologyError, abbreviations=True)
        namespace, _, tag = str(root.tag).rpartition("}")
        if "www.w3.org" not in namespace or tag == "html":
            if tag.lower() != "ontology":
                Place(file, root.sourceline).fail(
                    f"<{tag}> starts no ontology; the ontology comes first, then the pages"
                )
            return translate_xml(root, file, ignored)
    from gleanery.ontology.owl.parsing import read_graph
    from gleanery.ontology.owl.reading import translate_owl

    return translate_owl(read_graph(data, file), ignored)
