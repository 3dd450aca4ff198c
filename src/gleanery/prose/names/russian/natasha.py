"""Russian names with the help of natasha's neural tagger, where that extra is installed."""

import logging
import os
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

from gleanery.errors import UsageError, missing_extra
from gleanery.prose.names.russian.forms import phrase_form
from gleanery.prose.names.russian.people import person
from gleanery.prose.names.russian.tagger import tag_russian
from gleanery.prose.text import (
    CLOSING_QUOTES,
    GUESSED,
    LIKELY,
    OPENING_QUOTES,
    Kind,
    Mention,
    Sentence,
    Use,
)

SETTING = "GLEANERY_TAGGER"

_KINDS: dict[str, Kind] = {"PER": "person", "ORG": "organization", "LOC": "place"}
_log = logging.getLogger("gleanery")


def is_chosen() -> bool:
    """Whether to use natasha: as the environment says, and else if it is installed."""
    setting = os.environ.get(SETTING, "")
    if setting not in ("", "builtin", "natasha"):
        raise UsageError(f"{SETTING} is {setting!r}; set it to 'builtin' or 'natasha', or unset it")
    if setting == "natasha" and not _is_installed():
        raise missing_extra(f"{SETTING}=natasha", "natasha")
    return setting != "builtin" and _is_installed()


@cache
def _is_installed() -> bool:
    return find_spec("natasha") is not None


@cache
def _model() -> Any:
    from natasha import NewsEmbedding, NewsNERTagger

    if not os.environ.get(SETTING):
        _log.warning(
            "natasha is installed, so it reads Russian names: better, but slower;"
            " set %s=builtin to do without it, or =natasha to silence this note",
            SETTING,
        )
    return NewsNERTagger(NewsEmbedding())


def tag(sentences: Sequence[Sentence]) -> None:
    """Add the sentences' mentions, with natasha deciding where the built-in tagger is unsure."""
    tag_russian(sentences)
    markups = _model().map([sentence.text for sentence in sentences])
    for sentence, markup in zip(sentences, markups, strict=True):
        found = (
            _mention(sentence, span.start, span.stop, _KINDS[span.type]) for span in markup.spans
        )
        _combine(sentence, list(filter(None, found)))


def _mention(sentence: Sentence, start: int, stop: int, kind: Kind) -> Mention | None:
    words = sentence.words
    inside = [at for at, word in enumerate(words) if start <= word.start < stop]
    while inside and words[inside[0]].text in OPENING_QUOTES:
        inside = [at for at in inside[1:] if words[at].text not in CLOSING_QUOTES]
    if not inside:
        return None
    first, end = inside[0], inside[-1] + 1
    if kind == "person":
        return person(sentence, first, end, LIKELY)
    return sentence.mention(first, end, kind, LIKELY, phrase_form(words[first:end], sentence.text))


def _combine(sentence: Sentence, theirs: list[Mention]) -> None:
    ours = [mention for mention in sentence.mentions if mention.use is Use.NAME]
    for own in ours:
        if own.score <= GUESSED and not any(_overlap(own, other) for other in theirs):
            own.kind = None
    for mention in theirs:
        rivals = [own for own in ours if _overlap(own, mention)]
        is_longer = all(
            own.kind == mention.kind == "person"
            and mention.start <= own.start
            and own.end <= mention.end
            for own in rivals
        )
        if is_longer or all(own.score <= GUESSED for own in rivals):
            sentence.mentions = [own for own in sentence.mentions if own not in rivals]
            sentence.mentions.append(mention)


def _overlap(one: Mention, other: Mention) -> bool:
    return one.start < other.end and other.start < one.end
