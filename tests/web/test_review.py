"""Reviewing doubtful and missing properties, and teaching that a record has no value."""

from dataclasses import replace

import pytest

import gleanery
from gleanery.crawler import reread_steps
from gleanery.store.db import Database
from gleanery.store.records import archived_sources, last_used
from gleanery.store.wrappers import DatabaseRepository
from gleanery.wrappers.finds import Find
from tests.crawler.sites import bike, page
from tests.web.browsing import expect, visit
from tests.web.stock import crawl_through, find, prices, served

ONTOLOGY = """
classes:
  Bike:
    properties:
      name: title
      price: money
      weight: {type: quantity, unit: kg}
      frame: text
      phone: phone
"""


def rewrite(db, site, **changes):
    """Give fields of the site's wrapper other attributes, or with None drop them."""
    with Database(db) as database:
        with database.reading() as connection:
            ontology, sources = last_used(connection, "bikes"), archived_sources(connection, site)
        repository = DatabaseRepository(database, ontology)
        [wrapper] = repository.load(site)
        [rule] = wrapper.records
        fields = (
            replace(f, **new) for f in rule.fields if (new := changes.get(f.name, {})) is not None
        )
        rules = (replace(rule, fields=tuple(fields)),)
        repository.save(
            replace(wrapper, records=rules, revision=9, cut=None, pinned=True), "for a test"
        )
        for step in reread_steps(database, ontology, site, sources):
            step()


@pytest.fixture
def unsure(empty, shop, tmp_path):
    """The price is withheld, the weight is doubtful, the frame is lost and there is no phone."""
    crawl_through(empty, shop, text=ONTOLOGY)
    site = find(empty)[0]["@site"]
    price = {"doubtful": True, "confidence": 0.4, "rival": Find(label="Members")}
    rewrite(
        tmp_path / "new.db",
        site,
        price=price,
        weight={"doubtful": True, "confidence": 0.7},
        frame=None,
    )
    return site


def test_each_question_is_settled_with_one_click(tab, empty, unsure):
    questions = empty.get("/api/v1/review", params={"site": unsure}).json()
    assert [(q["property"], q["state"]) for q in questions] == [
        ("price", "withheld"),
        ("frame", "missing"),
        ("weight", "doubtful"),
        ("phone", "missing"),
    ]
    own, rival = (candidate["text"] for candidate in questions[0]["candidates"])

    visit(tab, empty, "/sites")
    tab.get_by_role("link", name="2 doubtful, 2 missing").click()
    expect(tab.frame_locator("iframe").locator("mark")).to_have_text([own, rival])
    answers = {"price": rival, "frame": "steel", "weight": "as read now", "phone": "It has none"}
    for left, (name, answer) in enumerate(answers.items()):
        expect(tab.locator("section")).to_have_count(4 - left)
        tab.get_by_role("region", name=name).get_by_role("button", name=answer).click()
    expect(tab.locator("main")).to_contain_text("No property is doubtful or missing")
    assert prices(empty) == [400 + 7 * n for n in range(6)]
    assert {(r["frame"], "@warnings" in r) for r in find(empty)} == {("steel", False)}
    visit(tab, empty, "/sites")
    expect(tab.locator("tbody .tag")).to_have_text(["sound"])


def test_a_missing_value_is_taught_on_a_page_of_the_users_choice(tab, empty, shop, unsure):
    visit(tab, empty, f"/records/{find(empty, q='Tundra 1')[0]['@id']}")
    tab.get_by_role("link", name="Teach frame").click()
    tab.get_by_label("another page").fill(f"{shop.url}/bike/2")
    tab.get_by_role("button", name="Open").click()
    copy = tab.frame_locator("iframe")
    expect(copy.locator("h1")).to_have_text("Delta 2")
    copy.get_by_role("link", name="steel").click()
    tab.get_by_role("button", name="Save the correction").click()
    expect(copy.locator("mark")).to_have_text(["steel"])
    assert [record["frame"] for record in find(empty)] == ["steel"] * 6

    tab.get_by_role("link", name="weight").click()
    tab.get_by_role("button", name="This record has no weight").click()
    expect(tab.locator("td.lost")).to_have_count(6)
    tab.get_by_role("button", name="Save the correction").click()
    expect(tab.get_by_role("status")).to_contain_text("Saved")
    assert [record["weight"] for record in find(empty)] == [None] * 6


def test_on_a_list_the_entry_that_has_no_value_must_be_named(empty, shop):
    cards = "".join(
        f'<li class="card"><h3>Fjord {n}</h3><p class="price">€{500 + n}.00</p>'
        f"<p>{'Ask us' if n == 4 else 'Frame: steel'}</p></li>"
        for n in range(6)
    )
    shop.pages = {"/": page(f"<ul>{cards}</ul>")}
    crawl_through(empty, shop, text=ONTOLOGY)
    [third] = find(empty, where="price=502")
    asked = {"source": third["@source"], "property": "frame", "absent": True, "save": True}
    assert "choose the entry" in empty.post("/api/v1/teach", json=asked).json()["error"]
    form = empty.get("/teach", params={"source": third["@source"], "record": third["@id"]}).text
    assert '<option value="2" selected>Fjord 2' in form

    empty.post("/api/v1/teach", json=asked | {"entry": 4}).raise_for_status()
    assert [r["frame"] for r in find(empty, sort="price")] == [*["steel"] * 4, None, "steel"]
    [kept] = empty.get("/api/v1/site", params={"name": third["@site"]}).json()["corrections"]
    assert kept["values"].pop("frame") is None
    assert kept["values"] in ({"name": "Fjord 4"}, {"price": "€504.00"})


def test_saved_pages_are_reviewed_with_the_way_to_teach_them(tmp_path):
    (tmp_path / "bikes.yaml").write_text(ONTOLOGY)
    (tmp_path / "1.html").write_text(bike(1), encoding="utf-8")
    list(gleanery.extract(tmp_path / "bikes.yaml", tmp_path / "1.html", db=tmp_path / "a.db"))
    with served(tmp_path / "a.db") as client:
        text = client.get("/review", params={"site": find(client)[0]["@site"]}).text
    assert 'aria-label="phone"' in text and "--examples" in text and "<button" not in text
