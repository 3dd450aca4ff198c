"""The ways in which a page about one thing shows its values."""

import json

import pytest

from tests.learning.test_entry_forms import LARGE, NAMES, PEOPLE, SMALL, TOWNS, YEARS, filled


def pages(read, properties, body):
    ontology = f"classes:\n  Company:\n    properties: {{name: title, {properties}}}"
    head = '<base href="https://things.example/"><title>{name}</title>'
    return read(ontology, *filled(head + (body if "<h1>" in body else "<h1>{name}</h1>" + body)))


TIP = '<span class="help">?<span class="tooltip">What this means for you</span></span>'
CASES = {
    "captions after figures": (
        "posts: integer, followers: integer",
        "<div><b>{few}</b> <span>Posts</span> <b>{lots}</b> <span>Followers</span></div>",
        {"posts": SMALL, "followers": LARGE},
    ),
    "a tooltip after the label": (
        "owner: text",
        f"<div><div><span>Owner</span>{TIP}</div><div>{{who}}</div></div>",
        {"owner": PEOPLE},
    ),
    "a unit after the label": (
        "weight: {type: quantity, unit: g}",
        "<table><tr><th>Weight <i>(kg)</i></th><td>{few}</td></tr></table>",
        {"weight": [1000 * kg for kg in SMALL]},
    ),
    "the first row under a heading": (
        "population: integer, founded: integer",
        "<table><tr><th>Founded<td>{year}<sup>[1]</sup><tr><th colspan=2>Population <i>(2021)</i>"
        "<tr><th>Total<td>{lots}<tr><th>Density<td>{few}</table>",
        {"population": LARGE, "founded": YEARS},
    ),
    "a dash after the label": (
        "owner: text",
        "<ul><li>Owner – {who}</li><li>Open all year</li></ul>",
        {"owner": PEOPLE},
    ),
    "a label with a hyphen": (
        "wifi: boolean",
        "<dl><dt>Wi-Fi<dd>✓<dt>Parking<dd>No</dl>",
        {"wifi": [True] * 5},
    ),
    "lines of preformatted text": (
        "city: text, owner: text",
        "<pre>City:  {town}\nOwner: {who}\nSize:  {lots} kB</pre>",
        {"city": TOWNS, "owner": PEOPLE},
    ),
    "a form that only shows": (
        "owner: text",
        '<form><label>Owner</label><input id="holder" readonly value="{who}"></form>',
        {"owner": PEOPLE},
    ),
    "a name under the class's name": (
        "city: place",
        "<h1>Details</h1><dl><dt>Company name<dd>{name}<dt>City<dd>{town}</dl>",
        {"name": NAMES},
    ),
    "paragraphs under a heading": (
        "description: text",
        "<h2>About</h2><p>A calm house in {town}.</p><p>Ask for {who}.</p><h2>Reviews</h2><p>Fine",
        {"description": filled("A calm house in {town}. Ask for {who}.")},
    ),
    "a list in a divided line": (
        "towns: {many: true, vocabulary: [Leeds, Bristol, Oxford, Glasgow]}, year: integer",
        "<p>{year} | {few} hours | {town}, Little Marsh</p>",
        {"towns": [[town, "Little Marsh"] for town in TOWNS], "year": YEARS},
    ),
    "a list as the rows of a table": (
        "ingredients: {many: true}",
        "<h2>Ingredients</h2><table><tr><td>Flour {n}<td>{lots} g<tr><td>Salt {n}<td>{few} g",
        {"ingredients": [row.split("|") for row in filled("Flour {n} {lots} g|Salt {n} {few} g")]},
    ),
    "a list to choose from": (
        "colours: {many: true}",
        "<label>Colour</label><select><option>Choose…<option>Oak<option>{town} grey</select>",
        {"colours": [["Oak", f"{town} grey"] for town in TOWNS]},
    ),
    "breadcrumbs": (
        "category: text, price: money",
        '<ol class="breadcrumb"><li><a href="/">Home</a><li><a href="/all">All</a>'
        '<li><a href="/c">{town}</a><li>{name}</ol><h1>{name}</h1><p>${lots}</p>',
        {"category": TOWNS},
    ),
    "a number after its sign": (
        "sku: {examples: ['4821']}, price: money",
        '<p>${lots}</p><p class="sku">Item #{year}</p>',
        {"sku": list(map(str, YEARS))},
    ),
    "stars to click on": (
        "rating: number, price: money",
        '<p>${lots}</p><p><i data-rating="1"></i><i data-rating="2"></i><i data-rating="3"></i>',
        {"rating": [None] * 5},
    ),
    "a portrait before the picture": (
        "image: image, price: money",
        '<img class="photo" src="/u/{n}.jpg" width="48"><p>${lots}</p>'
        '<p>Sent from {town}</p><img src="/p/{n}.jpg" alt="{name}">',
        {"image": filled("https://things.example/p/{n}.jpg")},
    ),
    "units said twice": (
        "total_time: {type: duration, unit: min}",
        "<p>Total time: {few} <i>hours</i> <b>hrs</b> 10 <i>minutes</i> <b>mins</b></p>",
        {"total_time": [60 * hours + 10 for hours in SMALL]},
    ),
    "a share after the figure": (
        "calories: integer",
        "<p>Calories: {lots}kcal (22%)</p>",
        {"calories": LARGE},
    ),
    "a box of labels beside a box of values": (
        "owner: text, city: text",
        "<table><tr><td>Owner:<br>Rooms:<br>City:<td>{who}<br>{few}<br>{town}</table>",
        {"owner": PEOPLE, "city": TOWNS},
    ),
    "a footnote's mark": (
        "owner: text",
        "<dl><dt>Owner<dd>{who}<sup>[4]</sup></dl>",
        {"owner": PEOPLE},
    ),
    "a rating beside its count": (
        "rating: number, reviews: integer",
        '<p><span>{few} out of 5</span> <a href="#r">{lots} ratings</a></p>',
        {"rating": SMALL, "reviews": LARGE},
    ),
    "the days of an event": (
        "start_date: date, end_date: date",
        "<p>When: {n}–1{n} June 2025</p>",
        {"start_date": filled("2025-06-0{n}"), "end_date": filled("2025-06-1{n}")},
    ),
    "one label under two headings": (
        "weight: {type: quantity, unit: kg}, width: {type: quantity, unit: cm}",
        "<h3>Package</h3><dl><dt>Weight<dd>{lots} kg<dt>Width<dd>{year} cm</dl>"
        "<h3>Oven</h3><dl><dt>Weight<dd>{few} kg<dt>Width<dd>{n} cm</dl>",
        {"name": NAMES, "weight": SMALL},
    ),
    "all the rows under a heading": (
        "opening_hours: text",
        "<h3>Opening hours</h3><table><tr><td>Mon<td>9 to {few}<tr><td>Sat<td>Closed</table>",
        {"opening_hours": filled("Mon 9 to {few} Sat Closed")},
    ),
    "two values under one label": (
        "owner: text, rooms: integer",
        "<p><b>Owner/Rooms:</b> {who} / {few}</p>",
        {"owner": PEOPLE, "rooms": SMALL},
    ),
    "rows of labels over rows of values": (
        "owner: text, city: text",
        "<table><tr><td><b>City</b><td><b>Rooms</b><tr><td>{town}<td>{few}"
        "<tr><td><b>Owner</b><td><b>Built</b><tr><td>{who}<td>{year}</table>",
        {"owner": PEOPLE, "city": TOWNS},
    ),
    "pictures for labels": (
        "owner: text",
        '<table><tr><td><img alt="City"><td>{town}<tr><td><img alt="Owner"><td>{who}</table>',
        {"owner": PEOPLE},
    ),
    "a logo for a value": (
        "brand: organization, price: money",
        '<a class="brand" href="/b"><img src="/b.png" alt="{town} Works"></a><p>${lots}</p>',
        {"brand": filled("{town} Works")},
    ),
    "a menu of the vocabulary's words": (
        "towns: {many: true, vocabulary: [York, Bath, Derby]}, price: money",
        '<p>${lots}</p><p><a href="/y">York</a> <a href="/b">Bath</a> <a href="/d">Derby</a></p>',
        {"towns": [[]] * 5},
    ),
    "a declared price that the page crosses out": (
        "price: number",
        '<script type="application/ld+json">{{"@type": "Company", "price": {year}}}</script>'
        "<p><del>${year}</del> <b>${lots}</b></p>",
        {"price": LARGE},
    ),
    "signs that belong to the value": (
        "colour: text, type: text, steps: {many: true}",
        "<p>Colour: #{year}ff<p>Type: char[{few}]<h2>Steps</h2><ol><li>Choose {town}.<li>Go</ol>",
        {
            "colour": filled("#{year}ff"),
            "type": filled("char[{few}]"),
            "steps": [[f"Choose {town}.", "Go"] for town in TOWNS],
        },
    ),
    "a form to log in under the values": (
        "owner: text",
        '<div><p>Owner: {who}</p><form>Log in to comment <input type="password"></form></div>',
        {"owner": PEOPLE},
    ),
    "a box of labels with no colons": (
        "owner: text, city: text",
        "<div><div><p>Owner<p>City<p>Rooms</div><div><p>{who}<p>{town}<p>{few}</div></div>",
        {"owner": PEOPLE, "city": TOWNS},
    ),
    "prices only of other things": (
        "price: money, owner: text",
        '<p>Owner: {who}</p><aside><ul><li><a href="/a">Stool</a> <b class="cost">£{lots}</b>'
        '<li><a href="/b">Bench</a> <b class="cost">£{year}</b></ul></aside>',
        {"price": [None] * 5},
    ),
    "a declared name in another spelling": (
        "colour: text, owner: text",
        '<script type="application/ld+json">{{"@type": "Product", "color": "{town} red"}}</script>'
        "<p>Owner: {who}</p>",
        {"colour": filled("{town} red")},
    ),
    "pictures after the last text": (
        "tags: {many: true}, image: image",
        '<p>Tags: {town}, new</p><p><img src="/a{n}.jpg"><img src="/b{n}.jpg"></p>',
        {"tags": [[town, "new"] for town in TOWNS]},
    ),
}


