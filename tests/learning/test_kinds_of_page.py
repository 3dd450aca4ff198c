"""Whether a page shows one record, a list or none, and of which class."""

from collections import Counter
from pathlib import Path

import pytest

import gleanery

LAMP = """
  Lamp:
    properties:
      name: title
      price: money
      weight: {type: quantity, unit: kg}
      material: text
      socket: text
"""
BOOK = """
  Book:
    properties: {name: title, price: money, author: person, pages: integer}
"""
NAMES = ["Aurora desk lamp", "Birch floor lamp", "Comet pendant", "Dune wall light", "Ember spot"]


def page(title, content):
    return f"""<html><head><title>{title} | Lumen</title></head><body>
    <div class="top"><a href="/">Home</a> <a href="/all">Lamps</a> <a href="/about">About</a></div>
    <div class="content"><h1>{title}</h1>{content}</div><div class="end">Lumen Ltd</div>"""


def cards(numbers):
    return "".join(
        f"""<div class="card"><h3><a href="/lamp/{n}">{NAMES[n]}</a></h3>
        <span class="price">${40 + n}.00</span></div>"""
        for n in numbers
    )


def lamp(n, extra=""):
    return page(
        NAMES[n],
        f"""<p class="price">${40 + n}.00</p><table class="specs">
        <tr><th>Weight</th><td>{n + 1}.5 kg</td></tr>
        <tr><th>Material</th><td>{["oak", "brass", "glass", "clay", "steel"][n]}</td></tr>
        <tr><th>Socket</th><td>E{14 + n}</td></tr></table>{extra}""",
    )


def book(n):
    author = ["Mary Shelley", "Jules Verne", "Anton Chekhov"][n]
    return page(
        ["Frankenstein", "The Green Ray", "The Steppe"][n],
        f"""<div class="book"><p>Author: {author}</p><p>Pages: {200 + n}</p>
        <p>Price: ${9 + n}.50</p></div>""",
    )


def extract(tmp_path, classes, pages):
    (tmp_path / "ontology.yaml").write_text(f"classes:{classes}")
    (tmp_path / "site").mkdir()
    for name, html in pages.items():
        (tmp_path / "site" / f"{name}.html").write_text(html)
    return list(gleanery.extract(tmp_path / "ontology.yaml", tmp_path / "site"))


def counts(records):
    return Counter(Path(record["@source"]).stem for record in records)


REVIEWS = "".join(
    f"""<div class="opinion"><h4>{verdict}</h4><p>I paid ${30 + n}.00 for it, and it has stood on
    my desk for {n + 2} years since then without a fault.</p></div>"""
    for n, verdict in enumerate(["Very bright", "Good value", "A little heavy", "Lovely shade"])
)
BESIDE = {
    "related items": f'<div class="related"><h2>You may also like</h2>{cards([1, 2, 3, 4])}</div>',
    "an unnamed strip": f"<div>{cards([1, 2, 3, 4])}</div>",
    "a basket": f"<div><h2>Your basket</h2>{cards([2, 3])}</div>",
    "reviews": f"<div>{REVIEWS}</div>",
}


@pytest.mark.parametrize("beside", BESIDE)
def test_a_detail_page_stays_one_record(tmp_path, beside):
    (record,) = extract(tmp_path, LAMP, {"lamp": lamp(0, BESIDE[beside])})
    assert (record["name"], record["price"]["amount"]) == (NAMES[0], 40)


@pytest.mark.parametrize("beside", ["related items", "an unnamed strip"])
def test_a_name_and_a_price_are_enough_to_outweigh_a_strip(tmp_path, beside):
    html = page(NAMES[0], f'<p class="price">$40.00</p>{BESIDE[beside]}')
    (record,) = extract(tmp_path, LAMP, {"lamp": html})
    assert (record["name"], record["price"]["amount"]) == (NAMES[0], 40)


OTHERS = {
    "about": page("About us", "<p>We have made lamps by hand for thirty years.</p>"),
    "delivery": page("Delivery", '<div class="terms"><p>Price: $4.90</p></div>'),
    "error": page("Not found", "<p>There is no such page.</p>"),
    "index": page("Site map", "".join(f'<li><a href="/{n}">{n}</a></li>' for n in NAMES)),
}


