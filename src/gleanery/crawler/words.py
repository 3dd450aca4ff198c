"""The words by which links are told apart."""

from functools import cache
from importlib.resources import files

from gleanery.ontology.yaml import read_yaml


@cache
def crawling_words() -> dict[str, frozenset[str]]:
    data = (files(__package__) / "data" / "words.yaml").read_bytes()
    lists = read_yaml(data, "words.yaml").entries("the file")
    return {kind: frozenset(words.texts(kind)) for kind, words in lists.items()}