@pytest.mark.parametrize(("properties", "body", "expected"), CASES.values(), ids=CASES)
def test_a_page_is_read(read, properties, body, expected):
    records = pages(read, properties, body)
    assert {name: [record[name] for record in records] for name in expected} == expected


def test_declared_steps_are_read_whole_and_out_of_their_sections(read):
    steps = [{"@type": "HowToStep", "name": text[:6], "text": text} for text in NAMES]
    sections = [{"@type": "HowToSection", "name": "Dough", "itemListElement": steps}]
    data = json.dumps({"@type": "Recipe", "name": "Pie", "recipeInstructions": sections})
    ontology = """classes:
      Recipe:
        properties: {name: title, steps: {many: true, same_as: "schema:recipeInstructions"}}"""
    (record,) = read(ontology, f'<h1>Pie</h1><script type="application/ld+json">{data}</script>')
    assert record["steps"] == NAMES


@pytest.mark.parametrize("blank", ["", "—", "N/A", "не указано"])
def test_an_empty_row_is_not_filled_from_the_next(read, blank):
    rows = (
        "<p><b>Writer:</b> {0}<br><b>Town:</b> {1}<br><b>Budget:</b> {2}<br><b>Takings:</b> $9</p>"
    )
    writers, budgets = [*PEOPLE[:2], None, *PEOPLE[3:]], [None, *LARGE[1:]]
    films = zip(NAMES, writers, TOWNS, budgets, strict=True)
    records = read(
        "classes:\n  Film:\n    properties: {name: title, writer: person, budget: money}",
        *(
            f"<h1>{name}</h1>" + rows.format(writer or blank, town, f"${cost}" if cost else blank)
            for name, writer, town, cost in films
        ),
    )
    assert [record["writer"] for record in records] == writers
    assert [record["budget"] and record["budget"]["amount"] for record in records] == budgets


