"""Telling the price from the other amounts beside it: a former price, a saving, an instalment."""

import re
from functools import cache, lru_cache
from itertools import pairwise

from gleanery.language.folding import fold_in_place, phrase
from gleanery.language.phrases import PhraseIndex
from gleanery.language.tables import any_of, row, table
from gleanery.ontology.model import Property
from gleanery.values.numbers.amounts import is_range
from gleanery.values.reading import Reading

# What is left of a score. Only the order matters: a rent is a price per month and a list price
# may be the only one, but a saving or a delivery charge is never the price.
_KEPT = {
    "rate": 0.8,
    "former": 0.6,
    "opening": 0.6,
    "instalment": 0.5,
    "charge": 0.3,
    "saving": 0.25,
}
_TOP_OF_RANGE = 0.7
_LESS_LIKELY = 0.9
_CUE_REACH = 40
_CUE_WORDS = 4  # `12 cuotas sin interés de`
_MEASURE_BEFORE = re.compile(r"\d ?[^\W\d_]{1,5}\.? ?= ?$")  # `1 kg = 4,99 €`
_ASIDE = re.compile(r" ?[(（][^()（）]*")
_WORD = re.compile(r"[^\W\d_]+")


def weigh_roles(prop: Property, prices: list[Reading], folded: str) -> None:
    """Lower the scores of amounts whose neighbouring words give them another role.

    A property that is itself named for a role (`regular_price`, `shipping`) prefers that role.
    """
    wanted = _wanted_roles(prop)
    roles = []
    position = 0
    for price in prices:
        role = _role_before(folded, position, price.start)
        after = _cues("after").after(folded, price.end)
        if after and folded[after[2] : after[2] + 1] == ":":
            after = None  # `$20 Shipping: $5`
        position, later = (after[2], after[0]) if after else (price.end, None)
        if count := _count_of_instalments().match(folded, price.end):
            position, later = count.end(), "instalment"
        roles.append(role or (None if later == "piece" else later))
    has_wanted = not wanted.isdisjoint(roles)
    for price, role in zip(prices, roles, strict=True):
        if role and role not in wanted:
            price.score *= _KEPT[role]
        elif not role and has_wanted:
            price.score *= _LESS_LIKELY
    for (first, second), (one, other) in zip(pairwise(prices), pairwise(roles), strict=True):
        if one in (None, other) and is_range(folded, first.end, second.start):
            second.score = min(second.score, first.score) * _TOP_OF_RANGE
        elif one is None and _adds_tax(first, second, folded):
            first.score = min(first.score, second.score * _LESS_LIKELY)
        elif len(prices) == 2 and _are_rivals(first, second, folded):
            lower, higher = sorted(prices, key=lambda price: price.value["amount"])
            (lower if "former" in wanted else higher).score *= _LESS_LIKELY


def has_role(prop: Property) -> bool:
    """Whether the property is named for an amount beside the price: `discount`, `shipping`."""
    return bool(_wanted_roles(prop))


def is_former_price(prop: Property) -> bool:
    """Whether the property is named as a regular, list or old price."""
    return "former" in _wanted_roles(prop)


def is_rate_label(prop: Property, label: str) -> bool:
    """Whether the label is one such as `Unit price`, which the property does not ask for."""
    folded = fold_in_place(label).rstrip(": ")
    cue = _cues("before").before(folded, len(folded))
    return cue is not None and cue[0] == "rate" and not has_role(prop)


def _are_rivals(first: Reading, second: Reading, folded: str) -> bool:
    """Whether two prices stand side by side, as a crossed-out price and the current one do."""
    between = folded[first.end : second.start].strip()
    is_reduced = first.value["amount"] > second.value["amount"]
    return (
        first.score == second.score
        and first.value["currency"] == second.value["currency"]
        and (not between or (is_reduced and between in row("price_words", "reduced to")))
    )


def _adds_tax(first: Reading, second: Reading, folded: str) -> bool:
    """Whether the second price is the first with tax, in brackets: `£10 (£12 inc VAT)`."""
    aside = _ASIDE.match(folded, first.end)
    return (
        aside is not None
        and aside.end() >= second.end
        and first.value["amount"] < second.value["amount"]
        and any(word in aside[0] for word in row("price_words", "with tax"))
    )


def _role_before(folded: str, position: int, start: int) -> str | None:
    """The role that one of the last few words gives; a longer cue beats a shorter one."""
    if start == 1 and folded[0] in "-–":
        return "saving"
    if folded[max(position, start - 1) : start] in ("-", "–") and position < start - 1:
        return "saving" if folded[start - 2] in " (" else None
    if _MEASURE_BEFORE.search(folded, max(position, start - 10), start):
        return "rate"
    found = list(_WORD.finditer(folded, max(position, start - _CUE_REACH), start))[-_CUE_WORDS:]
    for word in reversed(found):
        if word[0] in row("price_words", "current"):
            return None
        if cue := _cues("before").before(folded, word.end()):
            return cue[0]
    return None


@lru_cache(maxsize=256)
def _wanted_roles(prop: Property) -> frozenset[str]:
    names = [phrase(label) for label in (prop.name, *prop.labels)]
    cues = _cues("before").meanings
    return frozenset(cues[word] for name in names for word in (name, *name.split()) if word in cues)


@cache
def _count_of_instalments() -> re.Pattern[str]:
    """The expression for words such as `in 4 instalments` after an amount."""
    return re.compile(
        rf" ?(?:in|en|em|[x×х]) ?\d\d? {any_of(row('price_words', 'instalment before'))}"
    )


@cache
def _cues(side: str) -> PhraseIndex[str]:
    keys = [key for key in table("price_words") if key.endswith(side)]
    return PhraseIndex({cue: key.split()[0] for key in keys for cue in row("price_words", key)})