@pytest.mark.parametrize("beside", ["related items", "an unnamed strip"])
@pytest.mark.parametrize("details", [1, 4])
def test_a_whole_site_gives_details_and_entries_and_nothing_else(tmp_path, beside, details, caplog):
    caplog.set_level("INFO", "gleanery")
    pages = {f"lamp{n}": lamp(n, BESIDE[beside]) for n in range(details)}
    category = page("All lamps", f'<div class="grid">{cards(range(5))}</div>')
    records = extract(tmp_path, LAMP, {**pages, **OTHERS, "category": category})
    assert counts(records) == {**dict.fromkeys(pages, 1), "category": 5}
    assert [r["name"] for r in records] == NAMES + NAMES[:details]
    assert all(f"{name}.html: " in caplog.text for name in OTHERS)


def test_a_template_takes_only_the_class_that_it_shows(tmp_path):
    pages = {f"lamp{n}": lamp(n) for n in range(3)} | {f"book{n}": book(n) for n in range(3)}
    records = extract(tmp_path, LAMP + BOOK, pages)
    assert [record["@type"] for record in records] == ["Book"] * 3 + ["Lamp"] * 3


def test_a_description_for_search_engines_does_not_make_a_list_one_thing(read):
    ontology = """classes:
      Story:
        properties: {title: title, date: date, description: longtext, keywords: text}"""
    names = ["Ferry returns", "Bridge to close", "Library opens late", "Market moves", "New bus"]
    stories = "".join(
        f'<li><a href="/{n}">{name}</a> <i>{n + 1} May 2024</i></li>'
        for n, name in enumerate(names)
    )
    page = f"""<title>News</title><meta name="description" content="All the news of the town">
    <meta name="keywords" content="town, news"><h1>News</h1><ul>{stories}</ul>"""
    assert [record["title"] for record in read(ontology, page)] == names


def test_an_id_alone_makes_no_product(read):
    page = '<title>About us</title><h1>About us</h1><input type="hidden" name="id" value="4821937">'
    assert read("product", page) == []


def test_a_table_of_delivery_charges_lists_no_things(read):
    ontology = "classes:\n  Lamp:\n    properties: {name: title, price: money, bulb: text}"
    lamps = [
        f"<h1>{name}</h1><p>£{len(name)}0</p><p>Bulb: E{len(name)}" for name in ("Arc", "Dome")
    ]
    charges = "".join(
        f"<tr><td>{way}<td>£{len(way)}.99"
        for way in ("Standard", "Next day", "Sunday", "By air", "Abroad")
    )
    delivery = f"<h1>Delivery</h1><table><tr><th>Service<th>Price{charges}</table>"
    assert [record["name"] for record in read(ontology, *lamps, delivery)] == ["Arc", "Dome"]


def test_a_products_variants_in_a_script_are_no_list_of_products(read):
    sizes = '[{"title": "Small", "price": 19.99, "sku": "M-1"}, {"title": "Large", "price": 24.99}]'
    script = f'<script>var meta = {{"product": {{"title": "Mug", "variants": {sizes}}}}};</script>'
    found = read("product", f"<main><h1>Mug</h1><div><span>$19.99</span></div></main>{script}")
    assert [record["name"] for record in found] == ["Mug"]


def test_an_empty_declared_price_on_the_first_page_costs_no_other(read):
    form = '<h1>Mug {0}</h1><span itemprop="price" content="{1}"></span><p class="price">${0}</p>'
    found = read("product", form.format(11, " "), form.format(12, 12), form.format(13, 13))
    assert [record["price"]["amount"] for record in found] == [11, 12, 13]


def test_a_stock_label_in_another_language_outweighs_the_declared_state(read):
    offer = '{"price": 19.99, "priceCurrency": "EUR", "availability": "https://schema.org/InStock"}'
    data = f'{{"@type": "Product", "name": "Tasse", "offers": {offer}}}'
    body = "<h1>Tasse</h1><p>19,99 €</p><p>Disponibilité : <b>Rupture de stock</b></p>"
    html = f'<script type="application/ld+json">{data}</script><main>{body}</main>'
    assert read("product", html)[0]["availability"] == "OutOfStock"
