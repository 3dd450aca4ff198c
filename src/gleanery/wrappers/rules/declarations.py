"""Settling what a page declares or hides against what it shows, which comes first.

Embedded data is the steadiest place to read from, but it may give a price before tax, in another
unit, from before a sale, or of another item. The whole page is parsed to look only where an excerpt
of its markup does not bear the value out.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from gleanery.documents import Document
from gleanery.language.folding import phrase
from gleanery.language.labels import equivalents
from gleanery.language.tables import row
from gleanery.ontology import Property
from gleanery.ontology.model import labels_of
from gleanery.values import Context, Conventions, PropertyReader, Reading
from gleanery.values.numbers import has_role, is_former_price
from gleanery.values.recognisers import recognise
from gleanery.wrappers.page import excerpts
from gleanery.wrappers.rules.drafts import Draft, Sighting
from gleanery.wrappers.rules.fields import Read
from gleanery.wrappers.rules.headline import PLAIN, PRICE, Shown, Surroundings, text_in_full

SHOWN = "as the page shows it"
"""The path of the evidence for a value that overruled the wrapper's."""

# A shown price over the declared one: with tax; in tomans, for a misread point, or for cents.
_TAXED = (1.04, 1.28)
_UNITS = (0.1, 0.001, 0.01)
_INSTALMENTS = (1.9, 100)
_SAVING = 0.3  # the score of an amount that is called a saving or a charge
_RATE = 0.8
_FIGURES = re.compile(r"\d+(?:[.,٬]\d+)*")
_MOST_EXCERPTS = 8
_STATES = ("availability", "stock", "status", "state", "condition")
_CUT_SHORT = re.compile(r"\s*\[?(?:\.\.\.|…)\]?$")
_LONGEST_STATE = 80


def settle(draft: Draft, fields: Iterable[tuple[PropertyReader, Conventions]]) -> None:
    """Correct those values of a page's one record that its reader would not agree with."""
    if draft.page.document.kind != "html":
        return
    for reader, conventions in fields:
        prop = reader.prop
        seen = draft.sightings.get(prop.name)
        if seen is None or not seen.reads or prop.many:
            continue
        if prop.type == "money" and prop.is_named_price and not has_role(prop):
            _settle_price(draft, prop, seen, conventions)
        elif prop.vocabulary and _is_a_state(prop):
            _settle_state(draft, reader, seen, Context(conventions))
        elif prop.type in ("text", "longtext") and _is_declared(seen):
            _settle_text(draft, prop)


def paired_prices(properties: Mapping[str, Property]) -> list[tuple[str, str]]:
    """The name of each of a class's former prices, with that of its price."""
    money = [prop for prop in properties.values() if prop.type == "money" and not prop.many]
    prices = [prop.name for prop in money if prop.is_named_price and not has_role(prop)]
    return [(prop.name, price) for prop in money if is_former_price(prop) for price in prices[:1]]


def drop_false_former_price(draft: Draft, former: str, current: str) -> None:
    """Clear a former price that is not above the price. Themes call a lone price `regular`."""
    old, new = draft.values[former], draft.values[current]
    if old and new and old["currency"] == new["currency"] and old["amount"] <= new["amount"]:
        draft.clear(former)


@lru_cache(maxsize=256)
def _is_a_state(prop: Property) -> bool:
    """Whether the property changes, unlike a brand or a colour, and so can be stale."""
    return (
        any(word in _STATES for label in labels_of(prop) for word in label.split())
        and prop.type == "text"
    )


def _is_declared(seen: Sighting) -> bool:
    return bool(seen.find.data or seen.find.attribute)


def _settle_price(draft: Draft, prop: Property, seen: Sighting, conventions: Conventions) -> None:
    document, price = draft.page.document, draft.values[prop.name]
    amount, currency = price["amount"], price["currency"]
    context = Context(replace(conventions, currency=currency or conventions.currency))
    if is_declared := _is_declared(seen):
        # The text that is written for people has a decimal sign of its own.
        context.conventions = replace(context.conventions, decimal=None)
        last, cents = f"{amount:.2f}"[:-3][-3:], f"{amount:.2f}"[-2:]
        figures = [f"{last}.{cents}", f"{last},{cents}", last]
    elif seen.find.is_anchored:  # its label says what it is
        return
    else:
        figures = _FIGURES.findall(seen.reads[0].span)[:1]
    score = _score_in_text(amount, figures, document, context)
    if not is_declared:
        if 0 < score < PLAIN:
            _settle_partial_price(draft, prop, score, context)
    elif score < PLAIN or currency == "IRR" or not amount:
        _settle_declared_price(draft, prop, context)


