import json

import pytest
from typer.testing import CliRunner

from gleanery.cli import app
from gleanery.errors import StoreError, UsageError
from gleanery.export import FORMATS
from gleanery.ontology import load_ontology
from gleanery.ontology.builtins import builtin_names
from tests.geo.reading import collection, feature
from tests.store.storing import euros, failed, page, save, thing


def run(db, *arguments):
    return CliRunner().invoke(app, [*arguments, "--db", str(db)], catch_exceptions=False)


def lines(db, *arguments):
    return [json.loads(line) for line in run(db, *arguments).stdout.splitlines()]


def fill(db):
    spot = {"type": "Point", "coordinates": [51.42, 35.69]}
    for price in (600, 450):
        save(
            db,
            page("a.example/oak", thing(name="Oak\x1b[2J", price=euros(price), text="for lakes")),
            page("g.example/a.kml", thing("Feature", name="Lake", geometry=spot)),
            failed("a.example/elm"),
        )


def test_the_commands_print_json_lines_in_a_pipe(db):
    fill(db)
    (bike,) = lines(db, "export", "--type", "Bike", "--evidence")
    assert bike["@evidence"]["price"][0]["source"] == "https://a.example/oak"
    assert [list(c) for c in lines(db, "changes")] == [["change", "at", "record", "fields"]] * 3
    assert [site["records"] for site in lines(db, "status")] == [{"Bike": 1}, {"Feature": 1}]
    assert [found["@type"] for found in lines(db, "search", "lake")] == ["Feature", "Bike"]
    assert len(lines(db, "search", "lake", "--where", "price<500")) == 1
    (near,) = lines(db, "search", "--near", "Тегеран", "--by", "document")
    assert (near["@source"], near["matches"]) == ("https://g.example/a.kml", 1)


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        (["changes"], "price     600 EUR  450 EUR"),
        (["status"], "blocked    https://a.example/elm: HTTP 503"),
        (["search", "lake"], "for lakes"),
        (["export"], "35.69000,51.42000"),
    ],
)
def test_tables_are_for_people_and_keep_text_as_text(tmp_path, command, shown):
    fill(tmp_path / "a.db")
    table = run(tmp_path / "a.db", *command, "--format", "table").stdout
    assert shown in table
    assert "\x1b" not in table


def test_a_table_of_changes_shows_only_the_attributes_that_moved(tmp_path):
    for depth in (7, 8):
        (tmp_path / "a.json").write_text(collection(feature(name="Oz", use="fish", depth=depth)))
        run(tmp_path / "a.db", "extract", "geo", str(tmp_path / "a.json"))
    last = run(tmp_path / "a.db", "changes", "--format", "table").stdout.splitlines()[-1]
    assert last.split()[-4:] == ["Oz", "attributes.depth", "7", "8"]


@pytest.mark.parametrize(
    ("since", "count"), [("2 days", 3), ("1h30m ago", 3), ("2020", 3), ("2999-01", 0)]
)
def test_since_takes_an_age_or_the_start_of_a_date(tmp_path, since, count):
    fill(tmp_path / "a.db")
    assert len(lines(tmp_path / "a.db", "changes", "--since", since)) == count


def test_status_counts_the_pages_that_it_does_not_name(tmp_path):
    save(tmp_path / "a.db", *(failed(f"a.example/{n}") for n in range(13)))
    assert "and 3 more" in run(tmp_path / "a.db", "status", "--format", "table").stdout


def test_search_writes_a_file(tmp_path):
    fill(db := tmp_path / "test.db")
    run(db, "search", "--near", "Tehran", "-o", str(tmp_path / "near.geojson"))
    (feature,) = json.loads((tmp_path / "near.geojson").read_text())["features"]
    assert feature["properties"]["name"] == "Lake"


def test_export_writes_every_format(tmp_path):
    fill(tmp_path / "a.db")
    for name in set(FORMATS) - {"mbox"}:
        file = tmp_path / f"out.{name}"
        run(tmp_path / "a.db", "export", "--type", "feature", "--format", name, "-o", str(file))
        assert b"Lake" in file.read_bytes() or FORMATS[name].binary, name


def test_wrong_calls_are_refused_with_the_way_out(tmp_path):
    db = tmp_path / "a.db"
    with pytest.raises(StoreError, match="gleanery crawl"):
        run(db, "status")
    fill(db)
    with pytest.raises(UsageError, match="the database itself"):
        run(db, "export", "--format", "csv", "-o", str(db))
    with pytest.raises(UsageError, match="an age: 6h"):
        run(db, "changes", "--since", "lately")
    assert "--radius" in run(db, "search", "--near", "-33.9,18.4").stderr


def test_every_built_in_ontology_can_be_kept(tmp_path):
    for name in builtin_names():
        ontology = load_ontology(name)
        save(tmp_path / "a.db", ontology=ontology)
        assert lines(tmp_path / "a.db", "export", "--type", ontology.concrete[0].name) == []


def test_help_speaks_as_the_manual_does():
    said = CliRunner().invoke(app, ["extract", "--help"]).stdout
    assert "[OPTIONS] ONTOLOGY INPUT..." in said and "str" not in said.replace("strict", "")
    assert "...\n" not in CliRunner().invoke(app, ["--help"]).stdout.partition("Commands")[2]
