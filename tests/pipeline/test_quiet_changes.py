"""Changes after which the old place still gives something that looks like a value."""

import random
import re

import pytest

from tests.pipeline.shop import NAMES, events, framed, run, values, warnings

DESK = """
classes:
  Desk:
    properties:
      name: title
      price: money
      weight: {type: quantity, unit: kg}
      width: {type: quantity, unit: cm}
      designer: person
      added: date
"""
PEOPLE = ["Anna Weber", "Tom Okafor", "Lena Ortiz", "Mark Chen", "Julia Novak", "Peter Quinn"]
TOWNS = ["Leeds", "Bristol", "Oxford", "Glasgow", "Cardiff"]
PRICE = '<p class="price">£{price}</p>'
FACTS = {
    "Weight": "{weight} kg",
    "Width": "{width} cm",
    "Height": "{height} cm",
    "Designer": "{designer}",
    "Added": "{day:02}/{month:02}/2023",
}
RELATED = "".join(
    f'<li><a href="/desks/{n}">Stool {n}</a> <!-- --><span class="cost">£{{other{n}}}</span></li>'
    for n in range(3)
)
LATER = range(40, 46)


def desk(number):
    dice = random.Random(number)
    return {
        "name": f"{NAMES[number % 11]} {NAMES[number // 11 % 11]} {number}",
        "price": 4 * dice.randrange(30, 200),
        "weight": dice.randrange(8, 30),
        "width": dice.randrange(60, 160),
        "height": dice.randrange(60, 160),
        "designer": dice.choice(PEOPLE),
        "town": dice.choice(TOWNS),
        "day": 20 if number % 3 == 0 else 7,
        "month": dice.randrange(1, 7),
        **{f"other{n}": dice.randrange(120, 800) for n in range(3)},
    }


def table(facts):
    rows = "".join(f"<tr><th>{label}</th><td>{text}</td></tr>" for label, text in facts.items())
    return f'<table class="specs">{rows}</table>'


def items(facts):
    return f'<ul class="facts">{"".join(f"<li>{text}</li>" for text in facts.values())}</ul>'


def line(facts):
    return f'<p class="facts">{" · ".join(facts.values())}</p>'


def breaks(facts):
    return f'<p class="facts">{"<br>".join(facts.values())}</p>'


def without(label):
    return {other: text for other, text in FACTS.items() if other != label}


