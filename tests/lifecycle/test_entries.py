"""Examples on a list: each is about its own entry, and is compared exactly."""

import pytest

import gleanery

TEAS = {"classes": {"Tea": {"properties": {"name": "title", "price": "money"}}}}
PRICES = {"Assam Gold": 19, "Sencha C++": 31, "Keemun Red": 12, "Nilgiri Frost": 10000001}


@pytest.fixture
def page(tmp_path):
    entry = '<li><a href="/t/{1}">{0}</a> <b class="price">€{1}</b></li>'
    entries = "".join(entry.format(*tea) for tea in PRICES.items())
    (tmp_path / "teas.html").write_text(f"<h1>Teas</h1><ul>{entries}</ul>", encoding="utf-8")
    return tmp_path / "teas.html"


@pytest.mark.parametrize(
    ("name", "price", "is_right"),
    [
        ("Assam Gold", "€19", True),
        ("Assam Gold", "£19", False),
        ("Sencha C#", 31, False),
        ("Nilgiri Frost", 10000005, False),
    ],
)
def test_check_tells_signs_and_large_numbers_apart(page, tmp_path, name, price, is_right):
    list(gleanery.extract(TEAS, page, wrappers=tmp_path / "w"))
    example = {"@source": str(page), "name": name, "price": price}
    assert (not gleanery.check(TEAS, [example], wrappers=tmp_path / "w")) == is_right


def test_a_second_entry_can_be_taught_the_value_that_the_first_was(page, tmp_path):
    rows = [{"@source": str(page), "name": name, "price": None} for name in list(PRICES)[::2]]
    for count in (1, 2):
        list(gleanery.extract(TEAS, page, wrappers=tmp_path / "w", examples=rows[:count]))
    (file,) = (tmp_path / "w").glob("*.wdml")
    assert file.read_text().count('name="price"') == 2


def test_a_page_without_an_address_is_of_the_one_site_that_was_taught(page):
    entry = '<li><a href="/t/{1}">{0}</a> <b class="price">€{1}</b> <i class="club">€{1}.50</i>'
    html = "<h1>Teas</h1><ul>" + "".join(entry.format(*tea) for tea in list(PRICES.items())[:3])
    page.write_text(html, encoding="utf-8")
    example = {"@source": str(page), "name": "Assam Gold", "price": 19.5}
    records = gleanery.Extractor(TEAS, examples=[example]).extract(html)
    assert [record["price"]["amount"] for record in records] == [19.5, 31.5, 12.5]
