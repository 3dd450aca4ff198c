"""Pages that are about one thing."""

import json

import pytest

LAMP = """
classes:
  Lamp:
    properties:
      name: title
      power: {type: quantity, unit: W}
      weight: {type: quantity, unit: kg}
      colour: text
"""
LAMPS = [
    {"name": "Arc floor lamp", "power": 60, "weight": 7.5, "colour": "Brass"},
    {"name": "Pebble night light", "power": 4, "weight": 0.3, "colour": "Milk white"},
    {"name": "Crane desk lamp", "power": 12, "weight": 1.8, "colour": "Black"},
    {"name": "Halo pendant", "power": 40, "weight": 2.2, "colour": "Copper"},
]
MENU = "<div>" + " ".join(f'<a href="/{w}">{w}</a>' for w in ("Home", "Lamps", "Help")) + "</div>"


def page(name, content, head=""):
    return f"""<html><head><title>{name} - Glow</title>{head}</head>
    <body>{MENU}<h1>{name}</h1>{content}<p>Parcels up to 20 kg ship free.</p></body></html>"""


def rows(lamp):
    return [
        ("Power", f"{lamp['power']} W"),
        ("Weight", f"{lamp['weight']} kg"),
        ("Colour", lamp["colour"]),
    ]


def spelt(form, joint="", around="{}"):
    return lambda pairs: around.format(joint.join(form.format(*pair) for pair in pairs))


def as_columns(pairs):
    labels, values = zip(*pairs, strict=True)
    cells = ["".join(f"<{t}>{x}</{t}>" for x in row) for t, row in (("th", labels), ("td", values))]
    return "<table><tr>{}<tr>{}</table>".format(*cells)


SPECIFICATIONS = {
    "table": spelt("<tr><td>{}<td>{}", around="<table>{}</table>"),
    "spans": spelt(
        "<tr><th>{}</th><td colspan=2>{}</td>",
        around="<table><tr><th rowspan=4>Details</th><th>Bulb</th><td>E27</td>{}</table>",
    ),
    "columns": as_columns,
    "definitions": spelt("<dt>{}<dd>{}", around="<dl>{}</dl>"),
    "lines": spelt("<b>{}:</b> {}", "<br>"),
    "colon first": spelt("<b>{}</b>: {}", "<br>"),
    "one text a line": spelt("<li>{}: {}", around="<ul>{}</ul>"),
    "one text for all": spelt("{}: {}", " | ", "<p>{}</p>"),
    "boxes": spelt("<div><div><span>{}</span></div><div><span>{}</span></div></div>"),
    "captions": spelt("<div><b>{1}</b><br><small>{0}</small></div>"),
}


@pytest.mark.parametrize("form", SPECIFICATIONS)
def test_a_value_follows_its_label_from_row_to_row(read, form):
    def turned(pairs, steps):
        return pairs if form == "captions" else pairs[steps % 3 :] + pairs[: steps % 3]

    spell = SPECIFICATIONS[form]
    pages = [page(lamp["name"], spell(turned(rows(lamp), n))) for n, lamp in enumerate(LAMPS)]
    assert read(LAMP, *pages) == LAMPS


@pytest.mark.parametrize("form", SPECIFICATIONS)
def test_one_page_is_enough(read, form):
    assert read(LAMP, page(LAMPS[0]["name"], SPECIFICATIONS[form](rows(LAMPS[0])))) == LAMPS[:1]


@pytest.mark.parametrize("form", ["table", "definitions", "lines", "boxes"])
def test_an_empty_value_is_not_filled_with_the_next_label(read, form, tmp_path):
    spell, folder = SPECIFICATIONS[form], tmp_path / "wrappers"
    pairs = [[*reversed(rows(lamp))] for lamp in LAMPS]
    read(
        LAMP,
        *(page(a["name"], spell(p)) for a, p in zip(LAMPS, pairs, strict=True)),
        wrappers=folder,
    )
    blank = page("Bare bulb", spell([("Colour", ""), ("Weight", "1 kg"), ("Power", "9 W")]))
    assert read(LAMP, blank, wrappers=folder) == [
        {"name": "Bare bulb", "power": 9, "weight": 1, "colour": None}
    ]