def desks(numbers, specs, price=PRICE):
    design = f'<main><h1 class="name">{{name}}</h1>{price}{specs}</main>'
    design += f'<aside class="related"><ul>{RELATED}</ul></aside>'
    pages = []
    for number in numbers:
        own = desk(number)
        body = design.format(**own, grams=1000 * own["weight"], sale=3 * own["price"] // 4)
        pages.append(framed(own["name"], body, f"/desks/{number}"))
    return pages


def column(outcomes, name):
    return [record[name] for record in values(outcomes)]


def expected(numbers, name):
    return [desk(number)[name] for number in numbers]


@pytest.fixture
def read(tmp_path):
    return lambda pages, text=DESK: run(pages, tmp_path, text)


@pytest.mark.parametrize("numbers", [[40], LATER])
@pytest.mark.parametrize("form", [items, line, breaks])
def test_a_neighbour_that_slides_into_a_place_is_withheld(read, form, numbers):
    assert column(read(desks(range(12), form(FACTS))), "width") == expected(range(12), "width")
    later = read(desks(numbers, form(without("Width"))))
    assert column(later, "width") == [None] * len(numbers)
    if form is not line or len(numbers) > 1:  # a line with fewer parts simply has no such value
        assert all("width" in names for names in warnings(later))
    assert column(later, "weight") == expected(numbers, "weight")


def test_a_place_that_is_added_after_a_value_does_not_disturb_it(read):
    doubts = warnings(read(desks(range(12), items(FACTS))))[0]  # no label tells width from height
    later = read(desks(LATER, items(FACTS | {"Town": "{town}"})))
    assert column(later, "width") == expected(LATER, "width")
    assert not events(later) and warnings(later) == [doubts] * len(LATER)


@pytest.mark.parametrize("numbers", [[40], LATER])
def test_a_sold_out_product_does_not_get_the_price_of_a_related_one(read, numbers):
    read(desks(range(12), table(FACTS)))
    later = read(desks(numbers, table(FACTS), "<p>Sold out</p>"))
    assert column(later, "price") == [None] * len(numbers)


def test_another_measure_in_the_same_row_is_not_taken(read):
    read(desks(range(12), table(FACTS)))
    later = read(desks(LATER, table(FACTS).replace("Width", "Depth")))
    assert column(later, "width") == [None] * len(LATER)


@pytest.mark.parametrize("before", [FACTS, without("Weight") | {"Weight (kg)": "{weight}"}])
def test_a_unit_in_a_new_label_is_obeyed_from_the_first_page(read, before):
    read(desks(range(12), table(before)))
    grams = table(without("Weight") | {"Weight (g)": "{grams}"})
    for number, specs in enumerate([grams, table(before), grams], 40):
        assert column(read(desks([number], specs)), "weight") == expected([number], "weight")


def test_a_price_that_moves_into_embedded_data_is_followed(read):
    read(desks(range(12), table(FACTS)))
    data = (
        '<script type="application/ld+json">{{"@type": "Product", "name": "{name}",'
        ' "offers": {{"price": {price}, "priceCurrency": "GBP"}}}}</script>'
    )
    later = read(desks(LATER, table(FACTS), data))
    assert [price["amount"] for price in column(later, "price")] == expected(LATER, "price")


def test_a_known_price_is_not_followed_once_it_is_crossed_out(read):
    read(desks(range(12), table(FACTS)))
    sale = '<p class="price was">£{price}</p><p class="sale-price">£{sale}</p>'
    prices = column(read(desks(range(4), table(FACTS), sale)), "price")
    assert [price["amount"] for price in prices] == [3 * desk(n)["price"] // 4 for n in range(4)]


def test_a_known_amount_takes_the_currency_of_its_new_label(read):
    read(desks(range(12), table({"Price (£)": "{price}"} | FACTS), ""))
    later = read(desks(range(6), table({"Price (€)": "{price}"} | FACTS), ""))
    assert {price["currency"] for price in column(later, "price")} == {"EUR"}


def test_a_value_with_no_looks_outlives_the_renaming_of_its_class(read):
    text = DESK + "      finish: text\n"
    facts = FACTS | {"Finish": "{town} oak"}
    boxes = "".join(f'<div class="{name.lower()}">{value}</div>' for name, value in facts.items())
    read(desks(range(12), f"<div>{boxes}</div>"), text)
    renamed = re.sub(r'class="(\w+)"', lambda name: f'class="x{name[1][::-1]}"', boxes)
    later = read(desks(LATER, f"<div>{renamed}</div>"), text)
    assert column(later, "finish") == [f"{town} oak" for town in expected(LATER, "town")]


def test_an_edit_outlives_the_repair_of_another_field(read, tmp_path):
    read(desks(range(12), table(FACTS)))
    (path,) = tmp_path.glob("*.wdml")
    path.write_text(
        re.sub('<find[^>]*"Width"[^>]*>', '<find select="tr:nth-child(3) td"/>', path.read_text())
    )
    later = read(desks(LATER, table(FACTS).replace("Weight", "Mass")))
    assert events(later) == ["repaired"] and column(later, "width") == expected(LATER, "height")


def test_a_price_that_gains_the_class_old_is_passed_over(read):
    read(desks(range(12), table(FACTS)))
    sale = '<p class="price old">£{price}</p><p class="price special">£{sale}</p>'
    (price,) = column(read(desks([40], table(FACTS), sale)), "price")
    assert price["amount"] == 3 * desk(40)["price"] // 4


MONTH_FIRST = table(FACTS | {"Added": "{month:02}/{day:02}/2023"})


def test_a_new_order_of_day_and_month_is_taken_up(read):
    read(desks(range(12), table(FACTS)))
    later = read(desks(LATER, MONTH_FIRST))
    assert column(later, "added") == ["2023-{month:02}-{day:02}".format(**desk(n)) for n in LATER]
    assert events(later) == ["repaired"] and not any(warnings(later))
    assert not events(read(desks(LATER, MONTH_FIRST)))


def test_dates_in_both_orders_are_flagged_where_they_are_ambiguous(read):
    read(desks(range(12), table(FACTS)))
    later = read(desks([42], table(FACTS)) + desks([44, 45], MONTH_FIRST))
    assert warnings(later) == [set(), {"added"}, set()]


def test_a_pinned_wrapper_flags_dates_in_a_new_order(read, tmp_path):
    read(desks(range(12), table(FACTS)))
    (path,) = tmp_path.glob("*.wdml")
    path.write_text(pinned := re.sub("<wrapper id", '<wrapper pinned="true" id', path.read_text()))
    later = read(desks(LATER, MONTH_FIRST))
    assert all("added" in names for names in warnings(later))
    assert "repair failed" in events(later) and path.read_text() == pinned


LISTED = "classes: {Desk: {properties: {name: title, url: url, price: money, designer: person}}}"
CARD = '<div class="card"><h3><a href="/desks/{number}">{name}</a></h3>%s<ul>%s</ul></div>'
ENTRY = CARD % (PRICE, "<li>{designer}</li><li>{town}</li><li>{width} cm</li>")


def lists(numbers, *entries, frame="<div>%s</div>"):
    pages = []
    for page in numbers:
        texts = (
            entries[n % len(entries)].format(**desk(n), number=n, sale=3 * desk(n)["price"] // 4)
            for n in range(8 * page, 8 * page + 8)
        )
        pages.append(framed("Desks", "<h1>Desks</h1>" + frame % "".join(texts), f"/all/{page}"))
    return pages


def test_a_neighbour_that_slides_in_a_list_is_withheld(read):
    assert column(read(lists(range(3), ENTRY), LISTED), "designer")[0] == desk(0)["designer"]
    later = read(lists([5], ENTRY.replace("<li>{designer}</li>", "")), LISTED)
    assert column(later, "designer") == [None] * 8
    assert warnings(later) == [{"designer"}] * 8


def test_entries_that_go_on_sale_keep_a_price(read):
    read(lists(range(3), ENTRY), LISTED)
    sale = ENTRY.replace(PRICE, '<p class="price was">£{price}</p><p class="now">£{sale}</p>')
    later = read(lists(range(5, 8), ENTRY, sale), LISTED)
    prices = [desk(n)["price"] * (3 if n % 2 else 4) // 4 for n in range(40, 64)]
    assert [price["amount"] for price in column(later, "price")] == prices


def test_a_table_that_is_turned_into_cards_keeps_its_fields(read):
    row = (
        '<tr><td><a href="/desks/{number}">{name}</a></td><td>£{price}</td><td>{designer}</td></tr>'
    )
    head = "<table><tr><th>Name</th><th>Price</th><th>Designer</th></tr>%s</table>"
    read(lists(range(3), row, frame=head), LISTED)
    later = read(lists(range(5, 8), ENTRY.replace(' class="price"', "")), LISTED)
    assert column(later, "designer") == expected(range(40, 64), "designer")
    assert events(later) == ["repaired"]
