"""A sentence without what stands between a subject and its verb.

    Norda, which supplies Fjord, has bought Ridge's BlueOak.   ->   Norda has bought BlueOak.
    Norda sold Ridge and bought BlueOak.                       ->   Norda bought BlueOak.

Rules run on this first. Otherwise a gap would take the nearest name, `Fjord`, for the buyer.
"""

import re

from gleanery.language.morphology import analyse, is_function_word, is_past
from gleanery.prose.text import Sentence, Use

_BRACKETS = re.compile(r"\s?\([^()]{1,200}\)")
_APPOSITION = re.compile(
    r"(?:,\s(?!and\b|or\b|but\b|и\b|а\b|но\b)(?-i:[a-zа-я])|،\s|\sکه\s|\s[—–]\s)"
    r"(?:[^,،—–;]|,(?=\d)){3,250}+[,،—–](?=\s)"
)
# Without it, `sue {defendant}` fits the passive too, whose roles are then turned round.
_BY = re.compile(r"\bby (?:the )?$")
_POSSESSIVE = re.compile(r"(?:['’]s?|-(?:owned|backed|based|controlled))\s(?:[a-z]+\s){0,3}")
_PREPOSITIONS = frozenset("in of by to for from at with в در گزارش".split())
_BEFORE_A_STEM = ("will", "would", "may", "might", "could", "to")
_LONGEST_PREDICATE = 12  # tokens


def without_asides(sentence: Sentence, keeps_by: bool) -> Sentence | None:
    """The sentence without its asides, or None if it has none.

    `keeps_by` is for a rule that spells the passive's `by`.
    """
    if (key := (without_asides, keeps_by)) not in sentence.results:
        cuts = (
            _asides(sentence)
            + _first_predicates(sentence)
            + ([] if keeps_by else _passive_marks(sentence))
        )
        kept = (t for t in sentence.tokens if not any(a <= t.start < b for a, b in cuts))
        sentence.results[key] = sentence.with_tokens([*kept]) if cuts else None
    bare: Sentence | None = sentence.results[key]
    return bare


def _passive_marks(sentence: Sentence) -> list[tuple[int, int]]:
    starts = (mention.start for mention in sentence.mentions)
    found = (_BY.search(sentence.text, max(0, start - len(" by the ")), start) for start in starts)
    return [mark.span() for mark in found if mark]


def _asides(sentence: Sentence) -> list[tuple[int, int]]:
    text = sentence.text
    cuts: list[tuple[int, int]] = []
    names = [mention for mention in sentence.mentions if mention.use is Use.NAME]
    for mention, following in zip(names, [*names[1:], None], strict=False):
        end = mention.end
        if cuts and end <= cuts[-1][1]:
            continue
        if brackets := _BRACKETS.match(text, end):
            end = brackets.end()
        if (aside := _APPOSITION.match(text, end)) and _may_be_a_subject(sentence, mention.start):
            end = aside.end()
        if end > mention.end:
            cuts.append((mention.end, end))
        elif following and _POSSESSIVE.fullmatch(text, end, following.start):
            cuts.append((mention.start, following.start))
    return cuts


def _first_predicates(sentence: Sentence) -> list[tuple[int, int]]:
    """The spans from a verb to the `and` that joins a second verb to it, where a name ends them."""
    tokens, cuts = sentence.tokens, []
    for mention in sentence.mentions:
        link = sentence.token_ends.get(mention.end, len(tokens))
        if link + 1 < len(tokens) and tokens[link].folded in ("and", "и"):
            earlier = range(link - 1, max(0, link - _LONGEST_PREDICATE), -1)
            verb = next((at for at in earlier if _is_a_verb(at, sentence)), None)
            if verb and (
                _is_a_verb(link + 1, sentence) or tokens[verb - 1].folded in _BEFORE_A_STEM
            ):
                cuts.append((tokens[verb].start, tokens[link].end))
    return cuts


def _is_a_verb(at: int, sentence: Sentence) -> bool:
    token = sentence.tokens[at]
    if not token.text.islower():
        return False
    if sentence.language == "ru":
        return not analyse(token.folded).likeliest.isdisjoint(("VERB", "INFN"))
    is_stem = sentence.tokens[at - 1].folded in _BEFORE_A_STEM and not is_function_word(
        token.folded
    )
    return sentence.language == "en" and (is_stem or is_past(token.folded))


def _may_be_a_subject(sentence: Sentence, start: int) -> bool:
    return sentence.word_before(start) not in _PREPOSITIONS