@pytest.mark.parametrize(
    "specification",
    [
        "Мощность: 60 Вт<br>Вес: 7,5 кг<br>Цвет: Brass",
        "<dl><dt>توان<dd>۶۰ وات<dt>وزن<dd>۷۵۰۰ گرم<dt>رنگ<dd>Brass</dl>",
        "<table><tr><td>Leistung<td>60 W<tr><td>Gewicht, kg<td>7,5<tr><td>Farbe<td>Brass</table>",
    ],
)
def test_an_english_ontology_reads_other_languages(read, specification):
    assert read(LAMP, page("Arc floor lamp", specification)) == LAMPS[:1]


def test_a_label_is_told_from_its_twin_by_its_section(read):
    ontology = (
        "classes:\n  Tablet:\n    properties: {name: title, display_type: text, battery_type: text}"
    )
    table = """<table><tr><th rowspan=2>Display<td>Size<td>10 in<tr><td>Type<td>{}
    <tr><th rowspan=2>Battery<td>Life<td>9 h<tr><td>Type<td>{}</table>"""
    tablets = [("Slate 10", "IPS LCD", "Li-Po"), ("Slate Mini", "OLED", "Li-Ion")]
    found = read(ontology, *(page(name, table.format(*types)) for name, *types in tablets))
    assert [tuple(record.values()) for record in found] == tablets


def test_text_is_kept_as_written(read):
    colour = "Тёмно\u00adсиний и\u00a0نقره\u200cاي"
    (record,) = read(LAMP, page("Arc", f"Power: 6 W<br>Weight: 1 kg<br>Colour: {colour}"))
    assert record["colour"] == colour


def test_inline_lists_and_linked_lists_give_their_items(read):
    ontology = """classes:
      Film:
        properties:
          title: title
          director: {type: person, many: true}
          genre: {many: true, vocabulary: [Comedy, Drama]}"""
    content = """
    <div><h4>Directors:</h4> <a href=/p/1>Ada Marsh</a>, <a href=/p/2>Tom Reed</a></div>
    <div><h4>Stars:</h4> <a href=/p/3>Eve Stone</a>, <a href=/p/4>Sam Hill</a></div>
    <p>Genre: Comedy / Science Fiction</p>"""
    assert read(ontology, page("Low Tide", content)) == [
        {
            "title": "Low Tide",
            "director": ["Ada Marsh", "Tom Reed"],
            "genre": ["Comedy", "Science Fiction"],
        }
    ]


def test_a_list_under_its_heading_is_read_across_its_groups(read):
    ontology = """classes:
      Recipe:
        properties:
          title: title
          ingredients: {many: true, examples: [2 cups flour, 1 tbsp oil]}"""
    dough, filling = ["3 cups rye flour", "1 tsp salt, fine"], ["400 g plums", "2 tbsp honey"]
    groups = (
        f"<h3>{h}</h3><ul><li>{'<li>'.join(g)}</ul>"
        for h, g in (("Dough", dough), ("Top", filling))
    )
    content = f"""<h2>Ingredients</h2><div><button>1x</button><button>2x</button></div>
    <div class=parts>{"".join(groups)}</div>
    <h2>Method</h2><ol><li>Mix well.<li>Bake for an hour.</ol>"""
    assert read(ontology, page("Plum tart", content))[0]["ingredients"] == dough + filling


def test_a_known_word_in_the_title_is_a_value_but_the_title_never_is(read):
    ontology = """classes:
      Lamp:
        properties: {name: title, price: money, maker: {vocabulary: [Lumo, Veld]}}"""
    names = [
        "Lumo LX200 floor lamp",
        "Veld V3 desk lamp",
        "Lumo LX90 wall light",
        "Orba K1 bed lamp",
    ]
    found = read(
        ontology, *(page(name, f"<p>Price: ${n + 20}</p>") for n, name in enumerate(names))
    )
    assert [record["maker"] for record in found] == ["Lumo", "Veld", "Lumo", None]


