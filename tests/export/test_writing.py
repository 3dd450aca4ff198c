import io
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from gleanery.errors import OutputError, UsageError
from gleanery.export import printable, write_records, write_rows
from gleanery.ontology import parse_ontology
from gleanery.records import Record
from tests.databases import postgresql  # noqa: F401
from tests.export.samples import BIKES, BIKES_AND_SHOPS, FULL, NAMES, RECORDS, STORE, bike


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


def shown(monkeypatch, records, width=200, **options):
    monkeypatch.setenv("COLUMNS", str(width))
    monkeypatch.setattr(sys, "stdout", Terminal(io.BytesIO()))
    write_records(records, BIKES, **options)
    return sys.stdout.buffer.getvalue().decode()


def untouchable():
    pytest.fail("a record was pulled")
    yield


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"format": "cvs"}, "did you mean 'csv'"),
        ({"output": "out.doc"}, "names no format"),
        ({"output": "out.db"}, "-o sqlite:///out.db"),
        ({"output": "nowhere/out.csv"}, "folder nowhere does not exist"),
        ({"output": ".", "format": "csv"}, "is a folder"),
        ({"output": "sqlite://out.db"}, "sqlite:///records.db"),
        ({"output": "ftp://me:secret@example/x"}, "names no database"),
        ({"output": "sqlite:///out.db", "format": "csv"}, "leave out --format"),
    ],
)
def test_a_wrong_call_is_refused_before_any_work(options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UsageError, match=message) as refusal:
        write_records(untouchable(), BIKES, **options)
    assert "secret" not in str(refusal.value)
    assert not list(tmp_path.iterdir())


def test_a_pipe_gets_json_lines_or_one_table_with_no_mark(capsys):
    write_records(RECORDS, BIKES)
    assert capsys.readouterr().out.startswith('{"@type":"Bike"')
    write_records([FULL, STORE], BIKES_AND_SHOPS, format="csv")
    header, _, shop = capsys.readouterr().out.splitlines()
    assert header.startswith("name,")
    assert shop.endswith("Тверь,Shop,about.html,")


def test_a_terminal_gets_a_table_that_fits(monkeypatch):
    header, _, row = shown(monkeypatch, [FULL], width=100).splitlines()
    assert header.split()[:3] == ["name", "price", "weight"]
    assert "1299.5 EUR" in row
    assert len(row) <= 100
    assert "price     1299.5 EUR\n" in shown(monkeypatch, [FULL], width=40)


@pytest.mark.parametrize("format", ["table", "jsonl", "csv", "xml", "ttl"])
def test_no_format_lets_a_page_command_the_terminal(monkeypatch, format):
    text = shown(monkeypatch, [bike("a\x1b[2J\x9b\u202eb")], format=format)
    assert "[2J" in text
    assert not {"\x1b", "\x9b", "\u202e"} & set(text)


def test_a_binary_format_is_not_shown(monkeypatch):
    with pytest.raises(UsageError, match=r"-o records\.xlsx"):
        shown(monkeypatch, untouchable(), format="xlsx")


def test_printable_keeps_half_spaces():
    assert printable("می‌شود\n\x1b\udcff") == "می‌شود \\u001b\\udcff"


def test_rows_of_a_report(capsys):
    rows = [{"change": "changed", "fields": {"price": {"from": 5, "to": 4}}}]
    assert write_rows(rows, format="csv") == 1
    assert capsys.readouterr().out.split() == [
        "change,fields.price.from,fields.price.to",
        "changed,5,4",
    ]
    with pytest.raises(UsageError, match="not available here"):
        write_rows(rows, format="ttl")


@pytest.mark.parametrize("format", ["jsonl", "csv", "ttl"])
def test_a_closed_pipe_is_quiet(format):
    script = (
        "from gleanery.export import write_records; from gleanery.records import Record;"
        f"write_records([Record({{'a': 'x' * 99}})] * 2000, None, format='{format}')"
    )
    reading, writing = os.pipe()
    os.close(reading)
    run = subprocess.run([sys.executable, "-c", script], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (run.returncode, run.stderr) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
@pytest.mark.parametrize("format", ["jsonl", "xlsx", "ttl", "parquet"])
def test_a_full_disk_is_named(format):
    with pytest.raises(OutputError, match="/dev/full: cannot be written: No space"):
        write_records(RECORDS * 50, BIKES, output="/dev/full", format=format)


def test_a_table_is_replaced_only_if_gleanery_wrote_it(tmp_path):
    url = f"sqlite:///{tmp_path}/out.db"
    with closing(sqlite3.connect(tmp_path / "out.db", isolation_level=None)) as database:
        write_records(RECORDS[:2], BIKES, output=url)
        database.execute("CREATE INDEX mine ON Bike (name)")
        write_records([FULL], BIKES, output=url)
        database.execute("CREATE TABLE shop (city)")
        with pytest.raises(OutputError, match="'Shop' that gleanery did not write"):
            write_records([*RECORDS, STORE], BIKES_AND_SHOPS, output=url)
        assert database.execute("SELECT name FROM Bike INDEXED BY mine").fetchall() == [
            ("Fjord 3",)
        ]
        write_records([FULL, STORE], BIKES_AND_SHOPS, output=url, table="finds")
        assert database.execute("SELECT _type FROM finds").fetchall() == [("Bike",), ("Shop",)]


def test_postgresql_gets_typed_tables_and_keeps_the_users_views(postgresql):  # noqa: F811
    import psycopg

    url = postgresql.url(postgresql.new_database())
    records = [*RECORDS, bike("a\0'; DROP TABLE x; --%s")]
    with psycopg.connect(url, autocommit=True) as database:
        write_records(records, BIKES, output=url)
        database.execute('CREATE VIEW mine AS SELECT * FROM "Bike"')
        write_records(records, BIKES, output=url)
        rows = database.execute("SELECT name, price_amount, gears, folding FROM mine").fetchall()
        assert rows[0] == ("Fjord 3", 1299.5, -3, False)
        assert [row[0] for row in rows] == [*NAMES, "a\ufffd'; DROP TABLE x; --%s"]
        write_records([FULL], BIKES, output=url, evidence=True)  # a column is added
        assert database.execute("SELECT count(*) FROM mine").fetchone() == (1,)
        assert database.execute('SELECT count(_evidence) FROM "Bike"').fetchone() == (1,)
        retyped = parse_ontology("classes: {Bike: {properties: {name: title, gears: text}}}")
        with pytest.raises(OutputError, match="view") as refusal:
            write_records([Record({"@type": "Bike", "gears": "many"})], retyped, output=url)
        assert "s3cret" not in str(refusal.value)
        assert database.execute("SELECT count(*) FROM mine").fetchone() == (1,)


@pytest.mark.parametrize("output", ["{}/a.parquet", "sqlite:///{}/a.db"])
def test_a_file_name_that_is_not_unicode_breaks_no_typed_table(tmp_path, output):
    if "parquet" in output:
        pytest.importorskip("pyarrow")
    record = Record({"@type": "A", "@source": "caf\udce9.html"})
    assert write_records([record], None, output=output.format(tmp_path)) == 1
    assert b"caf?.html" in next(tmp_path.iterdir()).read_bytes()


def test_attributes_called_type_and_coordinates_are_no_geometry(tmp_path):
    record = Record({"attributes": {"type": "school", "coordinates": [55, 37]}})
    write_records([record], None, output=tmp_path / "a.csv")
    assert "attributes.type,attributes.coordinates" in (tmp_path / "a.csv").read_text("utf-8")
