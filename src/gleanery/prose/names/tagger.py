"""Which tagger reads which sentence."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from gleanery.prose.names.cased import tag_cased
from gleanery.prose.names.coreference import join_mentions
from gleanery.prose.names.persian import tag_persian
from gleanery.prose.names.pronouns import resolve_pronouns
from gleanery.prose.names.russian import natasha, tag_russian
from gleanery.prose.text import Sentence

Tagger = Callable[[Sequence[Sentence]], None]
"""Adds to the `mentions` of a document's sentences of one language."""


def find_names(sentences: Sequence[Sentence]) -> None:
    """Give each sentence its mentions, in text order and each with its entity."""
    by_tagger: dict[Tagger, list[Sentence]] = defaultdict(list)
    for sentence in sentences:
        by_tagger[_tagger(sentence.language)].append(sentence)
    for tag, own in by_tagger.items():
        tag(own)
    for sentence in sentences:
        sentence.mentions.sort(key=lambda mention: (mention.start, -mention.end))
    join_mentions(sentences)
    resolve_pronouns(sentences)


def _tagger(language: str | None) -> Tagger:
    if language == "ru":
        return natasha.tag if natasha.is_chosen() else tag_russian
    return tag_persian if language == "fa" else tag_cased