PRICES = {
    "crossed out": ("<p><del>$80.00</del> <ins>$64.99</ins> or $5.42/month</p>", 80),
    "classes": (
        '<div><span class="price-old">$80</span><span class="price">$64.99</span></div>',
        80,
    ),
    "labels": ("<p>List price: $80<br>Our price: $64.99<br>You save: $15.01</p>", 80),
    "cents": ('<div class="price">$64<sup>99</sup></div>', None),
    "range": ('<div class="price">$64.99 – $89.99</div>', None),
}


@pytest.mark.parametrize("form", PRICES)
def test_the_price_is_the_current_one_and_not_a_neighbour(read, form):
    content, regular = PRICES[form]
    card = '<div class="card"><a href="/{0}">Lamp {0}</a><span class="price">${0}.50</span></div>'
    basket = '<div class="minicart">2 items <span class="price">$12.00</span></div>'
    related = f"<div><h3>Related items</h3>{''.join(map(card.format, (21, 22, 23)))}</div>"
    (record,) = read("product", basket + page("Arc floor lamp", content + related))
    assert record["price"] == {"amount": 64.99, "currency": "USD"}
    assert (record["regular_price"] or {}).get("amount") == regular


def test_a_later_sale_does_not_put_the_old_price_in_place_of_the_price(read, tmp_path):
    def offer(name, price):
        return page(name, f'<p class="price">{price}</p><p>SKU: AB-{len(name)}00</p>')

    folder, amount = tmp_path / "wrappers", '<span class="amount">${}</span>'.format
    read("product", *(offer(a["name"], amount(a["power"])) for a in LAMPS), wrappers=folder)
    sale = offer("Moth lamp", f"<del>{amount(50)}</del> <ins>{amount(35)}</ins>")
    assert read("product", sale, wrappers=folder)[0]["price"]["amount"] == 35


def test_a_lazy_image_gives_its_real_address_from_the_base(read):
    content = '<img class="product-image" src="/blank.gif" data-src="img/arc.jpg"><p>Price: $9</p>'
    (record,) = read("product", page("Arc", content, '<base href="https://glow.example/shop/">'))
    assert record["image"] == "https://glow.example/shop/img/arc.jpg"


OFFER = {"@type": "Offer", "price": "64.99", "priceCurrency": "EUR"}
PRODUCT = {"@type": "Product", "name": "Arc floor lamp", "sku": "ARC-60", "offers": OFFER}
STATE = {
    "props": {
        "product": {"title": "Arc floor lamp", "sku": "ARC-60", "price": 64.99, "currency": "EUR"}
    }
}
EMBEDDED = {
    "JSON-LD": '<script type="application/ld+json">{ bad</script>'
    f'<script type="application/ld+json">{json.dumps({"@graph": [PRODUCT]})}</script>',
    "microdata": """<div itemscope itemtype="https://schema.org/Product">
    <meta itemprop="sku" content="ARC-60">
    <div itemprop="offers" itemscope><meta itemprop="price" content="64.99">
    <meta itemprop="priceCurrency" content="EUR"></div></div>""",
    "OpenGraph": """<meta property="product:price:amount" content="64.99">
    <meta property="product:price:currency" content="EUR">
    <meta property="product:sku" content="ARC-60">""",
    "script": f'<script id="__NEXT_DATA__" type="application/json">{json.dumps(STATE)}</script>',
}


@pytest.mark.parametrize("form", EMBEDDED)
def test_embedded_data_gives_what_the_page_does_not_show(read, form):
    text = "<p>" + "A tall lamp for a quiet corner of the room. " * 8 + "</p>"
    (record,) = read("product", page("Arc floor lamp", text + EMBEDDED[form]))
    assert (record["name"], record["sku"]) == ("Arc floor lamp", "ARC-60")
    assert record["price"] == {"amount": 64.99, "currency": "EUR"}


