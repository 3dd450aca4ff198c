"""Pronouns, and phrases such as `the company`, that can stand for only one name."""

from collections import deque
from collections.abc import Iterable, Sequence

from gleanery.prose.text import GUESSED, Entity, Kind, Mention, Sentence, Use

_PRONOUNS: dict[str, tuple[Kind, str | None]] = {
    **dict.fromkeys(("he", "him", "он"), ("person", "male")),
    **dict.fromkeys(("she", "она"), ("person", "female")),
    **dict.fromkeys(("او", "وی"), ("person", None)),
    **dict.fromkeys(
        ("it", "the company", "the firm", "компания", "корпорация", "این شرکت", "این کمپانی"),
        ("organization", None),
    ),
}
_LAST_WORDS = frozenset(pronoun.split()[-1] for pronoun in _PRONOUNS)
# `It is said that`: this `it` stands for nothing.
_IMPERSONAL = frozenset(
    (
        "unclear",
        "possible",
        "likely",
        "not",
        "said",
        "reported",
        "expected",
        "thought",
        "believed",
        "seems",
    )
)
_PREPOSITIONS = frozenset(
    "of by with from to for at against told с со у от для к با از به توسط".split()
)
_REACH = 3  # sentences back

_Candidate = tuple[Entity, bool]
"""With whether it stands free of a preposition, as a subject does."""


def resolve_pronouns(sentences: Sequence[Sentence]) -> None:
    """Add a mention for each pronoun with exactly one fitting name shortly before it."""
    recent: deque[list[_Candidate]] = deque(maxlen=_REACH)
    for sentence in sentences:
        if not _LAST_WORDS.isdisjoint(sentence.keys):
            for at, key in enumerate(sentence.keys):
                if key in _LAST_WORDS:
                    _resolve(sentence, at, recent)
            sentence.mentions.sort(key=lambda mention: mention.start)
        recent.appendleft(_candidates(sentence, sentence.mentions))


def _resolve(sentence: Sentence, at: int, recent: Iterable[list[_Candidate]]) -> None:
    keys, word = sentence.keys, sentence.words[at]
    first = at if keys[at] in _PRONOUNS else at - 1
    meaning = _PRONOUNS.get(" ".join(keys[first : at + 1]))
    if not meaning or any(m.start <= word.start < m.end for m in sentence.mentions):
        return
    if word.is_acronym or (keys[at] == "it" and not _IMPERSONAL.isdisjoint(keys[at + 1 : at + 3])):
        return
    own = _candidates(sentence, [m for m in sentence.mentions if m.end <= word.start])
    for candidates in (own, *recent):
        fitting = [each for each in candidates if _fits(each[0], *meaning)]
        subjects = {entity for entity, is_free in fitting if is_free}
        entities = subjects or {entity for entity, _ in fitting}
        if len(entities) == 1:
            entity = entities.pop()
            mention = sentence.mention(first, at + 1, meaning[0], GUESSED, entity.name)
            mention.use, mention.entity = Use.PRONOUN, entity
            entity.gender = entity.gender or meaning[1]
            sentence.mentions.append(mention)
        if fitting:
            return


def _fits(entity: Entity, kind: Kind, gender: str | None) -> bool:
    if kind == "organization":
        return entity.kind in (kind, None)
    return entity.kind == kind and (gender is None or entity.gender in (gender, None))


def _candidates(sentence: Sentence, mentions: Iterable[Mention]) -> list[_Candidate]:
    found = []
    for mention in mentions:
        if mention.entity and mention.use is not Use.NESTED:
            found.append((mention.entity, sentence.word_before(mention.start) not in _PREPOSITIONS))
    return found
