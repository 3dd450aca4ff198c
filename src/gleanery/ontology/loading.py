"""Finding an ontology and reading it in the form that it is written in."""

import os
from pathlib import Path
from typing import Any

import yaml

from gleanery.ontology.model import Class, Ontology, Property


def load_ontology(ontology: str | os.PathLike[str] | Ontology) -> Ontology:
    """Read an ontology from a YAML file."""
    if isinstance(ontology, Ontology):
        return ontology
    path = Path(ontology)
    classes = yaml.safe_load(path.read_bytes())["classes"]
    return Ontology(path.stem, {n: _class(n, c) for n, c in classes.items()}, path=path)


def _class(name: str, spec: dict[str, Any]) -> Class:
    properties = {n: _property(n, p) for n, p in spec["properties"].items()}
    return Class(
        name,
        properties,
        abstract=spec.get("abstract", False),
        key=tuple(spec.get("key", ())),
        same_as=spec.get("same_as"),
        origin=spec.get("from", "page"),
    )


def _property(name: str, spec: str | dict[str, Any]) -> Property:
    keys: dict[str, Any] = {"type": spec} if isinstance(spec, str) else dict(spec)
    keys["regex"] = (keys["regex"],) if "regex" in keys else ()
    keys["vocabulary"] = dict.fromkeys(keys.get("vocabulary", ()), ())
    return Property(name, **{k: tuple(v) if isinstance(v, list) else v for k, v in keys.items()})