def test_the_code_in_the_address_is_the_product_s_id(read):
    def product(name, code):
        link = f'<link rel="canonical" href="https://glow.example/item/{code}.html">'
        return page(name, f"<p>Price: ${len(name)}</p>", link)

    found = read("product", product("Arc floor lamp", "4410278"), product("Halo", "4410311"))
    assert [record["sku"] for record in found] == ["4410278", "4410311"]


def test_a_model_number_in_the_address_is_no_id(read):
    link = '<link rel="canonical" href="https://glow.example/lumo-lx20045.html">'
    (record,) = read("product", page("Lumo LX20045", "<p>Price: $9</p>", link))
    assert record["sku"] is None


def test_a_state_that_every_sample_shares_is_still_read(read):
    pages = (page(a["name"], f"<p>${a['power']}</p><p>In stock</p>") for a in LAMPS)
    assert [record["availability"] for record in read("product", *pages)] == ["InStock"] * 4


def test_selectors_do_not_depend_on_generated_names(read, tmp_path):
    def release(lamp, suffix):
        return f"""<title>{lamp["name"]}</title><div class="css-{suffix}">
        <h2 class="Title_root__{suffix}">{lamp["name"]}</h2>
        <div class="sc-{suffix} Price_now__{suffix}">${lamp["power"]}</div></div>"""

    folder = tmp_path / "wrappers"
    before = read("product", *(release(lamp, "x7Gk2") for lamp in LAMPS), wrappers=folder)
    (wrapper,) = folder.glob("*.wdml")
    learned = wrapper.read_text()
    assert read("product", *(release(lamp, "9qZw1") for lamp in LAMPS), wrappers=folder) == before
    assert [record["price"]["amount"] for record in before] == [lamp["power"] for lamp in LAMPS]
    assert wrapper.read_text() == learned
    assert "x7Gk2" not in learned.partition("<cut")[0]


def test_things_compared_in_columns_are_a_record_each(read):
    table = """<table><tr><th><th>Arc<th>Halo<tr><th>Power<td>60 W<td>40 W
    <tr><th>Weight<td>7.5 kg<td>2.2 kg</table>"""
    found = read(LAMP, page("Which lamp?", table))
    assert [(r["name"], r["power"], r["weight"]) for r in found] == [
        ("Arc", 60, 7.5),
        ("Halo", 40, 2.2),
    ]
    assert read(LAMP, page("Arc", table))[0]["power"] == 60


def test_the_last_link_of_a_trail_is_not_the_title(read):
    crumb = '<li><a href="/{0}"><span itemprop="title">{0}</span></a>'
    sites = {"Arc": "Desk", "Halo": "Floor", "Dome": "Wall"}
    trails = {name: crumb.format("Lamps") + crumb.format(kind) for name, kind in sites.items()}
    pages = [page(name, f"<ul>{trail}</ul><p>Power: 60 W") for name, trail in trails.items()]
    assert [record["name"] for record in read(LAMP, *pages)] == list(sites)


def test_things_that_are_declared_beside_the_pages_own_are_not_a_list(read):
    node = '{{"@type": "Product", "name": "{}", "sku": "{}"}}'
    block = f'<script type="application/ld+json">{node}</script>'
    blocks = "".join(
        block.format(name, f"LP-{len(name)}0421") for name in ("Halo", "Lantern", "Arc")
    )
    (record,) = read("product", page("Arc", "<p>Price: $9</p>", blocks))
    assert (record["name"], record["sku"]) == ("Arc", "LP-30421")


def test_the_settings_of_an_empty_shell_are_no_record(read):
    ontology = "classes:\n  App:\n    properties: {name: title, version: text, licence: text}"
    shell = '<title>Shelf</title><script>window.appConfig={"version":"2.1.0"}</script><div id=app>'
    assert read(ontology, shell) == []
