"""Each format, read back by a reader that shares no code with its writer."""

import csv
import io
import json
import sqlite3
from contextlib import closing
from decimal import Decimal

import openpyxl
import pandas
import pyarrow.parquet
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from rdflib.namespace import DCTERMS, OWL, RDF, RDFS

from gleanery.export import write_records, write_stream
from gleanery.export.formats import xlsx
from gleanery.ontology import parse_ontology
from gleanery.ontology.save import save_ontology
from gleanery.records import Record
from tests.export.samples import BIKES, BIKES_AND_SHOPS, FLAT, FULL, NAMES, RECORDS, STORE, bike

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")

OWN = rdflib.Namespace(BIKES.namespace)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_xlsx(path):
    header, *rows = openpyxl.load_workbook(path).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def read_xml(path):
    tree = etree.parse(path)
    etree.XMLSchema(etree.parse(path.with_suffix(".xsd"))).assertValid(tree)
    return tree.getroot()


def read_rdf(path):
    syntax = {".ttl": "turtle", ".owl": "xml", ".jsonld": "json-ld"}[path.suffix]
    return rdflib.Graph().parse(path, format=syntax)


def read_sql(path, table="Bike"):
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        return [dict(row) for row in database.execute(f"SELECT * FROM {table}")]


def rdf_names(path):
    return [str(name) for name in read_rdf(path).objects(None, OWN.name)]


READ_NAMES = {
    "jsonl": lambda path: [json.loads(line)["name"] for line in path.read_bytes().splitlines()],
    "json": lambda path: [row["name"] for row in json.loads(path.read_bytes())],
    "csv": lambda path: [row["name"] for row in read_csv(path)],
    "xlsx": lambda path: [row["name"] for row in read_xlsx(path)],
    "xml": lambda path: [record.findtext("name") for record in read_xml(path)],
    "ttl": rdf_names,
    "owl": rdf_names,
    "jsonld": rdf_names,
    "parquet": lambda path: pyarrow.parquet.read_table(path)["name"].to_pylist(),
    "db": lambda path: [row["name"] for row in read_sql(path)],
}


@pytest.fixture
def written(tmp_path):
    def write(extension, records=RECORDS, ontology=BIKES, **options):
        path = tmp_path / f"out.{extension}"
        output = f"sqlite:///{path}" if extension == "db" else path
        assert write_records(records, ontology, output=output, **options) == len(records)
        return path

    return write


@pytest.mark.parametrize("extension", READ_NAMES)
def test_text_stays_text(written, extension):
    names = [*NAMES, '<b a="1">&amp;', "<r>x & y</r>", "'); DROP TABLE Bike; --", "a\nb", "007"]
    path = written(extension, [bike(name) for name in names], evidence=True)
    assert sorted(READ_NAMES[extension](path)) == sorted(names)


@pytest.mark.parametrize("extension", READ_NAMES)
def test_control_characters_break_nothing(written, extension):
    [name] = READ_NAMES[extension](written(extension, [bike("a\0\x1b\x0b\x85\r\ufffeb")]))
    assert (name[0], name[-1], len(name)) == ("a", "b", 8)


@pytest.mark.parametrize("extension", READ_NAMES)
def test_no_records_make_a_valid_empty_file(written, extension):
    assert READ_NAMES[extension](written(extension, [])) == []


@pytest.mark.parametrize("extension", READ_NAMES)
def test_the_same_records_give_the_same_bytes(written, extension):
    first = written(extension)
    content = first.read_bytes()
    first.unlink()
    assert written(extension).read_bytes() == content


