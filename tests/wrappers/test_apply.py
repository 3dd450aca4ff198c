"""`gleanery apply`, as a user calls it."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
import rdflib
from lxml import etree

from gleanery.cli import main

EXAMPLES = Path(__file__).parents[1] / "examples"
NAMES = ["Volga", "Danube", "Karun", "Rhine"]


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    shutil.copytree(EXAMPLES, tmp_path / "in")
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["gleanery", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capfd.readouterr()
        return ended.value.code, [json.loads(line) for line in out.splitlines()], err

    return call


def rivers(run, *options, edit=("", ""), pages=("in/rivers.html",)):
    wdml = Path("in/rivers.wdml")
    wdml.write_text(wdml.read_text(encoding="utf-8").replace(*edit), encoding="utf-8")
    return run("apply", str(wdml), *pages, *options)


def with_output(output):
    return "</resources>", f"</resources>{output}"


def test_the_published_example_gives_its_records(run):
    status, records, summary = rivers(run)
    lines = (EXAMPLES / "rivers.expected.jsonl").read_text(encoding="utf-8").splitlines()
    assert records == [json.loads(s) | {"@source": "in/rivers.html", "@url": None} for s in lines]
    assert status == 0
    assert "1 page, 4 records" in summary


def test_with_no_ontology_the_values_are_text(run):
    _, records, _ = rivers(run, edit=(' ontology="rivers.ontology.xml"', ""))
    assert (records[0]["RiverName"], records[0]["Length"]) == ("Volga:", "3530")


@pytest.mark.parametrize(
    ("edit", "page", "status", "said"),
    [
        (("", ""), "in/tablet-en.html", 3, "its path matches no wrapper's <resources>"),
        (("</url>", "</url><exclude>*/in/*</exclude>"), "in/rivers.html", 3, "matches no"),
        (("*rivers*.htm?", "rivers.html"), "in/rivers.html", 0, "4 records"),
        (('"h3"', '"p"'), "in/rivers.html", 3, "does not fit the <htmlbody> of Rivers"),
        (("", ""), "nowhere.html", 1, "no such file"),
        (("River.Length", "River.Lenght"), "in/rivers.html", 2, ":16: River has no property"),
        (("rivers.ontology", "lakes"), "in/rivers.html", 2, ":2: there is no ontology at"),
    ],
)
def test_the_exit_status_and_the_message_say_what_happened(run, edit, page, status, said):
    code, _, summary = rivers(run, edit=edit, pages=[page])
    assert code == status
    assert said in summary


def test_an_unreadable_page_fails_only_a_strict_run(run):
    Path("empty.html").touch()
    pages = ["empty.html", "in/rivers.html"]
    status, records, said = rivers(run, pages=pages)
    assert (status, len(records)) == (0, 4)
    assert "empty.html: is empty" in said
    assert rivers(run, "--strict", pages=pages)[0] == 1


XML = '<output type="xml"><destination>r.xml</destination><schema>r.xsd</schema></output>'


def test_an_output_is_followed_only_on_request_and_yields_to_o(run):
    _, records, said = rivers(run, edit=with_output(XML))
    assert len(records) == 4
    assert "--follow-output" in said
    rivers(run, "--follow-output", "-o", "mine.jsonl")
    assert len(Path("mine.jsonl").read_bytes().splitlines()) == 4
    assert not Path("in/r.xml").exists()


def test_xml_output_is_valid_by_its_schema(run):
    assert rivers(run, "--follow-output", edit=with_output(XML))[:2] == (0, [])
    written = etree.parse("in/r.xml")
    etree.XMLSchema(etree.parse("in/r.xsd")).assertValid(written)
    assert written.xpath("//*[local-name()='RiverName']/text()") == NAMES


def test_owl_output_has_individuals_of_the_domain_ontology(run):
    Path("in/domain.ttl").write_text("""
        @prefix : <https://geo.example/#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        :River a owl:Class . :RiverName a owl:DatatypeProperty ; rdfs:domain :River .""")
    owl = '<output type="owl"><destination>r.owl</destination><schema>domain.ttl</schema></output>'
    assert rivers(run, "--follow-output", edit=with_output(owl))[0] == 0
    graph = rdflib.Graph().parse("in/r.owl", format="xml")
    names = graph.objects(predicate=rdflib.URIRef("https://geo.example/#RiverName"))
    assert set(map(str, names)) == set(NAMES)


def test_each_wrapper_sends_its_records_to_its_own_output(run):
    database = """<output type="database"><destination>waters</destination>
        <connectionString>sqlite:///r.db</connectionString></output>"""
    Path("in/two.wdml").write_text(f"""<WDML>
      <wrapper id="a"><page><record bind="Page">
        <field bind="Page.title"><find select="h3"/></field></record></page></wrapper>
      <wrapper id="b">{database}<page><record bind="River" select="i">
        <field bind="River.length"><find/></field></record></page></wrapper></WDML>""")
    status, records, said = run("apply", "in/two.wdml", "in/rivers.html", "--follow-output")
    assert (status, [record["title"] for record in records]) == (0, ["Long rivers"])
    assert "1 page, 5 records" in said
    with closing(sqlite3.connect("in/r.db")) as db:
        assert db.execute("select length from waters").fetchall()[:2] == [("3530",), ("2850",)]


def test_an_output_cannot_replace_the_wrapper(run):
    status, _, said = rivers(
        run, "--follow-output", edit=with_output(XML.replace("r.xml", "rivers.wdml"))
    )
    assert status == 2
    assert "would replace" in said


def test_a_learned_wrapper_gives_what_extract_gave(run):
    Path("bike.yaml").write_text("classes: {Bike: {properties: {name: title, price: money}}}")
    Path("shop").mkdir()
    for number, name in enumerate(["Fjord", "Crest", "Delta", "Tundra"]):
        page = f"<title>{name}</title><h1>{name}</h1><p><b>Price:</b> ${number + 3}99.00</p>"
        Path(f"shop/{number}.html").write_text(page)
    _, extracted, _ = run("extract", "bike.yaml", "shop", "--wrappers", "kept")
    (wdml,) = Path("kept").glob("*.wdml")
    assert extracted[0]["price"] == {"amount": 399, "currency": "USD"}
    assert run("apply", str(wdml), "shop")[:2] == (0, extracted)


@pytest.mark.parametrize("name", ["rivers.wdml", "rivers.ontology.xml", "rivers.html"])
def test_o_cannot_replace_what_is_read(run, name):
    rivers(run)
    before = Path("in", name).read_bytes()
    status, _, said = rivers(run, "-o", f"in/../in/{name}", "--format", "xml")
    assert (status, Path("in", name).read_bytes()) == (2, before)
    assert "would replace" in said
