"""The feed's conditions and downloads, the comparison of sites, and charts."""

import pytest

from gleanery.records import Record
from gleanery.store import Store
from gleanery.store.reports import RecordDetails
from gleanery.web.display import charts_of, compared_table
from tests.commands import run
from tests.web.browsing import expect, visit


def test_changes_are_filtered_and_downloaded(tab, stocked):
    visit(tab, stocked, "/changes")
    for condition, count in (("price down", 2), ("price down 10%", 1)):
        tab.get_by_label("Only where").fill(condition)
        tab.get_by_role("button", name="Filter").click()
        expect(tab.locator("tbody tr")).to_have_count(count)
    tab.get_by_text("Download all").click()
    with tab.expect_download() as download:
        tab.get_by_role("link", name="jsonl").click()
    [line] = download.value.path().read_text(encoding="utf-8").splitlines()
    assert "1099" in line
    tab.get_by_label("Only where").fill("prize down")
    tab.get_by_role("button", name="Filter").click()
    expect(tab.get_by_role("alert")).to_contain_text("did you mean 'price'")


@pytest.mark.parametrize(
    "asked",
    [
        {"where": ["added", "weight>10"]},
        {"where": ["price changed"], "since": "1d"},
        {"since": "2999"},
    ],
)
def test_the_feed_gives_what_the_library_gives_even_in_small_steps(
    stocked, stocked_db, monkeypatch, asked
):
    monkeypatch.setattr("gleanery.web.services.changes.LOOKING", 0)
    monkeypatch.setattr("gleanery.web.services.changes.CHUNK", 7)
    reply = stocked.get("/api/v1/changes", params=asked).json()
    found = reply["results"]
    while reply["next"]:
        reply = stocked.get(reply["next"]).json()
        found += reply["results"]
    with Store(stocked_db) as store:
        assert found[::-1] == list(store.changes(**asked))
    assert bool(found) == ("where" in asked)


@pytest.mark.parametrize(
    ("route", "command"),
    [
        ("changes?where=price+down&format=table", ["changes", "--where", "price down"]),
        ("compare?property=price&format=csv", ["export", "--compare", "price"]),
    ],
)
def test_a_download_is_the_commands_file(stocked, stocked_db, tmp_path, route, command):
    run(
        *command,
        "--db",
        str(stocked_db),
        "--format",
        route.rpartition("=")[2],
        "-o",
        str(tmp_path / "a"),
    )
    assert stocked.get(f"/api/v1/{route}").content == (tmp_path / "a").read_bytes()


def test_shops_are_compared_side_by_side(tab, stocked, stocked_db):
    with Store(stocked_db) as store:
        rows = [row.to_dict() for row in store.compare("price")]
    assert stocked.get("/api/v1/compare?property=price").json() == {"results": rows, "next": None}
    visit(tab, stocked, "/")
    tab.get_by_role("link", name="Compare").click()
    expect(tab.locator("tbody tr")).to_have_count(len(rows))
    gravel = tab.locator("tr", has_text="Norda Gravel 3")
    expect(gravel).to_contain_text("1,099 GBP")
    expect(gravel).to_contain_text("RUB")
    expect(gravel.locator(".new")).to_have_count(0)  # pounds are not less than roubles
    tab.get_by_label("Only what several").check()
    tab.get_by_role("button", name="Compare").click()
    shared = [row for row in rows if sum(isinstance(cell, dict) for cell in row.values()) > 1]
    expect(tab.locator("tbody tr")).to_have_count(len(shared))


def test_the_lowest_price_in_a_currency_is_marked():
    def price(amount, currency):
        return {"amount": amount, "currency": currency}

    row = {
        "@id": "1",
        "name": "Desk",
        "a": price(9, "EUR"),
        "b": price(7, "EUR"),
        "c": price(5, "GBP"),
    }
    [laid_out] = compared_table([Record(row)], ["a", "b", "c"]).rows
    assert (laid_out.title, laid_out.lowest) == ("Desk", {"b"})


@pytest.mark.parametrize("gap", [("removed", 10), ("changed", None)])
def test_a_charts_line_breaks_while_there_is_no_value(gap):
    steps = [("added", 10), gap, ("added", 20), ("changed", 30)]
    history = [
        {"change": change, "at": f"2025-03-0{day}T00:00:00Z", "record": {"price": price}}
        for day, (change, price) in enumerate(steps, 1)
    ]
    record = Record({"@site": "a", "@last_seen": "2025-03-05T00:00:00Z", "price": 30})
    [chart] = charts_of([RecordDetails(record, None, [], history)])
    assert [[dot.x for dot in stretch] for stretch in chart.lines["a"]] == [[0, 25], [50, 75, 100]]
