import enum
import json
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

import jsonschema
import pydantic
import pytest
import rdflib
import yaml
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from gleanery.cli.commands.ontology import app
from gleanery.errors import OntologyError
from gleanery.ontology import load_ontology, parse_ontology, to_yaml
from gleanery.ontology.builder.classes import CLASS_KEYS, ONTOLOGY_KEYS
from gleanery.ontology.builtins import builtin_names
from gleanery.ontology.model import PROPERTY_KEYS
from gleanery.ontology.save import save_ontology

FILES = Path(__file__).with_name("files")
EXAMPLES = Path(__file__).parents[1] / "examples"
TABLETS = EXAMPLES / "tablets.ontology.xml"
OWL_FILES = [FILES / name for name in ("bikes.ttl", "bikes.owl", "bikes.owx")]
SAMPLES = [*OWL_FILES, FILES / "bikes.yaml", TABLETS, EXAMPLES / "rivers.ontology.xml"]
GL = "@prefix gl: <urn:gleanery:ns:terms#> .\n"


def short(value):
    return getattr(value, "name", str(value)[:20])


@pytest.mark.parametrize("path", OWL_FILES, ids=short)
def test_plain_owl_works_as_it_is(path):
    ontology = load_ontology(path)
    (bike,) = ontology.concrete
    brand, name, colour, gears = bike.properties.values()
    assert (bike.name, bike.extends, bike.key) == ("Bike", "Vehicle", ("name",))
    assert brand.vocabulary == {"Norda": ("Норда",)}
    assert (name.type, name.required, name.many) == ("title", True, False)
    assert (colour.many, colour.max_count, colour.disjoint) == (True, 3, ("name",))
    assert (gears.type, gears.max, gears.labels) == ("integer", 33, ("скорости", "speeds", "gears"))
    assert ontology.iri_of(bike, gears) == "http://example.org/bikes#hasGears"
    assert ontology.words == {"Brand": ("Norda", "Норда")}
    assert [note.split(": ")[1].split()[0] for note in ontology.ignored] == [
        "owl:imports",
        "rdfs:comment",
    ]


def test_rules_and_lemmas_survive_owl(tmp_path):
    save_ontology(load_ontology(FILES / "bikes.yaml"), tmp_path / "bikes.owl")
    copy = load_ontology(tmp_path / "bikes.owl")
    assert copy.lemmas == {"ebike": ("ebikes",)}
    assert copy.classes["Recall"].origin == "prose"
    assert copy.classes["Recall"].rules[0].notation.startswith("{maker} ... (recall|withdraw)")


def test_classes_that_hold_each_other_hold_names():
    ontology = parse_ontology(
        (FILES / "bikes.ttl").read_text(encoding="utf-8")
        + ":Person a owl:Class ."
        + ":rides a owl:ObjectProperty ; rdfs:domain :Person ; rdfs:range :Bike ."
        + ":owner a owl:ObjectProperty ; rdfs:domain :Bike ; rdfs:range :Person ."
    )
    assert [cls.name for cls in ontology.concrete] == ["Bike", "Person"]
    assert ontology.classes["Bike"].properties["owner"].type == "person"


@pytest.mark.parametrize("suffix", [".yaml", ".ttl", ".owl"])
@pytest.mark.parametrize("source", [*SAMPLES, *builtin_names()], ids=short)
def test_a_conversion_keeps_the_meaning_and_the_iris(tmp_path, source, suffix):
    def iris(ontology):
        classes = ontology.classes.values()
        return [
            ontology.iri_of(cls, p) for cls in classes for p in (None, *cls.properties.values())
        ]

    ontology, path = load_ontology(source), tmp_path / f"copy{suffix}"
    save_ontology(ontology, path)
    copy = load_ontology(path)
    assert (copy.fingerprint, iris(copy), copy.ignored) == (
        ontology.fingerprint,
        iris(ontology),
        (),
    )
    if suffix != ".yaml":
        graph = rdflib.Graph().parse(path, format="turtle" if suffix == ".ttl" else "xml")
        assert (rdflib.URIRef(iris(ontology)[0]), rdflib.RDF.type, rdflib.OWL.Class) in graph


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("path", SAMPLES, ids=short)
def test_files_as_editors_save_them(path, encoding):
    saved = path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding)
    assert parse_ontology(saved).fingerprint == load_ontology(path).fingerprint


