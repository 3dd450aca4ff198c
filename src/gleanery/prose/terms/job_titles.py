"""Job titles in running text, each with its grade and its field.

    senior analyst     head of research     первый заместитель министра финансов     وزیر نفت

Only the nouns are listed. The name of the employer, and what describes that, is left out.
"""

from collections.abc import Container
from functools import cache

from gleanery.language.morphology import (
    CASES,
    analyse,
    cases_of,
    inflections,
    is_function_word,
    is_past,
)
from gleanery.language.tables import row
from gleanery.language.tokens import tokenise
from gleanery.prose.names import cues
from gleanery.prose.terms.descriptions import described, qualifies
from gleanery.prose.terms.finders import Fills, Members
from gleanery.prose.text import Mention, Sentence, Use
from gleanery.values.patterns import Step, Vocabulary

_LONGEST_GRADE = 3  # tokens
_LONGEST_FIELD = 8


def find_titles(nouns: Vocabulary, sentence: Sentence) -> Members:
    """The job titles in a sentence, each under the listed noun that it is built on."""
    openers = _russian_openers() if sentence.language == "ru" else _openers()
    words = [word for word in sentence.forms if word in openers or word in sentence.overruled]
    found: Members = {}
    places = sorted(at for word in words for at in sentence.forms[word])
    named = _named_tokens(sentence) if places else set()
    for at in places:
        if hits := nouns.starting_at(sentence, at):
            ends = [(hit.end, hit.name) for hit in hits]
            if (end := _field_end(hits[0].end, sentence, named)) > hits[0].end:
                ends.insert(0, (end, hits[0].name))
            for first in range(_grade_start(at, sentence, named), at + 1):
                found[first] = sorted({*ends, *found.get(first, ())}, reverse=True)
    return found


@cache
def _openers() -> frozenset[str]:
    """The words that a listed title can start with."""
    titles = (*row("positions", "en"), *row("positions", "fa"))
    words = frozenset(tokenise(title)[0].folded for title in titles)
    return words | {word + ending for word in words for ending in ("s", "es", "ی")}


@cache
def _russian_openers() -> frozenset[str]:
    """Every form of the words that open a Russian title.

    Looking a word up among them is far quicker than parsing it.
    """
    words = {tokenise(title)[0].folded for title in row("positions", "ru")}
    return _openers().union(words, *map(inflections, words))


def _named_tokens(sentence: Sentence) -> set[int]:
    starts, ends = sentence.token_starts, sentence.token_ends
    names = (each for each in sentence.mentions if each.start in starts and each.end in ends)
    if sentence.language == "fa":  # `وزیر نفت` is a title, though it names a ministry too
        names = (each for each in names if each.use is not Use.NESTED)
    return {at for name in names for at in range(starts[name.start], ends[name.end])}


def _grade_start(at: int, sentence: Sentence, named: Container[int]) -> int:
    limit = max(0, at - _LONGEST_GRADE)
    while at > limit and at - 1 not in named and _is_a_grade(at - 1, sentence):
        at -= 1
    return at


def _is_a_grade(at: int, sentence: Sentence) -> bool:
    word = sentence.tokens[at].folded
    if word in row("modality", "determiners") or not word.isalpha():
        return False
    if sentence.language == "ru":
        grammemes = analyse(word).likeliest
        return "ADJF" in grammemes and grammemes.isdisjoint(("Apro", "Geox"))
    if sentence.language != "en":
        return False
    # Any other word could be a verb, but for one that follows a name: `EU antitrust chief`.
    follows_a_name = at > 0 and sentence.tokens[at - 1].text[0].isupper()
    return word in cues("en", "ranks") or (follows_a_name and qualifies(at, sentence))


