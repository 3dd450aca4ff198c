"""Finding an ontology and reading it in the form that it is written in."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from gleanery.errors import OntologyError, suggestion
from gleanery.ontology.builder import build_ontology
from gleanery.ontology.builtins import builtin_named_at, builtin_names, load_builtin
from gleanery.ontology.files import Location, Node, read_bytes, syntax_of, xml_source
from gleanery.ontology.model import Ontology
from gleanery.ontology.python import is_model, translate_model
from gleanery.ontology.yaml import read_yaml

OntologyLike: TypeAlias = str | os.PathLike[str] | Ontology | type | Mapping[str, object]


def load_ontology(ontology: OntologyLike) -> Ontology:
    """Read an ontology from a file, a built-in's name, a dict, a dataclass or a pydantic model.

    A file is YAML, OWL (Turtle, RDF/XML or OWL/XML) or the XML extraction ontology, whatever its
    name says, and it wins over a built-in of the same name. A fault is an `OntologyError` that
    gives the file and the line.
    """
    if isinstance(ontology, Ontology):
        return ontology
    if isinstance(ontology, Mapping):
        return _from_mapping(ontology)
    if not isinstance(ontology, str | os.PathLike):
        return _from_model(ontology)
    path = Path(ontology)
    if os.path.exists(path) and not path.is_dir():  # noqa: PTH110 - Path raises on a long name
        data = read_bytes(path, Location(str(path)))
        return replace(_read(data, str(path), path.parent), path=path)
    if str(ontology).lower() in builtin_names():
        return load_builtin(str(ontology).lower())
    raise OntologyError(_not_found(path))


def parse_ontology(text: str | bytes, name: str = "ontology") -> Ontology:
    """Read an ontology of any form from text. It can extend a built-in, but can name no file."""
    return _read(text, name, None)


def _read(data: bytes | str, file: str, folder: Path | None) -> Ontology:
    name = Path(file).name.partition(".")[0] or "ontology"
    ignored: list[str] = []
    ontology = build_ontology(_nodes(data, file, ignored), name, folder, builtin_named_at)
    return replace(ontology, ignored=tuple(ignored))


def _nodes(data: bytes | str, file: str, ignored: list[str]) -> Node:
    """The file in the shape of the YAML form. What it says that is not used goes to `ignored`."""
    syntax = syntax_of(data)
    if syntax == "yaml":
        return read_yaml(data, file)
    if syntax == "other owl":
        Location(file, 1).fail(
            "this syntax of OWL is not read; save it as Turtle, RDF/XML or OWL/XML"
        )
    if syntax == "html":
        Location(file, 1).fail("this is a page; the ontology comes first, then the pages")
    if syntax == "xml":
        from gleanery.ontology.xml import translate_xml
        from gleanery.safexml import parse_xml

        root = parse_xml(xml_source(data), file, OntologyError, abbreviations=True)
        namespace, _, tag = str(root.tag).rpartition("}")
        if "www.w3.org" not in namespace or tag == "html":
            if tag.lower() != "ontology":
                Location(file, root.sourceline).fail(
                    f"<{tag}> starts no ontology; the ontology comes first, then the pages"
                )
            return translate_xml(root, file, ignored)
    from gleanery.ontology.owl import read_graph, translate_owl

    return translate_owl(read_graph(data, file), ignored)


def _from_mapping(given: Mapping[str, object]) -> Ontology:
    """The ontology of a dict with the keys of the YAML form.

    With no `name`, it is called after its first class.
    """

    def node(value: object, path: str) -> Node:
        place = Location(path)
        if isinstance(value, Mapping):
            return Node({str(k): node(v, f"{path}[{k!r}]") for k, v in value.items()}, place)
        if isinstance(value, list | tuple):
            return Node([node(item, f"{path}[{n}]") for n, item in enumerate(value)], place)
        return Node(None if value is None else str(value), place)

    classes = given.get("classes")
    name = str(next(iter(classes), "ontology")) if isinstance(classes, Mapping) else "ontology"
    return build_ontology(node(given, "ontology"), name, Path(), builtin_named_at)


def _from_model(model: type) -> Ontology:
    if not is_model(model):
        raise OntologyError(
            f"{model!r:.80} is no ontology; give a path, a built-in's name, a dict, or the class "
            "of a dataclass or pydantic model"
        )
    return build_ontology(translate_model(model), model.__name__, Path(), builtin_named_at)


def _not_found(path: Path) -> str:
    if "\n" in str(path):
        return "an ontology is given by its path, not as text; save it to a file"
    if os.path.isdir(path):  # noqa: PTH112
        return f"{path} is a folder; the ontology comes first, then the pages"
    beside = [
        str(other)
        for suffix in ("yaml", "yml", "ttl", "owl")
        if os.path.isdir(path.parent)  # noqa: PTH112
        for other in sorted(path.parent.glob(f"*.{suffix}"))[:10]
    ]
    way_out = suggestion(str(path), [*beside, *builtin_names()])
    return f"{path}: there is no such file or built-in ontology; {way_out}"