@pytest.mark.parametrize(
    ("path", "old", "new", "line", "message"),
    [
        (OWL_FILES[0], "rdfs:range :Brand", "rdfs:range :Brend", 9, "did you mean 'Brand'?"),
        (OWL_FILES[0], ":Vehicle a owl:Class", ":Vehicle rdfs:subClassOf :Bike", 24, "circle"),
        (OWL_FILES[0], ":Brand a owl:Class .", ":Brand a a .", 21, "not valid Turtle"),
        (OWL_FILES[0], ":Brand a", f"{GL}:name gl:type 'mony' . :Brand a", 22, "'money'"),
        (OWL_FILES[0], ":Brand a", f"{GL}:name gl:exemple 'x' . :Brand a", 22, "gl:example"),
        (OWL_FILES[0], ":Brand a", f"{GL}:Bike gl:rule '{{name}} (a' . :Brand a", 22, "column 8"),
        (OWL_FILES[0], ":Brand a", ":Bike owl:disjointWith :Vehicle . :Brand a", 21, "disjoint"),
        (OWL_FILES[1], 'range rdf:resource="#Brand', 'range rdf:resource="#Brend', 11, "'Brand'"),
        (OWL_FILES[1], "]>", '<!ENTITY a "&owl;&owl;"> ]>', 1, "never expanded"),
        (OWL_FILES[1], "]>", '<!ENTITY a SYSTEM "bikes.ttl"> ]>', 1, "never expanded"),
        (OWL_FILES[2], '#Bike"/><Class IRI="#Vehicle', '#Bike"/><Class IRI="#Car', 16, "'Car'"),
        (TABLETS, 'subclassof resource="Device"', 'subclassof resource="Tablet"', 19, "circle"),
        (TABLETS, 'resource="Mass"', 'resource="Mas"', 24, "did you mean 'Mass'?"),
        (TABLETS, 'maxvalue="1500"', 'maxvalu="1500"', 55, "did you mean 'maxvalue'?"),
        (TABLETS, 'target="unit"', 'target="units"', 93, "unknown state 'units'"),
        (TABLETS, 'word="g"', 'semnatic="Planet Name"', 94, "unknown word class"),
    ],
    ids=short,
)
def test_a_fault_has_a_line(path, old, new, line, message):
    with pytest.raises(OntologyError) as caught:
        parse_ontology(path.read_text(encoding="utf-8").replace(old, new), "file")
    assert str(caught.value).startswith(f"file:{line}:")
    assert message in str(caught.value)


@given(st.sampled_from(SAMPLES), st.data())
def test_a_damaged_file_loads_or_is_refused_by_name(path, data):
    text = path.read_text(encoding="utf-8")
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.integers(0, 30))
    try:
        assert parse_ontology(
            text[:start] + data.draw(st.text(max_size=2)) + text[end:], "file"
        ).concrete
    except OntologyError as error:
        assert str(error).startswith("file")


class Frame(enum.Enum):
    STEEL = "steel"


@dataclass
class Wheel:
    diameter: float


@dataclass
class Bike:
    __gleanery__ = {"key": ["name"]}  # noqa: RUF012

    name: str
    frame: Frame | None
    wheel: Wheel | None
    colours: list[str]
    weight: Annotated[float | None, {"unit": "kg"}] = None
    made: date | None = field(default=None, metadata={"labels": ["built"]})


class Book(pydantic.BaseModel):
    title: str
    pages: int | None = pydantic.Field(None, ge=1, title="length")
    cover: Literal["hard", "soft"] = "soft"
    link: pydantic.HttpUrl | None = None
    price: dict | None = pydantic.Field(None, json_schema_extra={"type": "money"})


