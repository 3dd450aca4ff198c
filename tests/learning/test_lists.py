"""Pages that show many records."""

import json
from pathlib import Path

import pytest

import gleanery

EXAMPLES = Path(__file__).parent.parent / "examples"
TEA = """
classes:
  Tea:
    properties: {name: title, price: money, weight: {type: quantity, unit: g}, link: url}
"""
TEAS = [
    ("Dragon Well green", 12.5, 100),
    ("Silver Needle white", 18, 50),
    ("Assam second flush", 7.25, None),
    ("Smoked Lapsang", 7.25, 250),
    ("Iron Goddess oolong", 15, 125),
    ("Roasted Hojicha", 9, 80),
]
MENU = "".join(f'<li><a href="/{w}">{w}</a></li>' for w in "Home Teas Pots Gifts Blog Help".split())
ADVERT = '<div class="banner"><a href="/club">Join the tea club for $30 a year</a></div>'


def page(content, title="Loose teas"):
    return f"""<html><head><title>{title}</title><base href="https://leaf.example/"></head><body>
    <ul class="top">{MENU}</ul><h1>{title}</h1>{content}<footer><ul>{MENU}</ul></footer>"""


def entries(form, teas=TEAS):
    return [
        form.format(
            a=f'<a href="tea/{n}">{name}</a>',
            n=n,
            name=name,
            price=f"${price:.2f}",
            weight=f"{weight} g" if weight else "",
        )
        for n, (name, price, weight) in enumerate(teas)
    ]


def joined(form, between="", teas=TEAS):
    parts = entries(form, teas)
    return "".join([*parts[:2], between, *parts[2:]])


CARD = '<div class="card"><h3>{a}</h3><p class="w">{weight}</p><p class="p">{price}</p></div>'
ROW = "<tr><td>{a}</td><td>{weight}</td><td>{price}</td></tr>"
HEADER = "<tr><th>Tea</th><th>Weight</th><th>Price</th></tr>"
LAYOUTS = {
    "cards": f"<div>{joined(CARD)}</div>",
    "an advert between cards": f"<div>{joined(CARD, ADVERT)}</div>",
    "an advert in an item of the same tag": "<ol>{}</ol>".format(
        joined("<li><h3>{a}</h3><p>{weight}</p><b>{price}</b></li>", f"<li>{ADVERT}</li>")
    ),
    "a grid of rows": "".join(
        f'<div class="row">{"".join(entries(CARD)[at : at + 4])}</div>' for at in (0, 4)
    ),
    "a table": f"<table>{HEADER}{joined(ROW)}</table>",
    "a header of plain cells": f"<table>{HEADER.replace('th>', 'td>')}{joined(ROW)}</table>",
    "an advert between rows": "<table>{}{}</table>".format(
        HEADER, joined(ROW, f'<tr><td colspan="3">{ADVERT}</td></tr>')
    ),
    "two rows for each entry": "<table>{}</table>".format(
        joined('<tr><td colspan="2">{a}</td></tr><tr><td>{weight}</td><td>{price}</td></tr>')
    ),
    "two rows under a spanning cell": "<table>{}</table>".format(
        joined('<tr><td rowspan="2">{a}</td><td>{weight}</td></tr><tr><td>{price}</td></tr>')
    ),
    "terms and definitions": f"<dl>{joined('<dt>{a}</dt><dd>{price}</dd><dd>{weight}</dd>')}</dl>",
    "no wrapper": joined("<h3>{a}</h3><i>{weight}</i> <b>{price}</b><br>"),
    "an advert between runs": joined("<h3>{a}</h3><p>{weight}</p><b>{price}</b>", ADVERT),
    "cards that are links": joined(
        '<a class="t" href="tea/{n}"><h2>{name}</h2><p>{weight}</p><b>{price}</b></a>'
    ),
    "generated class names": "<div>{}</div>".format(
        joined(CARD.replace('"card"', '"Card_root__x7Gk2"').replace('"p"', '"css-1q2w3e"'))
    ),
}


