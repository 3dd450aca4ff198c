"""Examples files, as gleanery writes them and as people save them."""

import json
import re
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gleanery
from gleanery.export import write_records
from gleanery.lifecycle.examples.rows import read_rows

PROPERTIES = {"name": "title", "price": "money", "weight": "number", "added": "date"}
MODEL = gleanery.load_ontology(
    {"classes": {"Bike": {"properties": PROPERTIES | {"tags": {"many": True}}}}}
)
CLEAN = {"name": "Фьорд; 3", "price": {"amount": 31.41, "currency": "GBP"}, "added": "2024-03-05"}
HEAD = "name;price.amount;price.currency;weight;added;@type;@source;@warnings\r\n"
ROW = '"Фьорд; 3";31,41;GBP;;05.03.2024;Bike;7.html;\r\n'


def read(tmp_path, content, name="right.csv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_rows(tmp_path / name, MODEL)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"@source": "7.html", "@url": None, **CLEAN}) + "\r\n\r\n",
        json.dumps([{"@source": "7.html", **CLEAN}], indent=2).encode("utf-16"),
        ("\ufeff" + HEAD + ROW + ";;;;;;;\r\n"),
        ("sep=;\r\nMy corrections\r\n" + HEAD + ROW.replace("05.03.2024", "45356")),
        (HEAD.replace(";", "\t") + re.sub(";(?! )", "\t", ROW)).encode("utf-16"),
        "Name, Price.amount, price.currency, added, @source\n"
        '"Фьорд; 3", 31.41, gbp, 2024-03-05, 7.html',
    ],
    ids=["lines", "array", "excel", "title and serial date", "unicode text", "typed"],
)
def test_a_saved_file_reads_like_a_clean_one(tmp_path, content):
    (row,) = read(tmp_path, content)
    assert (row.source, row.values, row.cls) == ("7.html", CLEAN, "Bike")


def test_a_legacy_encoding_is_read_and_named_since_it_is_a_guess(tmp_path):
    text = "@source;name\n7.html;Городской велосипед"
    (row,) = read(tmp_path, text.encode("cp1251"))
    assert row.values == {"name": "Городской велосипед"}
    assert row.origin.endswith(":2 (read as cp1251; if that garbles it, save the file as UTF-8)")
    for content in (text, text.encode("utf-16"), "@source;name\n7.html;Fjord"):
        assert read(tmp_path, content)[0].origin.endswith("right.csv:2")


def test_a_workbook_has_its_own_dates_and_numbers(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(HEAD.strip().split(";"))
    book.active.append(["Фьорд; 3", 31.41, "GBP", "null", datetime(2024, 3, 5), "Bike", "7.html"])
    book.save(tmp_path / "right.xlsx")
    (row,) = read_rows(tmp_path / "right.xlsx", MODEL)
    assert (row.values, row.origin[-12:]) == (CLEAN | {"weight": None}, "right.xlsx:2")


@pytest.mark.parametrize("format", ["jsonl", "csv", "xlsx"])
def test_the_output_can_be_handed_back(tmp_path, format):
    values = CLEAN | {"name": "=Fjord", "weight": 9, "tags": ["steel, raw", "new"]}
    record = gleanery.Record({"@type": "Bike", "@source": "7.html", "@url": None, **values})
    write_records([record], MODEL, output=str(path := tmp_path / f"out.{format}"))
    (row,) = read_rows(path, MODEL)
    assert {**row.values, "weight": int(row.values["weight"])} == values


@pytest.mark.parametrize("cells", ["13,2;3/5/2024", "13.2;5/3/24"])
def test_a_spreadsheet_s_commas_and_slashes_find_their_values(tmp_path, cells, caplog):
    body = "<h1>Fjord</h1><p>Weight: 9.5</p><p>Boxed: 13.2</p>"
    body += "<p>Added: 1 June 2024</p><p>5 March 2024</p>"
    (tmp_path / "7.html").write_text(f"<!doctype html><title>Fjord</title>{body}")
    (tmp_path / "right.csv").write_text(f"@source;weight;added\n7.html;{cells}")
    options = {"examples": tmp_path / "right.csv", "wrappers": tmp_path / "w"}
    (record,) = gleanery.extract(MODEL, tmp_path / "7.html", **options)
    assert (record["weight"], record["added"], caplog.text) == (13.2, "2024-03-05", "")
    assert gleanery.check(MODEL, **options) == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"@source": "a"}\n\n{"@source": "a", "prise": 5}', ":3: .*'prise'; did you mean 'price'"),
        ('{"@source": "a"}\n{"@source": "a", price: 5}', ":2: this is not JSON"),
        ('{"price": 5}', ":1: it has no @source"),
        ('{"@source": "a", "@type": "Bicycle"}', ":1: .*no class 'Bicycle'"),
        ("name,price\nFjord,5", "no column is headed @source"),
        ('@source,name\na,"Fjord\n3"\nb,Fjord,5', ":4: a cell stands under no name"),
        ('@source,name\na,"Fjord', ":2: this row is not CSV"),
        (b"PK\x03\x04 cut short", "no sound XLSX"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, content, message):
    with pytest.raises(gleanery.UsageError, match=f"right.csv.*{message}"):
        read(tmp_path, content)


_PIECES = [
    '"',
    ",",
    ";",
    "\n",
    "{",
    "}",
    "[",
    "]",
    ":",
    "@source",
    "price",
    ".amount",
    "added",
    "5",
    "null",
    " ",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.sampled_from(["", HEAD, '{"@source": "a", ']),
    st.lists(st.sampled_from(_PIECES), max_size=14),
)
def test_any_text_gives_rows_or_a_message(tmp_path_factory, head, pieces):
    try:
        rows = read(tmp_path_factory.getbasetemp(), head + "".join(pieces))
    except gleanery.UsageError as error:
        assert "right.csv" in str(error)
    else:
        assert all(row.source is not None and row.values.keys() <= {*PROPERTIES} for row in rows)


def test_an_amount_of_nothing_keeps_its_currency(tmp_path):
    (row,) = read(tmp_path, HEAD + ROW.replace("31,41", "0"))
    assert row.values["price"] == {"amount": 0, "currency": "GBP"}
