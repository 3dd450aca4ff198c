"""Matches whose words fit a rule, though the sentence does not mean what the rule does."""

from itertools import pairwise

from gleanery.language.folding import fold_in_place
from gleanery.language.morphology import analyse, is_function_word, is_inflected
from gleanery.language.tables import row
from gleanery.ontology import Property
from gleanery.prose.terms import Term
from gleanery.prose.text import Sentence
from gleanery.values.numbers import units
from gleanery.values.patterns import Step


def strays(steps: list[Step], verb: Step | None, sentence: Sentence) -> bool:
    """Whether a gap on the way to a name holds a word that shows it to be the wrong name."""
    for gap, following in pairwise(steps):
        if gap.edge.kind == "gap":
            passed = {token.folded for token in sentence.tokens[gap.start : gap.end]}
            if not passed.isdisjoint(row("modality", "strangers")):
                return True
            if following is verb and _has_own_subject(gap, sentence):
                return True
            leads_to_object = (
                verb and gap.start >= verb.end and getattr(following.found, "mention", None)
            )
            if leads_to_object and not passed.isdisjoint(row("modality", "sidetracks")):
                return True
    if verb and sentence.language == "ru":
        return _closes_an_aside(steps[0], verb, sentence)
    return bool(verb and sentence.language == "en" and _takes_something_else(steps, verb, sentence))


def _closes_an_aside(name: Step, verb: Step, sentence: Sentence) -> bool:
    """Whether the first name is no subject, as in `фирма, принадлежащая Ивану Белову, купила`."""
    between = [token.text for token in sentence.tokens[name.end : verb.start]]
    if between != [","] or "VERB" not in analyse(sentence.tokens[verb.start].folded).likeliest:
        return False
    cases = cases_from(
        sentence.token_starts.get(getattr(name.found, "start", 0), name.start), sentence
    )
    return not cases.isdisjoint(("gent", "datv", "ablt")) and "nomn" not in cases


def _takes_something_else(steps: list[Step], verb: Step, sentence: Sentence) -> bool:
    """Whether the name after a verb such as `buy` is not what was bought.

    It is not in `bought Norda's factory`, `bought a Norda frame` or `bought it, and Norda sued`.
    """
    named = (
        step for step in steps if step.start >= verb.end and getattr(step.found, "mention", None)
    )
    name = next(named, None)
    spelt = {step.edge.argument.lower() for step in steps if step.edge.kind == "word"}
    if name is None or spelt.isdisjoint(row("modality", "taking") | {"take", "sell"}):
        return False
    between = [token.folded for token in sentence.tokens[verb.end : name.end]]
    after = sentence.text[name.found.end :]
    if "," in (
        token.text for token in sentence.tokens[verb.end : name.start] if token.kind != "number"
    ):
        return True
    noun = next(iter(after.split()[:1]), "").rstrip(".,")
    is_qualified = noun.isalpha() and noun.islower() and not is_function_word(noun)
    if after.startswith(("'s ", "’s ")):
        return row("modality", "parts of a firm").isdisjoint(
            after.lower().replace(".", " ").split()[1:4]
        )
    is_one_of = between[:1] in (["a"], ["an"]) and row("modality", "parts of a firm").isdisjoint(
        (*between, noun)
    )
    return (
        is_one_of
        and is_qualified
        and not is_inflected(noun)
        and "of" not in between
        and "in" not in between
    )


def is_no_count(prop: Property, term: Term, steps: list[Step], sentence: Sentence) -> bool:
    """Whether an integer is a share or a price and so no count, unless the rule spells its sign."""
    if prop.type != "integer" or prop.is_price:
        return False
    at, end = sentence.token_starts.get(term.start), sentence.token_ends.get(term.end)
    spelt = {step.start for step in steps if step.edge.kind != "gap"}
    if at and at - 1 not in spelt and sentence.tokens[at - 1].text in ("$", "€", "£"):
        return True
    unit = units().after(fold_in_place(sentence.text), term.end)
    return bool(unit and "share" in unit[0] and end not in spelt)


def _has_own_subject(gap: Step, sentence: Sentence) -> bool:
    """Whether the gap before a verb ends one clause, and holds the subject of the next."""
    words = [token.folded for token in sentence.tokens[gap.start : gap.end]]
    verb = sentence.tokens[gap.end].folded
    if verb.endswith("ing") or words[-1] in ("to", "having", "and", "и") or "," in words:
        return False
    return not row("modality", "subordinators").isdisjoint(words[1:-1])


def passes_a_comma(steps: list[Step], sentence: Sentence) -> bool:
    """Whether a match skips a comma or a colon.

    Where a rule has no word of its own, only nearness ties its parts together.
    """
    skipped = (sentence.tokens[one.end : other.start] for one, other in pairwise(steps))
    return any(token.text in ",،:" for tokens in skipped for token in tokens)


def cases_from(at: int, sentence: Sentence) -> frozenset[str]:
    """The grammemes of the first word from a token on; none if the dictionary lacks it."""
    word = next((token.folded for token in sentence.tokens[at:] if token.kind == "word"), ".")
    return analyse(word).possible if analyse(word).is_known else frozenset()
