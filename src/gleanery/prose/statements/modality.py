"""Whether a sentence states a fact, only plans it, or denies it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gleanery.language.morphology import analyse, lemma, persian_verb
from gleanery.language.tables import row
from gleanery.prose.names import is_headline
from gleanery.prose.text import Sentence
from gleanery.values.patterns import Match, Step

_LINKS = frozenset("for the and with from its что для при برای توسط".split())
_NEW_VERB = frozenset((",", "and", "и", "،", "و", "that", "who", "which"))
_CONJUNCTIONS = frozenset(("و", "تا", "که", "اما", "ولی"))
_QUESTION = re.compile(r"\?\W*$")
_BEFORE_A_VERB = 4  # words, where the rule starts with it: `will not be bought`
_AFTER_A_NOUN = 12  # words to the Persian verb that closes the clause

Words = Sequence[str]


def verb_of(match: Match, sentence: Sentence) -> Step | None:
    """The last of the rule's own words that is more than a link: what the fact hangs on."""
    words = _own_words(match)
    return words[-1] if words else None


def _own_words(match: Match) -> list[Step]:
    return [
        step
        for step in match.steps()
        if step.edge.kind == "word" and len(step.edge.argument) > 2
        if step.edge.argument.lower() not in _LINKS
    ]


def status_of(match: Match, verb: Step, sentence: Sentence) -> str:
    """Whether the sentence states, plans or denies the fact.

    A denial counts anywhere in the verb's clause; `not` and `will` only after its subject.

    ... but | a spokesman denied that Norda, a rival, | had bought | BlueOak
            clause                                   own          end
    """
    words, is_persian = cue_forms(sentence), sentence.language == "fa"
    end = _end_of_verb(words, verb) if is_persian else verb.end
    subject = match.start if match.start < verb.start else max(0, verb.start - _BEFORE_A_VERB)
    clause = _last_of(words, row("modality", "turns"), 0, verb.start)
    own = max(clause, subject if is_persian else _last_of(words, _NEW_VERB, subject, verb.start))
    governing, near = words[clause:end], words[own:end]
    denial = position_of(governing, "denials")
    if denial is not None and not _is_apart(governing[denial : max(0, subject - clause)]):
        # `did not deny` leaves it open.
        return "planned" if is_negated(governing[max(0, denial - 2) : denial]) else "denied"
    is_neither = words[match.start - 1 : match.start] == ["nor"]
    if is_neither or is_negated(near) or _is_denied_later(words[max(end, match.end) :]):
        return "denied"
    if _QUESTION.search(sentence.text) and words[0] in row("modality", "questions"):
        return "planned"
    if _is_carried_out(near):
        return "stated"
    others = [*words[own : verb.start], *words[verb.end : end]]  # to hold talks is no plan
    cues = position_of(words[clause:own], "conditions"), position_of(others, "plans")
    # The rule's last word may be a noun, as in `cut ... {jobs} job`.
    is_ahead = any(_is_yet_to_be(word, sentence) for word in _own_words(match))
    return "planned" if cues != (None, None) or is_ahead else "stated"


def cue_forms(sentence: Sentence) -> list[str]:
    """Each token in the form that the table of cues has.

    A name is no cue: `Theresa May`, `in May`.
    """
    words = []
    for at, token in enumerate(sentence.tokens):
        word = token.folded
        if (
            at
            and token.text[0].isupper()
            and word in ("may", "will", "no")
            and not is_headline(sentence)
        ):
            word = ""
        elif word == "t" and sentence.is_glued(at):
            word = "not"
        elif sentence.language == "ru" and token.kind == "word":
            word = analyse(word).lemma
        words.append(word)
    return words


def _end_of_verb(words: Words, verb: Step) -> int:
    """The end of a Persian verb.

    A Persian rule often names a compound verb's noun, and the verb proper closes the clause.
    """
    limit = min(len(words), verb.end + _AFTER_A_NOUN)
    for at, (word, after) in enumerate(pairwise([*words[verb.end - 1 : limit], ""]), verb.end):
        is_noun = word == "خرید" and after.isalpha() and after not in _CONJUNCTIONS
        if persian_verb(word) and not is_noun:
            return at
    return limit


def _last_of(words: Words, marks: frozenset[str], start: int, end: int) -> int:
    """The place after the last of the marks within a range; `start` if there is none."""
    return next((at + 1 for at in reversed(range(start, end)) if words[at] in marks), start)


def position_of(words: Words, key: str) -> int | None:
    """Where the first cue of a row of the table `modality` starts."""
    cues = row("modality", key)
    return next(
        (
            at
            for at in range(len(words))
            for size in (1, 2, 3)
            if " ".join(words[at : at + size]) in cues
        ),
        None,
    )


def _is_apart(words: Words) -> bool:
    """Whether a comma ends the clause: not the one of `опроверг, что`."""
    pairs = pairwise([*words, ""])
    return any(word in (",", "and") and after not in ("что", "будто") for word, after in pairs)


def is_negated(words: Words) -> bool:
    if any(verb.is_negative for verb in map(persian_verb, words[-1:]) if verb):
        return True
    negations, but = row("modality", "negations"), row("modality", "after a false negation")
    return any(word in negations and after not in but for word, after in pairwise([*words, ""]))


def _is_carried_out(words: Words) -> bool:
    """Whether the words say that it was done: `completed`, but not `hopes to have completed`."""
    at = position_of(words, "completions")
    return at is not None and position_of(words[:at], "plans") is None


def _is_denied_later(words: Words) -> bool:
    """Whether the rest of the sentence denies the fact: `..., but the company denied it`."""
    at = position_of(words, "denials")
    if at is None or is_negated(words[max(0, at - 2) : at]):
        return False
    rest = [word for word in words[at + 1 : at + 4] if word.isalpha()]
    is_of_this = (
        not rest
        or not row("modality", "what was said").isdisjoint(rest)
        or bool(persian_verb(rest[0]))
    )
    return is_of_this and words[at] not in ("declined", "refused", "отказаться")


def _is_yet_to_be(verb: Step, sentence: Sentence) -> bool:
    """Whether the verb's own form puts it in the future: `to buy`, `купит`, `بخرد`."""
    word = sentence.tokens[verb.start].folded
    if sentence.language == "ru":
        return not analyse(word).likeliest.isdisjoint(("futr", "INFN")) or any(
            "futr" in analyse(token.folded).likeliest
            for token in sentence.tokens[max(0, verb.start - 2) : verb.start]
        )
    if sentence.language == "fa":  # news tells of a coming purchase in the present tense
        is_present = any(
            token.folded == "می" for token in sentence.tokens[max(0, verb.start - 1) : verb.end + 1]
        )
        return is_present and lemma(verb.edge.argument) in row("modality", "taking")
    before = [token.folded for token in sentence.tokens[max(0, verb.start - 2) : verb.start]]
    return before[-1:] == ["to"] or before == ["to", "be"]