@pytest.fixture
def tea(tmp_path):
    (tmp_path / "tea.yaml").write_text(TEA)
    return gleanery.Extractor(tmp_path / "tea.yaml", wrappers=tmp_path / "wrappers")


def rows(records):
    return [(r["name"], r["price"]["amount"], r["weight"]) for r in records]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_entry_is_a_record_and_nothing_shifts(tea, layout):
    records = tea.extract(page(LAYOUTS[layout]))
    assert rows(records) == TEAS
    assert [r["link"] for r in records] == [f"https://leaf.example/tea/{n}" for n in range(6)]


@pytest.mark.parametrize("count", [1, 3])
def test_the_wrapper_reads_a_later_and_shorter_page(tea, tmp_path, count):
    tea.extract(page(LAYOUTS["cards"]))
    teas = TEAS[::-1][:count]
    assert rows(tea.extract(page(f"<div>{joined(CARD, teas=teas)}</div>"))) == teas
    assert len(list((tmp_path / "wrappers").rglob("*.wdml"))) == 1


def test_selectors_leave_out_generated_names(tea, tmp_path):
    tea.extract(page(LAYOUTS["generated class names"]))
    (wrapper,) = (tmp_path / "wrappers").rglob("*.wdml")
    selectors = [line for line in wrapper.read_text().splitlines() if "select=" in line]
    assert selectors
    assert not any("x7Gk2" in line or "1q2w3e" in line for line in selectors)


def test_equal_entries_are_both_kept(tea):
    teas = [*TEAS, TEAS[-1]]
    assert rows(tea.extract(page(joined(CARD, teas=teas)))) == teas


def test_column_headers_tell_like_values_apart(tmp_path):
    (tmp_path / "peak.yaml").write_text(
        "classes: {Peak: {properties: {name: title, height: integer, prominence: integer}}}"
    )
    peaks = [("Elbrus", 4741, 5642), ("Damavand", 4667, 5609), ("Kazbek", 2353, 5054)]
    body = "".join("<tr><td>{}<td>{}<td>{}".format(*peak) for peak in peaks)
    html = page(f"<table><tr><th>Name<th>Prominence<th>Height{body}</table>", "Peaks")
    records = gleanery.Extractor(tmp_path / "peak.yaml").extract(html)
    assert [(r["name"], r["prominence"], r["height"]) for r in records] == peaks


def test_siblings_with_no_wrapper_are_read_by_an_xml_ontology():
    records = gleanery.extract(EXAMPLES / "rivers.ontology.xml", EXAMPLES / "rivers.html")
    expected = map(json.loads, (EXAMPLES / "rivers.expected.jsonl").read_text().splitlines())
    assert [(r["RiverName"], r["Length"]) for r in records] == [
        (r["RiverName"], r["Length"]) for r in expected
    ]


def test_listing_takes_the_main_list_with_all_of_its_fields():
    card = """<li><img src="data:image/gif;base64,R0" data-src="i/{n}.jpg"><h2>{a}</h2>
    <span hidden>Added to basket</span><time>1{n} March 2024</time> <b>{price}</b></li>"""
    strip = f'<div class="sidebar"><h2>Popular</h2>{joined(CARD, teas=TEAS[:4])}</div>'
    records = gleanery.Extractor("listing").extract(page(f"{strip}<ul>{joined(card)}</ul>"))
    assert len(records) == len(TEAS)
    assert {k: v for k, v in records[1].to_dict().items() if k[0] != "@"} == {
        "title": "Silver Needle white",
        "url": "https://leaf.example/tea/1",
        "text": "Silver Needle white\n11 March 2024 $18.00",
        "price": {"amount": 18, "currency": "USD"},
        "date": "2024-03-11",
        "image": "https://leaf.example/i/1.jpg",
    }


