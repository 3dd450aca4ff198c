"""The words by which links are told apart."""

from functools import cache, lru_cache
from importlib.resources import files

from gleanery.documents.html import without_entities
from gleanery.language.folding import fold
from gleanery.ontology.yaml import read_yaml


@cache
def crawling_words() -> dict[str, frozenset[str]]:
    data = (files(__package__) / "words.yaml").read_bytes()
    lists = read_yaml(data, "words.yaml").entries("the file")
    return {kind: frozenset(words.texts(kind)) for kind, words in lists.items()}


@lru_cache(maxsize=4096)
def label_text(text: bytes) -> str:
    words = " ".join(fold(without_entities(text.decode(errors="ignore"))).split())
    return words.strip(" <>«»‹›←→[]()")


@lru_cache
def labels_for(kind: str) -> frozenset[str]:
    return frozenset(label_text(word.encode()) for word in crawling_words()[kind])
