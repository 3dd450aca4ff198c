"""Prices that data gives in cents."""

import json

import pytest

import gleanery

ITEMS = "classes:\n  Item: {from: list, properties: {name: title, price: money}}"
CENTS = {"Trail Mug": 1999, "Canyon Flask": 3450, "Summit Stove": 12900, "Camp Spork": 550}
PRICES = [19.99, 34.5, 129, 5.5]


def amounts(records):
    return [record["price"]["amount"] for record in records]


def product(name, cents, shown):
    sizes = [{"title": "Small", "price": cents}, {"title": "Large", "price": cents + 500}]
    data = json.dumps({"product": {"title": name, "price": cents, "variants": sizes}})
    return (
        f"<html><title>{name}</title><main><h1>{name}</h1><p class=price>{shown}</p></main>"
        f"<script>var meta = {data};</script>"
    )


def test_embedded_prices_count_in_the_unit_that_the_page_shows(read):
    records = read("product", *(product(n, c, f"${c / 100:.2f}") for n, c in CENTS.items()))
    assert amounts(records) == PRICES
    assert amounts(records[0]["variants"]) == [19.99, 24.99]


def test_whole_prices_stay_as_they_are(read):
    records = read("product", *(product(n, c, f"{c} Kč") for n, c in CENTS.items()))
    assert amounts(records[0]["variants"]) == [1999, 2499]


def test_an_attribute_in_cents(read):
    rows = (
        f'<li data-price="{cents}"><a href="/p/{n}">{name}</a> <span>${cents / 100:.2f}</span>'
        for n, (name, cents) in enumerate(CENTS.items())
    )
    assert amounts(read(ITEMS, f"<html><ul>{''.join(rows)}</ul>")) == PRICES


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        (lambda cents: {"priceInCents": cents}, PRICES),
        (lambda cents: {"price": str(cents), "currency_minor_unit": 2}, PRICES),
        (lambda cents: {"price": {"amount": cents, "divisor": 100}}, PRICES),
        (lambda cents: {"price": cents}, [*CENTS.values()]),
    ],
)
def test_a_reply_says_what_its_prices_count_in(tmp_path, members, expected):
    items = [{"name": name, "currency": "USD"} | members(cents) for name, cents in CENTS.items()]
    (tmp_path / "reply.json").write_text(json.dumps(items))
    (tmp_path / "items.yaml").write_text(ITEMS)
    assert amounts(gleanery.extract(tmp_path / "items.yaml", tmp_path / "reply.json")) == expected
