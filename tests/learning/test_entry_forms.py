"""The ways in which the entries of a list show their values."""

import pytest

NAMES = ["Silent River", "Golden Orchard", "Broken Window", "Hidden Letter", "Northern Bridge"]
PEOPLE = ["Anna Weber", "Tom Okafor", "Lena Ortiz", "Mark Chen", "Sara Lindqvist"]
TOWNS = ["Leeds", "Bristol", "Oxford", "Glasgow", "Cardiff"]
SMALL = [3, 1, 5, 2, 4]
LARGE = [722, 48, 1310, 96, 255]
YEARS = [2005, 1998, 2021, 2014, 1987]
SCORES = [4.6, 3.9, 4.1, 4.8, 3.2]
COLUMNS = {"name": NAMES, "who": PEOPLE, "town": TOWNS, "few": SMALL, "lots": LARGE}
COLUMNS |= {"year": YEARS, "score": SCORES, "n": [1, 2, 3, 4, 5]}
LINK = '<a href="/item/{n}">{name}</a>'


def filled(form):
    return [form.format(**{key: row[n] for key, row in COLUMNS.items()}) for n in range(5)]


def listed(read, properties, entry, around="<div>{}</div>"):
    ontology = f"classes:\n  Thing:\n    properties: {{name: title, {properties}}}"
    entries = "".join(filled(entry.replace("LINK", LINK)))
    return read(ontology, f"<title>All things</title><h1>All things</h1>{around.format(entries)}")


CASES = {
    "nouns after figures": (
        "bedrooms: integer, views: integer",
        "<div><h3>LINK</h3><p>{few} beds · {lots} views</p></div>",
        {"bedrooms": SMALL, "views": LARGE},
    ),
    "a rating that is not out of ten": (
        "rating: integer, members: integer",
        "<div><h3>LINK</h3> <span>{year} rating</span> <span>{lots} members</span></div>",
        {"rating": YEARS, "members": LARGE},
    ),
    "figures in the title": (
        "rooms: integer, area: {type: quantity, unit: m2}, price: money",
        '<div><h3><a href="/{n}">{few}-комн. квартира, {lots} м²</a></h3><p>{year} ₽</p></div>',
        {"rooms": SMALL, "area": LARGE},
    ),
    "a row's number is no value": (
        "rating: {type: number, min: 0, max: 10}",
        "<div><span>{n}.</span> LINK <b>{score}</b></div>",
        {"rating": SCORES},
    ),
    "a rating and its count": (
        "rating: number, reviews: integer",
        "<div>LINK<div><span>{score}</span> <span>({lots})</span></div></div>",
        {"rating": SCORES, "reviews": LARGE},
    ),
    "stars as a picture": (
        "rating: integer",
        '<div>LINK <img src="/s.png" alt="{few} out of 5 stars"><p>by {who}</p></div>',
        {"rating": SMALL},
    ),
    "stars as a class": (
        "rating: integer, price: money",
        '<div>LINK <i class="stars rating-{few}"></i><p>${lots}</p></div>',
        {"rating": SMALL},
    ),
    "a year in a citation": (
        "year: integer, author: person",
        "<div>{who}. LINK. <i>Journal of Graphs</i> {lots}, {year}.</div>",
        {"year": YEARS},
    ),
    "a divided line": (
        "city: place, reading_time: {type: duration, unit: min}",
        "<div><h3>LINK</h3><p>{town} — June {n}, {year} — {few} min read</p></div>",
        {"city": TOWNS, "reading_time": SMALL},
    ),
    "a line that goes on after the value": (
        "author: text, points: integer",
        '<div>LINK<p>{lots} points by <a href="/u">{who}</a> | <a href="/h">hide</a></p></div>',
        {"author": PEOPLE},
    ),
    "an icon for a label": (
        "venue: place, price: money",
        '<div>LINK<p><i class="fa fa-map-marker"></i> {name} Hall</p><p>${lots}</p></div>',
        {"venue": filled("{name} Hall")},
    ),
    "bare text between elements": (
        "author: person, phone: phone",
        "<b>{name}</b><br>{who}<br>Tel. +44 113 496 {year}<br><br>",
        {"author": PEOPLE, "phone": filled("+44 113 496 {year}")},
    ),
    "a name that is cut short": (
        "price: money",
        '<div><a href="/{n}" title="{name} and more">{name} a...</a><p>${lots}</p></div>',
        {"name": filled("{name} and more")},
    ),
    "a price in the heading": (
        "price: money, description: text",
        "<div><h4>{name} <span>{lots} €</span></h4><p>With greens from {town} and thyme</p></div>",
        {"name": NAMES, "description": filled("With greens from {town} and thyme")},
    ),
    "icons that are drawn inline": (
        "bedrooms: integer, views: integer",
        '<div>LINK<p><svg><use href="/s.svg#icon-bed"></use></svg><b>{few}</b></p>'
        "<p><svg><title>Views</title></svg><b>{lots}</b></p></div>",
        {"bedrooms": SMALL, "views": LARGE},
    ),
    "a number that could be either of two": (
        "stars: integer, forks: integer, price: money",
        "<div>LINK<p>${year}</p><p>{lots}</p></div>",
        {"stars": [None] * 5, "forks": [None] * 5},
    ),
    "labels that a style sheet prints": (
        "level: integer, length: {type: quantity, unit: m}",
        '<div>LINK<p data-label="Level">{few}</p><p data-label="Length (km)">{n}</p></div>',
        {"level": SMALL, "length": [1000, 2000, 3000, 4000, 5000]},
    ),
    "the ends of a range": (
        "salary_min: integer, salary_max: integer",
        '<div>LINK<p class="salary">{lots} – {year}</p></div>',
        {"salary_min": LARGE, "salary_max": YEARS},
    ),
    "a second price that nothing calls the former one": (
        "price: money, regular_price: money",
        '<div>LINK<p class="price">${year}</p><p>E-book</p><p class="price">${lots}</p></div>',
        {"regular_price": [None] * 5},
    ),
    "a count of ratings is no rating": (
        "rating: number, price: money",
        '<div>LINK<p>${year}</p><p class="rating-count">{lots}</p></div>',
        {"rating": [None] * 5},
    ),
    "cents in a box of their own": (
        "price: number",
        "<div>LINK<div><div>{lots}</div><div><div>2{few}</div><div>€</div></div></div></div>",
        {"price": [float(price) for price in filled("{lots}.2{few}")]},
    ),
    "a state that every entry has": (
        "price: money, in_stock: boolean",
        '<div>LINK<p>${lots}</p><p class="availability">In stock</p></div>',
        {"in_stock": [True] * 5},
    ),
}