@pytest.mark.parametrize("extension", READ_NAMES)
def test_a_failed_run_leaves_the_old_output_whole(written, extension, tmp_path):
    def failing():
        yield bike("new")
        raise KeyboardInterrupt

    path = written(extension)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(KeyboardInterrupt):
        write_records(failing(), BIKES, output=f"sqlite:///{path}" if extension == "db" else path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize("format", sorted(READ_NAMES.keys() - {"db", "xml"}))
def test_a_download_is_the_file(written, format):
    stream = io.BytesIO()
    write_stream(RECORDS, BIKES, stream, format=format)
    assert stream.getvalue() == written(format).read_bytes()


def test_json_lines_lose_nothing(written):
    records = [*RECORDS, bike("huge", gears=10**30)]
    lines = written("jsonl", records, evidence=True).read_bytes().splitlines()
    assert list(map(json.loads, lines)) == [record.to_dict(evidence=True) for record in records]


def test_csv_has_the_ontologys_columns_and_keys_that_come_late(written):
    path = written("csv")
    full, _, warned = read_csv(path)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert list(full) == list(FLAT)
    assert full == {k: str(v) for k, v in FLAT.items()} | {"folding": "false", "@warnings": ""}
    assert json.loads(warned["@warnings"]) == {"price": "unsure"}


def test_without_an_ontology_the_records_give_the_columns(written):
    assert read_xlsx(written("xlsx", RECORDS[::-1], None))[2] == FLAT


@pytest.mark.parametrize("text", ["=1+1", "+7 495 1234567", "-5", "@SUM(A1)", " =1", "\t=1"])
def test_formulas_stay_text_and_negative_numbers_stay_numbers(written, text):
    records = [bike(text, gears=-5)]
    [row] = read_csv(written("csv", records))
    assert (row["name"], row["gears"]) == ("'" + text, "-5")
    sheet = openpyxl.load_workbook(written("xlsx", records)).active
    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["E2"].value) == (text, "s", -5)


def test_xlsx_keeps_types_and_all_of_a_long_value(written):
    path = written("xlsx", [FULL, bike(name := "=x😀" * 10_000, gears=10**17 + 1)])
    full, long = read_xlsx(path)
    assert full | {"@warnings": None} == FLAT
    assert long["gears"] == "100000000000000001" and "row 2 of the sheet Long" in long["name"]
    _, (sheet, cell, *parts) = openpyxl.load_workbook(path)["Long values"].values
    assert (sheet, cell, "".join(parts)) == ("Bike", "A3", name)


def test_xlsx_goes_on_in_another_sheet(written, monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 2)
    book = openpyxl.load_workbook(written("xlsx", [*RECORDS, STORE], BIKES_AND_SHOPS))
    assert {sheet.title: sheet.max_row for sheet in book} == {"Bike": 3, "Bike_2": 2, "Shop": 2}


def test_each_class_gets_a_file_or_table(written, tmp_path, caplog):
    for extension in ("csv", "parquet", "db"):
        written(extension, [FULL, STORE], BIKES_AND_SHOPS)
    assert read_csv(tmp_path / "out.Shop.csv")[0]["city"] == "Тверь"
    assert "out.Bike.csv" in caplog.text
    assert list(pandas.read_parquet(tmp_path / "out.Bike.parquet")["name"]) == ["Fjord 3"]
    assert read_sql(tmp_path / "out.db", "Shop")[0]["city"] == "Тверь"


def test_a_class_with_no_records_keeps_no_rows_of_an_earlier_run(written):
    written("db", [FULL, STORE], BIKES_AND_SHOPS)
    assert read_sql(written("db", [FULL], BIKES_AND_SHOPS), "Shop") == []


def test_parquet_and_sql_columns_are_typed(written):
    full, empty, _ = pyarrow.parquet.read_table(written("parquet")).to_pylist()
    assert full == FLAT | {"colours": ["red", "matt, black"]}
    assert (empty["colours"], empty["gears"]) == ([], None)
    plain = {name.replace(".", "_").replace("@", "_"): value for name, value in FLAT.items()}
    assert read_sql(written("db"))[0] == plain


def test_xml_nests_values_and_its_schema_is_strict(written):
    path = written("xml")
    full, empty, warned = root = read_xml(path)
    assert (full.tag, full.get("source"), len(empty)) == ("Bike", "pages/7.html", 1)
    assert full.findtext("price/amount") == "1299.5"
    assert [colour.text for colour in full.iter("colours")] == ["red", "matt, black"]
    assert warned.findtext("_warnings/price") == "unsure"
    full.find("gears").text = "many"
    assert not etree.XMLSchema(etree.parse(path.with_suffix(".xsd"))).validate(root)


