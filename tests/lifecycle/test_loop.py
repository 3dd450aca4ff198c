"""From a wrong value to a checked one, by the commands and from Python."""

import json
import re

import pytest

import gleanery
from gleanery.cli.commands.status import status
from tests.commands import run
from tests.crawler.sites import BIKES, Site
from tests.lifecycle.shops import club, shop, shown, wanted
from tests.pipeline.shop import BIKE, save
from tests.web.stock import prices, served, two_price_shop

SOME = range(6)
USUAL, MEMBERS = ([start + 7 * n for n in SOME] for start in (500, 400))


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setattr("gleanery.crawler.rounds.dispatch.TICK", 0.05)
    (tmp_path / "bike.yaml").write_text(BIKE)
    (tmp_path / "bikes.yaml").write_text(BIKES)
    save(shop(SOME), tmp_path / "pages")


@pytest.fixture
def site():
    served = Site(two_price_shop())
    yield served
    served.close()


def write(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def edit(folder, name, find):
    (path,) = folder.glob("*.wdml")
    path.write_text(re.sub(rf"(Bike.{name}[^>]*>\s*)<find[^>]*>", rf"\1{find}", path.read_text()))
    return path


def stored():
    with gleanery.Store() as store:
        return sorted(record["price"]["amount"] for record in store.records())


def feed(**options):
    with gleanery.Store() as store:
        return [change["change"] for change in store.changes(**options)]


def test_the_commands_warn_of_bad_examples_use_the_rest_and_check_them(tmp_path):
    good = {"@source": "pages/0001.html", **club(1)}
    typo = {"@source": "./pages/0002.html", "maker": f"{shown(2)['maker']}zz"}
    write(tmp_path / "right.jsonl", good, {"@source": "pages/nowhere.html", "gears": 3}, typo)
    done = run(
        "extract", "bike.yaml", "pages", "--examples", "right.jsonl", "--wrappers", "w", "--strict"
    )
    found = [json.loads(line)["price"]["amount"] for line in done.stdout.splitlines()]
    assert (done.returncode, found) == (1, wanted(SOME, "club"))
    assert "right.jsonl:2: pages/nowhere.html: no such file" in done.stderr
    assert re.search(f'right.jsonl:3: .*the nearest text is "{shown(2)["maker"]}"', done.stderr)
    checked = run("check", "bike.yaml", "right.jsonl", "--wrappers", "w")
    assert checked.returncode == 1
    assert [line.split(": ")[0] for line in checked.stdout.splitlines()] == [
        "right.jsonl:2",
        "right.jsonl:3",
    ]


def test_check_learns_nothing_and_can_read_the_page_as_it_was_taught(tmp_path):
    examples = [{"@source": "pages/0001.html", **club(1)}]
    list(gleanery.extract("bike.yaml", "pages", wrappers="w"))
    for _ in range(2):
        (difference,) = gleanery.check("bike.yaml", examples, wrappers="w")
        assert (difference.property, difference.found["amount"]) == ("price", shown(1)["price"])
    list(gleanery.extract("bike.yaml", "pages", wrappers="w", examples=iter(examples)))
    assert gleanery.check("bike.yaml", examples, wrappers="w") == []
    save(shop(SOME, rise=5), tmp_path / "pages")
    assert len(gleanery.check("bike.yaml", examples, wrappers="w")) == 1
    assert gleanery.check("bike.yaml", examples, wrappers="w", as_taught=True) == []
    edit(tmp_path / "w", "price", '<find select=".price"/>')
    assert len(gleanery.check("bike.yaml", examples, wrappers="w", as_taught=True)) == 1


def test_a_notebook_has_a_dict_a_data_frame_and_a_report():
    import pandas

    model = {
        "classes": {"Bike": {"properties": {"name": "title", "price": "money", "maker": None}}}
    }
    rows = pandas.DataFrame(
        [{"@source": "pages/0001.html", **club(1)}, {"@source": "pages/0002.html"}]
    )
    report = gleanery.explain(model, "pages", examples=rows)
    assert re.search(rf"price: .*\n.*chosen.*€{shown(1)['club']}", str(report))
    assert report._repr_html_().startswith("<iframe sandbox")
    (record,) = gleanery.Extractor(model, examples=rows).extract(shop([30])[0].data)
    assert record["price"]["amount"] == shown(30)["club"]
    with pytest.raises(gleanery.OntologyError, match=r"\['price'\].*did you mean 'money'"):
        gleanery.load_ontology({"classes": {"Bike": {"properties": {"price": "mony"}}}})


@pytest.mark.parametrize(
    ("find", "status"),
    [('<find select=".nothing"/>', 1), ('<find select="footer"/>', 1), ('<find select=".b"/>', 0)],
)
def test_apply_strict_fails_on_a_field_that_an_edit_broke(tmp_path, find, status):
    list(gleanery.extract("bike.yaml", "pages", wrappers="w"))
    done = run("apply", edit(tmp_path / "w", "gears", find), "pages", "--strict")
    assert (done.returncode, "check failed" in done.stderr) == (status, bool(status))


def test_status_names_the_doubtful_properties_until_they_are_taught(tmp_path, capsys):
    list(gleanery.extract("bike.yaml", "pages", wrappers="w"))
    (path,) = (tmp_path / "w").glob("*.wdml")
    doubt = '<field bind="Bike.price" confidence="0.4" doubtful="true"><rival select=".club b"/>'
    uncut = re.sub("(?s)<cut .*</cut>", "", path.read_text())
    path.write_text(re.sub('<field bind="Bike.price"[^>]*>', doubt, uncut))
    list(gleanery.extract("bike.yaml", "pages", wrappers="w", db="gleanery.db"))
    status(format="table")
    assert re.search(r'check +price: .*40% sure: "€\d+", against "€\d+"', capsys.readouterr().out)
    example = {"@source": "pages/0001.html", **club(1)}
    list(gleanery.extract("bike.yaml", "pages", db="gleanery.db", examples=[example]))
    status(format="table")
    assert "sure" not in capsys.readouterr().out
    assert (stored(), feed()) == (sorted(wanted(SOME, "club")), ["added"] * 6)


def test_a_wrapper_corrected_in_a_folder_is_stored_for_the_next_crawl(tmp_path, site):
    urls = [f"{site.url}/bike/{n}" for n in SOME]
    list(gleanery.extract("bikes.yaml", urls, wrappers="w"))
    path = edit(tmp_path / "w", "price", '<find select="p > b"/>')
    edited = path.read_bytes()
    list(gleanery.extract("bikes.yaml", urls[:2], wrappers="w", db="gleanery.db"))
    gleanery.crawl("bikes.yaml", site.url)
    assert (stored(), path.read_bytes()) == (MEMBERS, edited)


def test_a_crawl_is_taught_with_no_news_in_the_feed_and_undone(tmp_path, site):
    hook = Site({"*": "thanks"})
    try:
        gleanery.crawl("bikes.yaml", site.url, webhook=hook.url)
        hook.forget()
        example = {"@source": f"{site.url}/bike/1", "price": 407}
        gleanery.crawl("bikes.yaml", site.url, examples=[example], webhook=hook.url)
    finally:
        hook.close()
    assert (stored(), feed(), hook.requests) == (MEMBERS, ["added"] * 6, [])
    assert feed(corrections=True).count("changed") == 6
    assert gleanery.check("bikes.yaml", [example]) == []
    listed = json.loads(run("corrections", "bikes.yaml").stdout)
    assert (listed["page"], listed["values"]) == (example["@source"], {"price": 407})
    with pytest.raises(gleanery.UsageError, match="no correction 'nosuch'"):
        gleanery.undo("bikes.yaml", "nosuch")
    assert run("corrections", "bikes.yaml", "--undo", f"{listed['id']}.price").returncode == 0
    assert (stored(), feed(), gleanery.corrections("bikes.yaml")) == (USUAL, ["added"] * 6, [])


def test_a_sources_file_keeps_its_folder_and_the_database_in_step(tmp_path, site):
    write(tmp_path / "right.jsonl", {"@source": f"{site.url}/bike/1", "price": "€407.00"})
    keys = "ontology: bikes.yaml\nwrappers: w\nexamples: right.jsonl"
    (tmp_path / "shops.yaml").write_text(f"{keys}\nsources: ['{site.url}']")
    gleanery.crawl(sources="shops.yaml")
    assert stored() == MEMBERS
    kept = gleanery.corrections("bikes.yaml", wrappers="w")
    assert len(kept) == 1 and kept == gleanery.corrections("bikes.yaml")

    edit(tmp_path / "w", "price", '<find select=".price"/>')
    gleanery.crawl(sources="shops.yaml")
    assert stored() == USUAL

    weight = {"@source": f"{site.url}/bike/2", "weight": 10.2}
    gleanery.crawl("bikes.yaml", site.url, examples=[weight])
    gleanery.crawl(sources="shops.yaml")
    assert len(gleanery.corrections("bikes.yaml", wrappers="w")) == 2
    assert (stored(), feed()) == (USUAL, ["added"] * 6)


def test_a_click_teaches_its_place_and_is_undone_in_the_web_app(tmp_path, site):
    site.pages["/bike/1"] = site.pages["/bike/1"].replace("€407", "€507")
    gleanery.crawl("bikes.yaml", site.url)
    asked = {"source": f"{site.url}/bike/1", "property": "price"}
    with served(tmp_path / "gleanery.db") as client:
        copy = client.get("/teach/copy", params=asked).text
        at = re.search(r'at=(\d+)"[^>]*>€507.00<', copy)[1]
        assert f'name="at" value="{at}"' in client.get("/teach", params=asked | {"at": at}).text
        saved = client.post("/teach", data=asked | {"text": "€507.00", "at": at})
        assert not saved.is_error, saved.text
        assert prices(client) == sorted({*MEMBERS, 507} - {407})
        page = client.get("/site", params={"name": site.url.partition("//")[2]}).text
        client.post(
            "/teach/undo", data=dict(re.findall(r'hidden" name="(\w+)" value="(.*?)"', page))
        )
        assert prices(client) == USUAL
    assert feed() == ["added"] * 6