@pytest.mark.parametrize(
    "content",
    [
        "<p>The page that you asked for is gone.</p>",
        "".join(
            f"<p>We have sold tea since {year}, and still do.</p>" for year in range(1990, 1996)
        ),
    ],
    ids=["error", "prose"],
)
def test_listing_finds_nothing_on_a_page_with_only_menus(content, caplog):
    caplog.set_level("INFO", "gleanery")
    assert gleanery.Extractor("listing").extract(page(content)) == []
    assert "no list" in caplog.text


def test_the_only_price_is_the_price_whatever_its_class():
    plain = '<li><h3>{a}</h3><span class="regular-price">{price}</span></li>'
    records = gleanery.Extractor("product").extract(page(f"<ul>{joined(plain)}</ul>"))
    assert [(r["price"]["amount"], r["regular_price"]) for r in records] == [
        (price, None) for _, price, _ in TEAS
    ]


def test_a_crossed_out_price_in_some_entries_is_the_regular_one():
    cards = entries('<li><h3>{a}</h3><div><span class="price">{price}</span></div></li>')
    for n in (1, 4):
        cards[n] = cards[n].replace("<div>", f"<div><del>$2{n}.00</del> ")
    records = gleanery.Extractor("product").extract(page(f"<ul>{''.join(cards)}</ul>"))
    assert [r["price"]["amount"] for r in records] == [price for _, price, _ in TEAS]
    former = [r["regular_price"] and r["regular_price"]["amount"] for r in records]
    assert former == [None, 21, None, None, 24, None]


ITEMS = [{"name": n, "offers": {"price": p, "priceCurrency": "EUR"}} for n, p, _ in TEAS]
ITEM_LIST = {"@type": "ItemList", "itemListElement": [{"item": item} for item in ITEMS]}
STATE = {
    "menu": [{"title": "Home", "url": "/"}, {"title": "Help", "url": "/help"}],
    "page": {"hits": [{"title": name, "price": price, "id": 7} for name, price, _ in TEAS]},
}


@pytest.mark.parametrize("ontology", ["product", "listing"])
@pytest.mark.parametrize(
    "script",
    [
        f'<script type="application/ld+json">{json.dumps(ITEM_LIST)}</script>',
        f'<script id="__NEXT_DATA__" type="application/json">{json.dumps(STATE)}</script>',
    ],
    ids=["ItemList", "state"],
)
def test_a_list_that_only_embedded_data_has(ontology, script):
    records = gleanery.Extractor(ontology).extract(page(f'<div id="app"></div>{script}'))
    name = "name" if ontology == "product" else "title"
    assert [(r[name], r["price"]["amount"]) for r in records] == [tea[:2] for tea in TEAS]


def test_three_linked_entries_are_a_list_though_two_cost_the_same(read):
    rows = "".join(entries("<dt>{a}</dt><dd>{price}</dd>", TEAS[1:4]))
    assert [tea["price"]["amount"] for tea in read(TEA, page(f"<dl>{rows}</dl>"))] == [
        18,
        7.25,
        7.25,
    ]


def test_a_class_may_have_a_name_of_one_letter(read):
    ontology = "classes:\n  书:\n    properties: {name: title, price: money}"
    (record,) = read(ontology, "<title>Rivers</title><h1>Rivers</h1><p>Price: $12</p>")
    assert (record["name"], record["price"]["amount"]) == ("Rivers", 12)


def test_a_value_in_em_beside_one_in_i_is_read(read):
    ontology = """classes:
      Tea:
        properties: {name: title, price: money, weight: {type: quantity, unit: g}}"""
    teas = {"Assam Gold": 100, "Sencha Green": 250, "Keemun Red": 50, "Nilgiri Frost": 75}
    entry = '<li><a href="/t/{1}">{0}</a> <i>€{2}.50</i> <em>{1} g</em></li>'
    entries = "".join(entry.format(name, grams, len(name)) for name, grams in teas.items())
    found = read(ontology, f"<h1>Teas</h1><ul>{entries}</ul>")
    assert [record["weight"] for record in found] == list(teas.values())