def test_a_schema_of_the_users_is_named_but_never_overwritten(written, tmp_path):
    (tmp_path / "mine.xsd").write_text("mine")
    assert 'Location="mine.xsd"' in written("xml", schema=tmp_path / "mine.xsd").read_text()
    assert (tmp_path / "mine.xsd").read_text() == "mine"


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4)
KEYS = st.sampled_from(["a", "A", "a.b", "b", "@x", ""]) | st.text(max_size=3)
VALUES = st.recursive(
    SCALARS, lambda v: st.lists(v, max_size=2) | st.dictionaries(KEYS, v, max_size=2), max_leaves=4
)


@settings(max_examples=25)
@given(st.lists(st.dictionaries(KEYS, VALUES, max_size=3), min_size=1, max_size=3))
def test_any_attributes_can_be_written(tmp_path_factory, attributes):
    named = [{key: value for key, value in found.items() if key} for found in attributes]
    records = [bike(f"n{n}", attributes=attributes[n], **found) for n, found in enumerate(named)]
    folder = tmp_path_factory.mktemp("any")
    for extension in READ_NAMES.keys() - {"owl"}:
        path = folder / f"out.{extension}"
        write_records(records, BIKES, output=f"sqlite:///{path}" if extension == "db" else path)
        assert len(READ_NAMES[extension](path)) == len(records)


@pytest.mark.parametrize("extension", ["ttl", "owl", "jsonld"])
def test_individuals_have_their_class_values_and_source(written, extension):
    graph = read_rdf(written(extension))
    fjord = next(s for s, name in graph.subject_objects(OWN.name) if str(name) == "Fjord 3")
    product = rdflib.URIRef("https://schema.org/Product")
    assert set(graph.objects(fjord, RDF.type)) == {OWL.NamedIndividual, OWN.Bike, product}
    expected = {OWN.price: Decimal("1299.5"), OWN.price_currency: "EUR", OWN.gears: -3}
    expected |= {OWN.folding: False, DCTERMS.source: "pages/7.html"}
    assert {key: graph.value(fjord, key).toPython() for key in expected} == expected
    assert graph.value(fjord, OWN.released).datatype == rdflib.XSD.gYearMonth
    assert graph.value(graph.value(fjord, OWN.wheel), OWN.diameter).toPython() == 28


def test_money_lies_in_the_range_that_the_ontology_declares(tmp_path):
    fares = parse_ontology(
        "classes: {Trip: {properties: {fare: money, fees: {type: money, many: true}}}}"
    )
    euros = {"amount": 5, "currency": "EUR"}
    trip = Record({"@type": "Trip", "fare": euros, "fees": [euros]})
    save_ontology(fares, tmp_path / "fares.ttl")
    write_records([trip], fares, output=str(tmp_path / "trips.ttl"))
    graph = read_rdf(tmp_path / "fares.ttl") + read_rdf(tmp_path / "trips.ttl")
    assert {
        (range_, value.datatype)
        for prop, range_ in graph.subject_objects(RDFS.range)
        for value in graph.objects(None, prop)
    } == {(rdflib.XSD.decimal, rdflib.XSD.decimal)}


def test_an_iri_outlasts_a_change_of_price_and_twins_stay_apart(written):
    def iris(*records):
        return set(read_rdf(written("ttl", records)).subjects(RDF.type, OWN.Bike))

    cheaper = Record(dict(FULL) | {"price": {"amount": 9, "currency": None}})
    assert iris(FULL) == iris(cheaper) < iris(bike("other"), FULL)
    assert len(iris(FULL, cheaper)) == 2


def test_pandas_takes_the_records_in_one_line():
    assert list(pandas.DataFrame(iter(RECORDS))["name"]) == NAMES
