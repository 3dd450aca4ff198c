# ruff: noqa: E501 (a page reads best on one line)
"""What a page shows against what it declares."""

import json

import pytest

from gleanery.documents import Document
from gleanery.ontology import parse_ontology
from gleanery.wrappers.finds import Find
from gleanery.wrappers.model import Field, RecordRule, Wrapper
from gleanery.wrappers.profiles import Taught
from gleanery.wrappers.replay.replayer import Replayer
from gleanery.wrappers.verify.states import shown_state

ONTOLOGY = parse_ontology(
    "classes:\n  Item:\n    extends: product.Product\n    properties: {description: longtext}\n"
)
PRICE = Find(data="ld:Product", path="offers.price")
STOCK = Find(data="ld:Product", path="offers.availability")
OTHERS = '<div class="related"><p class="price">£33.00</p><p class="stock">Sold out</p></div>'


def read(name, find, shown, *declared, filled=1.0, wrapper=None, **others):
    scripts = "".join(
        f'<script type="application/ld+json">{json.dumps({"@type": "Product", **data})}</script>'
        for data in declared
    )
    page = f"""<!doctype html><meta charset=utf-8><title>Shop</title>{scripts}<body>
    <header><p class=price>£0.00</p></header><main><h1>Oak board</h1>{shown}{OTHERS}</main>"""
    finds = {"name": Find(select="h1"), name: find, **others}
    fields = tuple(Field(key, (each,), filled=filled) for key, each in finds.items())
    replayer = Replayer(Wrapper("shop", (RecordRule("Item", fields),), **(wrapper or {})), ONTOLOGY)
    (record,) = replayer.replay(Document("1.html", page.encode())).records()
    value = record[name]
    return f"{value['amount']} {value['currency']}" if isinstance(value, dict) else value


def offer(price, currency="GBP", **more):
    return {"offers": {"price": price, "priceCurrency": currency, **more}}


@pytest.mark.parametrize(
    ("declared", "shown", "price"),
    [
        (offer("30.00"), "<p><b>£</b>36.00 <small>inc. VAT</small>", "36 GBP"),
        (offer("30.00"), "<p class=price>£36.00<p>£30.00 ex VAT", "36 GBP"),
        (offer("30.00"), "<p><del>£30.00</del> <ins>£24.00</ins>", "24 GBP"),
        (offer("30.00"), "<p class=price>£19.00", "19 GBP"),
        (offer("30.00"), "<p class=price>£19.00<p hidden>Was it £5?", "19 GBP"),
        (offer("10.500", "EUR"), "<p>10,50 €", "10.5 EUR"),
        (offer("3.499", "EUR"), "<p>3.499 €", "3499 EUR"),
        (offer("1480000", "IRR"), "<p><b>۱,۴۸۰,۰۰۰</b> <i>تومان</i>", "1480000 IRT"),
        (offer("14800000", "IRR"), "<p>۱,۴۸۰,۰۰۰ تومان", "1480000 IRT"),
        (offer("14800000", "IRR"), "<p>۱۴,۸۰۰,۰۰۰ ریال", "14800000 IRR"),
        (offer("0.00"), "<p class=price>Price on request", None),
        (offer("0"), "<p class=price>£12.00", "12 GBP"),
        (offer("0.00"), "<p class=price>Free", "0 GBP"),
        (offer("30.00", "CAD"), "<p class=price>$30.00", "30 CAD"),
        (offer("30.00"), "<p class=price><span></span><p>Gift wrap for £2.00", "30 GBP"),
        (offer("30.00"), "<p class=price>4 payments of £7.50", "30 GBP"),
        (offer("30.00"), "<p class=price style='display: none'>£25.00", "30 GBP"),
        (offer("30.00"), "<p class=price>£10.00<p class=price>£50.00", "30 GBP"),
    ],
)
def test_the_price_is_the_one_that_a_shopper_sees(declared, shown, price):
    assert read("price", PRICE, shown, declared) == price


@pytest.mark.parametrize(
    "how",
    [
        {"filled": None},
        {"wrapper": {"pinned": True}},
        {"wrapper": {"taught": (Taught("1.html", "price", "30"),)}},
    ],
)
def test_a_field_that_a_person_vouched_for_is_read_as_it_stands(how):
    assert read("price", PRICE, "<p class=price>£36.00", offer("30.00"), **how) == "30 GBP"


@pytest.mark.parametrize(
    ("shown", "price"),
    [
        ("<p><b class=price>$50</b><i>/month</i><p>or <b class=price>$1,199</b>", "1199 USD"),
        ("<p><b class=price>945 ₽</b><i>/кг</i><p><b class=price>189 ₽</b><i>/шт</i>", "189 RUB"),
        ("<p><b class=price>945 ₽</b><i>/кг</i>", "945 RUB"),
        ("<p><b class=price>£900</b> pcm<p class=cost>Bond £1,000", "900 GBP"),
        ("<p>Take <b class=price>$10.00</b> off your next order", None),
    ],
)
def test_the_words_beside_a_prices_element_count(shown, price):
    assert read("price", Find(select="b.price"), shown) == price


def test_a_declared_list_price_is_the_former_one():
    parts = [{"price": 90, "priceType": "https://schema.org/StrikethroughPrice"}, {"price": 10}]
    typed = [{"@type": "UnitPriceSpecification", "priceCurrency": "USD", **part} for part in parts]
    find, declared = Find(data="ld:Product", path="offers.spec.price"), {"offers": {"spec": typed}}
    assert read("price", find, "", declared) == "10 USD"
    assert read("regular_price", find, "", declared) == "90 USD"


@pytest.mark.parametrize(("old", "former"), [("£41", None), ("£30", None), ("£50", "50 GBP")])
def test_a_former_price_is_above_the_price(old, former):
    shown = f"<p class=old>{old}<p class=new>£41"
    assert read("regular_price", Find(select=".old"), shown, price=Find(select=".new")) == former


def test_another_things_declaration_is_passed_over():
    declared = [{"name": "Oak", "sku": "A1"}, {"name": "Oak board", "sku": "B2"}]
    assert read("sku", Find(data="ld:Product", path="sku"), "", *declared) == "B2"


@pytest.mark.parametrize(
    ("find", "shown", "state"),
    [
        (STOCK, "<p>Availability: <b>In stock</b>", "InStock"),
        (STOCK, "<p class=stock>В наличии", "InStock"),
        (STOCK, "<p class=stock hidden>In stock", "OutOfStock"),
        (STOCK, "<p>Tell me when it is in stock", "OutOfStock"),
        (Find(select=".no"), "<p class=stock><b>In stock</b><b class='no d-none'>Out of stock</b>", "InStock"),
        (Find(select=".no"), "<p class=no>Out of stock<p class=shop-stock>In stock", "OutOfStock"),
    ],
)  # fmt: skip
def test_a_visible_state_overrules_a_declared_or_a_hidden_one(find, shown, state):
    declared = offer("30.00", availability="https://schema.org/OutOfStock")
    assert read("availability", find, shown, declared) == state


def test_a_text_that_was_cut_short_is_given_in_full():
    find, declared = Find(data="ld:Product", path="description"), {"description": "Oiled twice, a…"}
    shown = "<div><p>Oiled <b>twice</b>, and sanded.<p>Made in Wales.</div>"
    assert read("description", find, shown, declared).startswith("Oiled twice, and sanded.")


def test_a_withdrawn_products_page_is_gone():
    page = b"<title>Shop</title><h1>Sorry, we no longer sell this item</h1><p>Take $10 off."
    assert shown_state(Document("1.html", page)).name == "gone"
