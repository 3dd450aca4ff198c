"""A WDML file, with the ontology that it names."""

import os
from dataclasses import dataclass
from pathlib import Path

from gleanery.errors import WrapperError
from gleanery.ontology import Ontology, load_ontology
from gleanery.ontology.builtins import builtin_names, load_builtin
from gleanery.ontology.files import Location, read_bytes
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.positional import text_ontology
from gleanery.wrappers.replay import Replayer
from gleanery.wrappers.wdml import read_wdml_file


@dataclass(frozen=True)
class Loaded:
    ontology: Ontology
    wrappers: tuple[Wrapper, ...]


def load_wdml(path: Path) -> Loaded:
    """Each wrapper is compiled here, so that any fault shows before a page is read."""
    if os.path.isdir(path):  # noqa: PTH112 (a Path raises on a long name)
        raise WrapperError(f"{path} is a folder; name one .wdml file first, and then the pages")
    file = read_wdml_file(read_bytes(path, Location(str(path), error=WrapperError)), str(path))
    if file.ontology is None:
        ontology = text_ontology(file.wrappers)
    else:
        ontology = ontology_beside(path, file.ontology, file.place)
    for wrapper in file.wrappers:
        Replayer(wrapper, ontology)
    return Loaded(ontology, file.wrappers)


def ontology_beside(wdml: Path, name: str, place: str) -> Ontology:
    """The file of that name, counted from the wrapper's folder, or else the built-in."""
    path = wdml.parent / name.strip().replace("\\", "/")
    if os.path.isfile(path):  # noqa: PTH113
        return load_ontology(path)
    if name.lower() in builtin_names():
        return load_builtin(name.lower())
    raise WrapperError(
        f"{place}: there is no ontology at {path}; give its path from the wrapper's folder, "
        f"or a built-in's name ({', '.join(builtin_names())})"
    )