@pytest.mark.parametrize(("properties", "entry", "expected"), CASES.values(), ids=CASES)
def test_an_entry_is_read(read, properties, entry, expected):
    records = listed(read, properties, entry)
    assert {name: [record[name] for record in records] for name in expected} == expected


HEADERS = {
    "two rows of headers": (
        "<table><tr><th rowspan=2>Name<th colspan=2>Wind<th colspan=2>Rain"
        "<tr><th>Min<th>Max<th>Min<th>Max</tr>{}</table>",
        "<tr><td>{name}<td>{n}<td>{year}<td>{few}<td>{lots}</tr>",
    ),
    "boxes laid out as a table": (
        '<div><div class="top"><div>Name</div><div>Max rain</div><div>Min rain</div></div>{}</div>',
        '<div class="line"><div>LINK</div><div>{lots}</div><div>{few}</div></div>',
    ),
    "abbreviations": (
        '<table><tr><th>Name<th title="Min rain">L<th><abbr title="Max rain">H</abbr></tr>{}',
        "<tr><td>LINK<td>{few}<td>{lots}</tr>",
    ),
}


@pytest.mark.parametrize(("around", "entry"), HEADERS.values(), ids=HEADERS)
def test_a_header_labels_its_column(read, around, entry):
    records = listed(read, "min_rain: integer, max_rain: integer", entry, around)
    assert [(r["min_rain"], r["max_rain"]) for r in records] == list(zip(SMALL, LARGE, strict=True))