def test_a_dataclass_is_an_ontology():
    classes = load_ontology(Bike).to_data()["classes"]
    assert (classes["Bike"]["key"], classes["Wheel"]["abstract"]) == (["name"], True)
    assert classes["Bike"]["properties"] == {
        "name": {"type": "title", "required": True},
        "frame": {"vocabulary": ["steel"]},
        "wheel": "Wheel",
        "colours": {"many": True},
        "weight": {"type": "quantity", "unit": "kg"},
        "made": {"type": "date", "labels": ["built"]},
    }


def test_a_pydantic_model_is_an_ontology():
    assert load_ontology(Book).to_data()["classes"]["Book"]["properties"] == {
        "title": {"type": "title", "required": True},
        "pages": {"type": "integer", "labels": ["length"], "min": 1},
        "cover": {"vocabulary": ["hard", "soft"]},
        "link": "url",
        "price": "money",
    }


def test_the_json_schema_knows_the_same_keys():
    path = Path(__file__).parents[2] / "docs" / "ontology.schema.json"
    schema = json.loads(path.read_text(encoding="utf-8"))
    assert tuple(schema["properties"]) == ONTOLOGY_KEYS
    assert tuple(schema["definitions"]["class"]["properties"]) == CLASS_KEYS
    assert tuple(schema["definitions"]["property"]["properties"]) == PROPERTY_KEYS
    for source in (*SAMPLES, *builtin_names()):
        jsonschema.validate(yaml.safe_load(to_yaml(load_ontology(source))), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"classes": {"A": {"properties": {"x": {"lables": []}}}}}, schema)


def test_the_commands(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    assert "phone" in run("list").stdout
    assert (
        parse_ontology(run("show", "phone").stdout).fingerprint
        == load_ontology("phone").fingerprint
    )
    assert (
        "bikes.ttl:7: owl:imports" in run("convert", OWL_FILES[0], "-o", tmp_path / "b.yaml").stderr
    )
    assert (
        "Bike (from page): brand, name, colour[], hasGears"
        in run("check", tmp_path / "b.yaml").stdout
    )


PREFIXES = """@prefix : <urn:a#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


@pytest.mark.parametrize(
    ("low", "high", "days"),
    [
        ("2023-12-31", "2025-01-01", ("2024-01-01", "2024-12-31")),
        ("2024-01-01T00:00:00Z", "2025-01-01T00:00:00Z", ("2024-01-01", "2024-12-31")),
        ("2024-01-01T12:00:00", "2025-01-01T12:00:00", ("2024-01-01", "2025-01-01")),
    ],
)
def test_an_exclusive_bound_leaves_its_day_out(low, high, days):
    ontology = parse_ontology(
        f"{PREFIXES}:A a owl:Class . :on a owl:DatatypeProperty; rdfs:domain :A;"
        "rdfs:range [owl:onDatatype xsd:dateTime; owl:withRestrictions"
        f' ([xsd:minExclusive "{low}"] [xsd:maxExclusive "{high}"])] .'
    )
    prop = ontology.classes["A"].properties["on"]
    assert (prop.min, prop.max) == days


def test_a_class_cannot_descend_from_two_of_a_disjoint_group():
    text = f"{PREFIXES}:A a owl:Class . :B a owl:Class . :C a owl:Class .\n"
    text += ":x a owl:DatatypeProperty . [] a owl:AllDisjointClasses; owl:members (:A :B) .\n"
    assert parse_ontology(f"{text}:D rdfs:subClassOf :A, :C .").classes["D"].extends == "A"
    text += ":D rdfs:subClassOf :A, :B ."
    probed = parse_ontology(text)
    assert probed.classes["D"].abstract
    assert "D is both A and B" in probed.ignored[0]
    with pytest.raises(OntologyError, match="D is both A and B, which are disjoint"):
        parse_ontology(f"{text} :y a owl:DatatypeProperty; rdfs:domain :D .")