def _score_in_text(
    amount: float, figures: list[str], document: Document, context: Context
) -> float:
    """How plainly the page's text gives the amount as its price; 0 if it is not there."""
    best = 0.0
    around = (excerpt for each in figures for excerpt in excerpts(each, document.markup))
    for excerpt in islice((each for each in around if each.is_in_text), _MOST_EXCERPTS):
        for found in recognise(PRICE, excerpt.line, context):
            if found.value["amount"] == amount and found.score > 0.2:
                best = max(best, 0.6 if excerpt.may_be_crossed_out else found.score)
        if best >= PLAIN:
            break
    return best


def _settle_declared_price(draft: Draft, prop: Property, context: Context) -> None:
    document, declared = draft.page.document, draft.values[prop.name]
    amount = declared["amount"]
    prices = _surroundings(draft).prices(context)
    current = [price for price in prices if not price.is_crossed_out]
    if same := next((price for price in current if price.amount == amount), None):
        if {declared["currency"], same.read.reading.value["currency"]} == {"IRR", "IRT"}:
            _overrule(draft, prop, same.read)
    elif better := _in_its_place(amount, prices, current):
        _overrule(draft, prop, better.read)
    elif not amount and not _says_free(document):
        draft.clear(prop.name)  # shops declare 0 for a price on request


def _in_its_place(amount: float, prices: list[Shown], current: list[Shown]) -> Shown | None:
    """The shown price that explains the declared one; else the only one that is called a price."""
    named = [price for price in current if price.is_named]
    if any(price.amount == amount for price in prices):
        return next((price for price in named or current if price.amount < amount), None)
    for price in (*named, *current) if amount else ():
        ratio = price.amount / amount
        is_taxed = price is (named or current)[0] and _TAXED[0] <= ratio <= _TAXED[1]
        if is_taxed or any(abs(ratio - unit) < unit / 1e6 for unit in _UNITS):
            return price
    return named[0] if len({price.amount for price in named}) == 1 else None


def _settle_partial_price(draft: Draft, prop: Property, score: float, context: Context) -> None:
    """The words beside the amount's element make it an instalment, a rate or a saving."""
    amount = draft.values[prop.name]["amount"]
    prices = [price for price in _surroundings(draft).prices(context) if not price.is_crossed_out]
    if not amount or any(price.amount == amount for price in prices):
        return
    for price in prices:
        is_the_whole = _INSTALMENTS[0] <= price.amount / amount <= _INSTALMENTS[1]
        if price.is_named and (is_the_whole or score == _RATE):
            _overrule(draft, prop, price.read)
            return
    if score < _SAVING:
        draft.clear(prop.name)


def _says_free(document: Document) -> bool:
    texts = (node.text(deep=False) for node in document.tree.css("body *"))
    return any(len(text) < 24 and phrase(text) in row("price_words", "free") for text in texts)


def _settle_state(draft: Draft, reader: PropertyReader, seen: Sighting, context: Context) -> None:
    """Replace a declared or hidden state with the one that the page shows under its label."""
    value = draft.values[reader.prop.name]
    if not _may_say_otherwise(value, reader, draft.page.document, context):
        return
    around = _surroundings(draft)
    states = around.states(reader, context)
    if len({state.reading.value for state in states}) == 1 and states[0].reading.value != value:
        if _is_declared(seen) or not around.shows(seen.reads[0].span):
            _overrule(draft, reader.prop, states[0])


def _may_say_otherwise(
    value: str, reader: PropertyReader, document: Document, context: Context
) -> bool:
    """Whether another word of the vocabulary follows one of the property's labels."""
    texts = {
        text: None
        for label in {label for own in labels_of(reader.prop) for label in equivalents(own)}
        if len(label) > 1
        for excerpt in excerpts(label[1:], document.markup)  # its first letter may be a capital
        for text in excerpt.texts[:3]
        if len(text) <= _LONGEST_STATE
    }
    found = (reading.value for text in texts for reading in reader.read(text, context))
    return any(other != value and other in reader.prop.vocabulary for other in found)


def _settle_text(draft: Draft, prop: Property) -> None:
    """Replace a description that metadata has cut short with the page's whole text of it."""
    text = draft.values[prop.name]
    cut = _CUT_SHORT.search(text[-8:])
    if cut and (whole := text_in_full(draft.page.document, text[: -len(cut[0])])):
        whole = whole if prop.type == "longtext" else whole.replace("\n", " ")
        _overrule(draft, prop, Read(Reading(whole, 0, len(whole), 1.0), whole))


def _surroundings(draft: Draft) -> Surroundings:
    names = (name for name, prop in draft.cls.properties.items() if prop.type == "title")
    titles = (title for name in names if isinstance(title := draft.values[name], str))
    return Surroundings(draft.page.document, next(titles, None))


def _overrule(draft: Draft, prop: Property, read: Read) -> None:
    confidence = draft.evidence[prop.name][0].confidence
    draft.warnings.pop(prop.name, None)
    draft.put(prop, [read], "", SHOWN, confidence)
