import re

from gleanery.web.responses import link
from tests.crawler.sites import bike
from tests.web.browsing import expect, visit
from tests.web.stock import BIKES, MARKUP, THREAD, crawl_through, find, prices, served


def test_searching_filtering_and_sorting_work_by_keyboard(tab, stocked):
    visit(tab, stocked, "/")
    for key in ("Tab", "Enter", "Tab"):  # the link that skips the menu, then the first field
        tab.keyboard.press(key)
    tab.keyboard.type("kestrels\n")
    expect(tab.locator("tbody mark")).to_have_text(["Kestrel"] * 4)
    tab.get_by_label("Property", exact=True).select_option("price")
    tab.get_by_label("Comparison").select_option("<")
    tab.get_by_label("Value").press_sequentially("5000 GBP\n")
    expect(tab.get_by_role("status")).to_have_text("2 results")
    tab.get_by_role("link", name="price", exact=True).press("Enter")
    expect(tab.locator("tbody th a")).to_have_text(["Kestrel Tour", "Kestrel Road SL"])
    tab.get_by_text("Download all").press("Enter")
    with tab.expect_download() as download:
        tab.get_by_role("link", name="csv").press("Enter")
    assert download.value.path().read_text(encoding="utf-8").count("\nKestrel") == 2


def test_the_map_shows_a_search_and_starts_one(tab, stocked):
    visit(tab, stocked, "/", near="Tehran", radius=30_000)
    for kind, count in {"result": 3, "circle": 1, "extent": 1}.items():
        expect(tab.locator(f"#map path.{kind}")).to_have_count(count)
    expect(tab.locator(".town", has_text="Tehran")).to_be_visible()
    tab.get_by_label("Within").fill("1000")
    chitgar = min((dot.bounding_box() for dot in tab.locator("path.result").all()), key=_left)
    tab.mouse.click(chitgar["x"] - 10, chitgar["y"])
    expect(tab.locator("tbody th a")).to_have_text(["Chitgar Lake"])
    tab.get_by_label("Within").fill("50000")
    tab.locator("#map").press("Enter")
    expect(tab.get_by_role("status")).to_contain_text("3 results within 50 km")


def test_an_extent_too_small_to_see_gets_a_dot(tab, stocked):
    visit(tab, stocked, "/", q="lake", by="document")
    tab.locator("#map path.speck").hover()
    expect(tab.locator(".leaflet-tooltip")).to_contain_text("tehran.geojson")


def test_a_features_attribute_can_be_chosen_for_a_condition(tab, stocked):
    visit(tab, stocked, "/", q="lake")
    tab.get_by_label("Property").select_option("attributes.kind")
    tab.get_by_label("Value").fill("lake")
    tab.get_by_label("Value").press("Enter")
    expect(tab.locator(".chips")).to_contain_text("attributes.kind=lake")
    expect(tab.get_by_role("status")).to_contain_text("5 results")


def _left(box):
    return box["x"]


def test_tiles_are_used_when_their_address_is_given(tab, stocked_db, shop):
    with served(stocked_db, tiles=shop.url + "/{z}/{x}/{y}.png") as client:
        visit(tab, client, "/", q="Chitgar")
        tab.wait_for_load_state("networkidle")
    assert shop.asked and all(re.fullmatch(r"(/\d+){3}\.png", path) for path in shop.asked)


def test_a_value_leads_to_its_place_on_the_archived_page(tab, stocked):
    visit(tab, stocked, "/", q="gravel", where="price<2000 GBP")
    tab.get_by_role("link", name="Norda Gravel 3").click()
    expect(tab.get_by_role("img", name="price over time, between 1,099 and 1,299")).to_be_visible()
    tab.locator("td", has_text="£1,099").get_by_text("evidence").click()
    expect(tab.frame_locator("iframe").locator("mark")).to_have_text(["£1,099"])


def test_a_fact_shows_its_sentence(tab, stocked):
    visit(tab, stocked, f"/records/{find(stocked, type='BasedIn')[0]['@id']}")
    expect(tab.locator("q").last).to_have_text("Acme Corp. is based in Berlin.")
    expect(tab.locator("q mark").last).to_have_text("Berlin")


