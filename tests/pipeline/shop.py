"""A small bicycle shop in several designs."""

import random

from gleanery.documents import Document
from gleanery.ontology import parse_ontology
from gleanery.pipeline import FolderRepository, Pipeline
from gleanery.records import properties_of

BIKE = """
classes:
  Bike:
    properties:
      name: title
      price: money
      gears: integer
      stock: {type: integer, labels: [in stock]}
      maker: {labels: [made by]}
"""
NAMES = "Fjord Tundra Heath Comet Alder Basalt Cirrus Delta Ember Flint Gale".split()
MAKERS = ["Norda", "Blue Oak", "Kestrel Works", "Velo Rossi", "Tern Cycles"]
FRAME = """<!doctype html><html><head><title>{title} | Spoke</title>
<link rel="canonical" href="https://{host}{path}"></head><body>
<nav><a href="/">Home</a> <a href="/bikes/">Bikes</a> <a href="/about">About</a></nav>
{body}<footer>Spoke, since 1990. All rights reserved.</footer></body></html>"""
CLASSIC = """<div class="product"><h1 class="name">{name}</h1>
<div class="buy"><span class="price">{price}</span></div><table class="specs">
<tr><th>Gears</th><td class="a">{gears}</td></tr>
<tr><th>In stock</th><td class="b">{stock}</td></tr>
<tr><th>Made by</th><td class="c">{maker}</td></tr></table>
<p class="blurb">The {name} is at home on any road.</p></div>"""
MODERN = """<main id="item"><section class="hero"><h1>{name}</h1><p class="cost">Price: {price}</p>
</section><dl class="facts"><dt>Maker</dt><dd>{maker}</dd><dt>Stock</dt><dd>{stock}</dd>
<dt>Number of gears</dt><dd>{gears}</dd></dl></main>"""
WORDLESS = """<main id="item">
<section class="top"><h1>{name}</h1><p class="k1">{price}</p></section>
<ul class="k2"><li>{maker}</li><li>{stock}</li><li>{gears}</li></ul></main>"""
UNPRICED = CLASSIC.replace('<span class="price">{price}</span>', "")


def ontology(text=BIKE):
    return parse_ontology(text, "bike.yaml")


def bike(number):
    dice = random.Random(number)
    return {
        "name": f"{NAMES[number % 11]} {NAMES[number // 11 % 11]} {number}",
        "price": {"amount": dice.randrange(300, 990), "currency": "EUR"},
        "gears": dice.randrange(7, 28),
        "stock": dice.randrange(200, 900),
        "maker": dice.choice(MAKERS),
    }


def framed(title, body, path, host="spoke.example"):
    html = FRAME.format(title=title, body=body, path=path, host=host)
    return Document(f"{host}{path}.html", html.encode())


def page(number, design=CLASSIC, host="spoke.example"):
    values = bike(number)
    body = design.format(**values | {"price": f"€{values['price']['amount']}"})
    return framed(values["name"], body, f"/bikes/{number}", host)


def pages(numbers, design=CLASSIC, host="spoke.example"):
    return [page(number, design, host) for number in numbers]


def save(documents, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for number, document in enumerate(documents):
        (folder / f"{number:04}.html").write_bytes(document.data)
    return folder


def run(documents, folder=None, text=BIKE):
    model = ontology(text)
    return list(Pipeline(model, folder and FolderRepository(folder, model)).run(documents))


def values(outcomes):
    return [properties_of(record) for outcome in outcomes for record in outcome.records]


def events(outcomes):
    return [notice.kind for outcome in outcomes for notice in outcome.notices]


def warnings(outcomes):
    return [set(r.get("@warnings", ())) for outcome in outcomes for r in outcome.records]
