"""The built-in ontologies: whatever YAML files the `builtin` folder holds."""

from functools import cache
from pathlib import Path

from gleanery.errors import suggestion
from gleanery.ontology.builder import build_ontology
from gleanery.ontology.files import Node
from gleanery.ontology.model import Ontology
from gleanery.ontology.yaml import read_yaml

_FOLDER = Path(__file__).with_name("builtin")


def builtin_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.yaml"))


def builtin_text(name: str) -> str:
    """The file as it is written, comments included."""
    return (_FOLDER / f"{name}.yaml").read_text(encoding="utf-8")


def builtin_summary(name: str) -> str:
    """The comment on the file's first line."""
    first = builtin_text(name).partition("\n")[0]
    return first.lstrip("# ") if first.startswith("#") else ""


@cache
def load_builtin(name: str) -> Ontology:
    root = read_yaml(builtin_text(name), f"{name}.yaml")
    return build_ontology(root, name, _FOLDER, builtin_named_at)


def builtin_named_at(name: str, node: Node) -> Ontology:
    if name not in (names := builtin_names()):
        node.fail(f"there is no built-in ontology {name!r}; {suggestion(name, names)}")
    return load_builtin(name)