def test_an_advert_that_is_built_like_the_entries_is_none(read):
    cards = filled(f'<div class="card"><h3>{LINK}</h3><span class="price">${{lots}}</span></div>')
    advert = '<h3><a href="/go">Cheap car insurance</a></h3><span class="note">Advertisement</span>'
    cards.insert(2, f'<div class="card">{advert}</div>')
    ontology = "classes:\n  Lamp:\n    properties: {name: title, price: money}"
    assert [
        r["name"] for r in read(ontology, f"<h1>Lamps</h1><div>{''.join(cards)}</div>")
    ] == NAMES


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("{} May 2025", {"date": ["2025-05-10"] * 2 + ["2025-05-11"] * 3}),
        ("Table {}", {"category": ["Table 10"] * 2 + ["Table 11"] * 3}),
    ],
)
def test_a_heading_within_a_list_holds_for_the_entries_under_it(read, heading, expected):
    rows = filled(f"<li>{LINK} <em>{{who}}</em></li>")
    groups = [f"<h2>{heading.format(10)}</h2><ul>", *rows[:2], "</ul>"]
    groups += [f"<h2>{heading.format(11)}</h2><ul>", *rows[2:], "</ul>"]
    kinds = {"date": "date", "category": "text"}
    (name,) = expected
    ontology = (
        f"classes:\n  Talk:\n    properties: {{title: title, by: person, {name}: {kinds[name]}}}"
    )
    records = read(ontology, f"<h1>Programme</h1>{''.join(groups)}")
    assert {name: [record[name] for record in records]} == expected


def test_a_name_with_no_type_is_the_title(read):
    cards = "".join(filled(f"<div><h3>{LINK}</h3><p>${{lots}}</p></div>"))
    records = read("classes:\n  Lamp:\n    properties: {name: text, price: text}", cards)
    assert records == [{"name": n, "price": f"${p}"} for n, p in zip(NAMES, LARGE, strict=True)]


def test_a_figure_goes_with_its_noun_where_one_before_it_is_missing(read, tmp_path):
    ontology = "classes:\n  Flat:\n    properties: {name: title, bedrooms: integer, baths: integer}"
    cards = filled(f"<div>{LINK}<ul><li>{{few}} beds</li><li>{{n}} baths</li></ul></div>")
    read(ontology, "".join(cards), wrappers=tmp_path / "wrappers")
    cards[1] = cards[1].replace("<li>1 beds</li>", "")
    studio = read(ontology, "".join(cards), wrappers=tmp_path / "wrappers")[1]
    assert (studio["bedrooms"], studio["baths"]) == (None, 2)


def test_the_old_price_in_the_usual_place_is_passed_over(read):
    cards = filled(f'<div>{LINK}<p class="price">£{{lots}}</p></div>')
    sales = filled(
        f'<div>{LINK}<p class="price was">£{{year}}</p><p class="now">£{{lots}}</p></div>'
    )
    cards[1::2] = sales[1::2]
    records = read(
        "classes:\n  Lamp:\n    properties: {name: title, price: number}", "".join(cards)
    )
    assert [record["price"] for record in records] == LARGE


def test_a_name_that_may_wrap_is_read_whole(read):
    names = ["Tides", "Tides.<wbr>Core", "Moor.<wbr>Data", "Heron", "Alder.<wbr>Json"]
    cards = (
        f'<li><a href="/{n}">{name}</a> <b>${n + 10}.00</b></li>' for n, name in enumerate(names)
    )
    found = read("product", f"<h1>Products</h1><ul>{''.join(cards)}</ul>")
    assert [r["name"] for r in found] == [name.replace("<wbr>", "") for name in names]


def test_a_menu_without_links_is_a_list_of_dishes(read):
    dishes = filled('<li class="menu-item"><h3>{name}</h3><b class="price">€{few}.50</b></li>')
    about = "<p>Our kitchen is open every day, and cooks what the market has that morning.</p>" * 3
    ontology = "classes:\n  Dish:\n    properties: {name: title, price: money}"
    found = read(ontology, f'<h1>Lunch</h1>{about}<ul class="menu">{"".join(dishes)}</ul>')
    assert [r["name"] for r in found] == NAMES


def test_featured_entries_belong_to_the_list_under_them(read):
    cards = filled(f'<article class="card"><h3>{LINK}</h3><p class="price">${{lots}}</p></article>')
    body = f"<section><div><div>{''.join(cards[:2])}</div></div><div>{''.join(cards[2:])}</div>"
    assert [r["name"] for r in read("product", f"<h1>Products</h1>{body}</section>")] == NAMES