def test_a_heading_that_every_page_has_is_no_title(read):
    form = "<title>Job details</title><h1>Job details</h1><p>Position title: {name}<p>City: {town}"
    records = read("classes:\n  Job:\n    properties: {title: title, city: text}", *filled(form))
    assert [record["title"] for record in records] == NAMES


BOXES = "<div><p>Owner:<p>City:<p>Colour:</div><div><p>{who}<p>{town}<p>Grey {n}</div>"
TRAIL = '<ol class="crumbs"><li><a href="/">Home</a><li><a href="/c">{town}</a><li>{name}</ol>'
LATER = {
    "an empty box": ("city: text, colour: text", BOXES, "<p>Leeds", "<p>", "city"),
    "a part of a line": ("city: place", "<p>{who} · {town} · Open", "Leeds · ", "", "city"),
    "a noun": (
        "bedrooms: integer",
        "<li>{few} beds<li>Lift",
        "3 beds",
        "9 min to Bedford",
        "bedrooms",
    ),
    "a trail": ("category: text", TRAIL, '<li><a href="/c">Leeds</a>', "", "category"),
}


@pytest.mark.parametrize(("properties", "body", "old", "new", "lost"), LATER.values(), ids=LATER)
def test_a_value_that_a_later_page_lacks_is_not_taken_from_beside_it(
    read, tmp_path, properties, body, old, new, lost
):
    ontology = f"classes:\n  Flat:\n    properties: {{name: title, price: money, {properties}}}"
    site = filled("<title>{name}</title><h1>{name}</h1><p>${lots}</p>" + body)
    before = read(ontology, *site, wrappers=tmp_path / "wrappers")[0]
    (after,) = read(ontology, site[0].replace(old, new), wrappers=tmp_path / "wrappers")
    assert before[lost] is not None
    assert after == before | {lost: None}