def test_a_thread_reads_in_order_and_persian_from_the_right(tab, stocked):
    visit(tab, stocked, "/thread", thread=THREAD)
    expect(tab.locator(".post header b")).to_have_text(["مریم", "Pavel", "Eve"])
    gaps = tab.locator(".post > .prose > div:first-child").evaluate_all(
        """all => all.map(body => {
            const text = document.createRange();
            text.selectNodeContents(body);
            return text.getBoundingClientRect().left - body.getBoundingClientRect().left;
        })"""
    )
    assert gaps[0] > 100 and gaps[1] == 0


def test_extracted_text_stays_text(tab, stocked):
    for record in find(stocked, q="onerror"):
        for path in ("/?q=onerror", f"/records/{record['@id']}"):
            visit(tab, stocked, path)
            expect(tab.locator("main")).to_contain_text(MARKUP)
            assert (
                tab.locator("main :is([onerror], [href^=javascript]), b:text-is('bold')").all()
                == []
            )
    visit(tab, stocked, "/", q="onerror", type="Feature")
    tab.locator("path.result").click()
    expect(tab.locator(".leaflet-popup-content")).to_have_text(MARKUP)


def test_an_archived_page_runs_nothing_and_loads_nothing(tab, empty, shop):
    at = f"{shop.url}/leak"
    shop.pages["/bike/1"] = bike(
        1,
        head=f'<link rel="stylesheet" href="{at}">'
        f'<style>@import "{at}"; p {{ background: url({at}) }}</style>',
        extra=f'<script>document.body.append("it ran")</script>'
        f'<img src="{at}" onerror="fetch(src)">'
        f'<iframe src="{at}"></iframe><p style="background: u\\72l({at})">Nice</p>',
    )
    crawl_through(empty, shop)
    shop.forget()
    visit(tab, empty, "/api/v1/page", source=f"{shop.url}/bike/1")
    expect(tab.locator("body")).to_contain_text("Nice")
    assert "it ran" not in tab.content()
    assert tab.evaluate("origin") == "null"
    assert shop.requests == []


def test_from_an_empty_database_to_a_taught_site(tab, empty, shop):
    visit(tab, empty, "/")
    tab.get_by_role("link", name="Describe your data").click()
    editor = tab.get_by_label("The ontology")
    editor.fill(BIKES.replace("money", "mony"))
    expect(tab.get_by_role("alert")).to_contain_text("did you mean 'money'")
    editor.fill(BIKES)
    tab.get_by_role("button", name="Save").click()
    tab.get_by_role("link", name="Crawl with it").click()
    tab.get_by_label("Where to start").fill(shop.url)
    tab.get_by_role("button", name="Start").click()
    expect(tab.get_by_label("Progress")).to_contain_text("finished")

    visit(tab, empty, "/ontologies")
    editor.fill(BIKES + "      frame: text\n")
    expect(tab.locator("#live td", has_text="steel")).to_have_count(6)

    visit(tab, empty, "/", q="Tundra 1")
    for name in ("Tundra 1", "Evidence for price", "Correct this price"):
        tab.get_by_role("link", name=name).click()
    page = tab.frame_locator("iframe")
    page.get_by_text("Members:").click()
    expect(tab.get_by_role("alert")).to_contain_text("cannot be read as Bike.price")
    page.get_by_role("link", name="€407.00").press("Enter")
    expect(tab.locator("td.new")).to_have_count(6)
    assert prices(empty)[0] == 500
    tab.get_by_role("button", name="Save the correction").click()
    expect(page.locator("mark")).to_have_text(["€407.00"])
    assert prices(empty) == [400 + 7 * n for n in range(6)]


def test_no_page_is_wider_than_a_phone(tab, stocked):
    record = find(stocked, q="gravel")[0]
    tab.set_viewport_size({"width": 360, "height": 700})
    for path in (
        *("/", "/sites", "/changes", "/ontologies?name=bikes", "/crawl", "/api", "/compare"),
        link("/review", site=record["@site"]),
        f"/records/{record['@id']}",
        link("/site", name=record["@site"]),
        link("/teach", source=record["@source"]),
    ):
        visit(tab, stocked, path)
        for option in tab.locator("select[name=site] option").all()[-1:]:
            option.evaluate("option => option.text = 'a-folder-with-a-long-name/'.repeat(4)")
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, path
