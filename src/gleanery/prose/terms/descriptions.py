"""The words that describe a name, which a rule takes along with it.

fine {company}     fits     fined the Swiss drugmaker Novagen
                            оштрафовал крупного оператора «Вектор»
"""

from typing import TypeVar

from gleanery.language.morphology import analyse, is_function_word, is_inflected
from gleanery.language.tables import row
from gleanery.prose.names import cues
from gleanery.prose.text import Mention, Sentence, Use

T = TypeVar("T")

_LONGEST = 6  # tokens


def described(sentence: Sentence) -> dict[int, int]:
    """For each token of a description, the token where the thing described starts."""
    if described not in sentence.results:
        found: dict[int, int] = {}
        for mention in sentence.mentions:
            if mention.use is Use.NAME and (at := sentence.token_starts.get(mention.start)):
                found |= dict.fromkeys(range(_start(mention, at, sentence), at), at)
        determiners = row("modality", "determiners").intersection(sentence.forms)
        for at in sorted((at for word in determiners for at in sentence.forms[word]), reverse=True):
            found[at] = found.get(at + 1, at + 1)
        sentence.results[described] = found
    places: dict[int, int] = sentence.results[described]
    return places


def with_descriptions(found: dict[int, list[T]], sentence: Sentence) -> dict[int, list[T]]:
    """What was found by its first token, and now also by each token of its description."""
    earlier = described(sentence).items()
    return found | {at: found[own] + found.get(at, []) for at, own in earlier if own in found}


def word_before_description(place: int, sentence: Sentence) -> str:
    """The word before a name's description: `from` in `bought it from its old rival Norda`."""
    at = name = sentence.token_starts.get(place, 0)
    while described(sentence).get(at - 1) == name:
        at -= 1
    return sentence.tokens[at - 1].folded if at else ""


def _start(mention: Mention, at: int, sentence: Sentence) -> int:
    if sentence.language == "ru":
        return _russian_start(mention, at, sentence)
    return _english_start(at, sentence) if sentence.language == "en" else at


def _english_start(at: int, sentence: Sentence) -> int:
    """The start of an English description: a phrase about a firm, a person or a place."""
    tokens, limit = sentence.tokens, max(0, at - _LONGEST)
    nouns = cues("en", "organization nouns", "person nouns", "positions")
    if tokens[at - 1].folded == "of" and at > 1:  # `the city of Lyon`
        at, nouns = at - 1, cues("en", "place nouns")
        if tokens[at - 1].folded not in nouns:
            return at + 1
    elif tokens[at - 1].folded not in nouns or is_inflected(tokens[at - 1].folded):
        return at
    at -= 1
    while at > limit and qualifies(at - 1, sentence):
        at -= 1
    return at


def qualifies(at: int, sentence: Sentence) -> bool:
    """Whether an English token can stand before a noun in its phrase, as a finite verb cannot."""
    token = sentence.tokens[at]
    if token.text == "-" or (at and sentence.tokens[at - 1].text == "-"):
        return sentence.is_glued(at)
    if token.kind != "word" or is_function_word(token.folded):
        return False
    return not is_inflected(token.folded) or (at > 0 and token.text[0].isupper())


def _russian_start(mention: Mention, at: int, sentence: Sentence) -> int:
    """The start of a Russian description: `бывший полковник`, `испанец`.

    It has adjectives and, before a person, nouns for people.
    """
    tokens, limit = sentence.tokens, max(0, at - _LONGEST)
    while at > limit and (token := tokens[at - 1]).text.islower():
        grammemes = analyse(token.folded).likeliest
        is_adjective = "ADJF" in grammemes and "Apro" not in grammemes
        if not (is_adjective or (mention.kind == "person" and {"anim", "sing"} <= grammemes)):
            break
        at -= 1
        if at > 1 and tokens[at - 1].text == "-" and sentence.is_glued(at):
            at -= 2
    return at