def _field_end(at: int, sentence: Sentence, named: Container[int]) -> int:
    limit = min(len(sentence.tokens), at + _LONGEST_FIELD)
    limit = next((each for each in range(at, limit) if each in named), limit)
    words = [token.folded for token in sentence.tokens[at:limit]]
    if sentence.language == "ru":
        return at + _russian_field(words)
    if sentence.language == "fa":
        return at + _persian_field(words)
    # In `chief executive of drugmaker Novagen` there is none.
    free = next((n for n in range(len(words)) if at + n in described(sentence)), len(words))
    return at + _english_field(words[:free])


def _english_field(words: list[str]) -> int:
    """How many of the words name a title's field: `of research and development`."""
    size = 0
    if words[:1] in (["of"], ["for"]):
        for at, word in enumerate(words[1:], 1):
            if word == "and" and at == size:
                continue
            if not word.isalpha() or is_function_word(word) or is_past(word):
                break
            if word in cues("en", "after a person", "positions"):
                break
            size = at + 1
    return size


def _russian_field(words: list[str]) -> int:
    """How many of the words name a title's field: `промышленности`, `по правам человека`."""
    size, case = 0, "gent"
    for at, word in enumerate(words):
        if word == "по" and at == size:
            case = "datv"
        elif word == "-" or words[at + 1 : at + 2] == ["-"] or (word == "и" and at == size > 0):
            continue
        elif not word.isalpha() or case not in cases_of(word):
            break
        elif "NOUN" in (grammemes := analyse(word).likeliest):
            if at and words[at - 1] == "и" and "anim" in grammemes:  # `директора и основателя`
                break
            size, case = at + 1, case if words[at + 1 : at + 2] == ["и"] else "gent"
        elif "ADJF" not in grammemes or "Apro" in grammemes:
            break
    return size


def _persian_field(words: list[str]) -> int:
    size = 0
    for at, word in enumerate(words):
        if word in cues("fa", "fields", "positions") and (
            at == size or word in cues("fa", "fields")
        ):
            size = at + 1
        elif word not in ("و", "،") or at != size or not size:
            break
    return size


def titles_agree(fills: Fills, sentence: Sentence, has_verb: bool) -> bool:
    """Whether Russian grammar lets a fact's one person hold its job title."""
    names = [term.mention for _, term in fills if term.mention]
    people = [term.mention for prop, term in fills if term.mention and prop.type == "person"]
    if sentence.language != "ru" or len(people) != 1:
        return True
    for step in (step for _, term in fills if term.match for step in term.match.steps()):
        if step.edge.kind == "member" and step.edge.argument == "position":
            cases = _cases_of_title(step, sentence)
            if not cases or not (has_verb or _is_apposed(step, cases, people[0], names, sentence)):
                return False
    return True


def _cases_of_title(title: Step, sentence: Sentence) -> frozenset[str]:
    """The cases that a title can be in; none if it is plural, as in `кандидат в президенты`."""
    words = [token.folded for token in sentence.tokens[title.start : title.end]]
    head = next((at for at, word in enumerate(words) if word in _russian_openers()), 0)
    head += 2 * (words[head + 1 : head + 2] == ["-"])  # only the second part is declined
    is_one_of = title.start > 0 and sentence.tokens[title.start - 1].folded == "из"
    if is_one_of or not analyse(words[head]).is_known:
        return frozenset(CASES)
    return cases_of(words[head], "sing")


def _is_apposed(
    title: Step, cases: frozenset[str], person: Mention, names: list[Mention], sentence: Sentence
) -> bool:
    """Whether the title is this person's own.

    It is not in `сын президента Кении Иван Петров`, nor in `сказал газете «Труд» академик Петров`.
    """
    start = sentence.tokens[title.start].start
    if any(name is not person and name.use is Use.NAME and name.end <= start for name in names):
        return False
    parts = (word.key for word in sentence.words if person.core <= word.start < person.end)
    known = (key for key in parts if analyse(key).is_known)
    own = [cases_of(key, "Name", "sing") | cases_of(key, "Surn", "sing") for key in known]
    shared = frozenset(CASES).intersection(*filter(None, own))
    return not shared or not cases.isdisjoint(shared)
