"""OWL as people model in Protégé, and as its versions save it."""

import re
from pathlib import Path

import pytest

import gleanery
from gleanery.errors import OntologyError
from gleanery.ontology import load_ontology, parse_ontology
from gleanery.ontology.save import save_ontology

OLD = Path(__file__).with_name("files") / "protege3.owl"
PREFIXES = """
@prefix : <urn:example:shop#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
SHOP = f"""{PREFIXES}
:Phone a owl:Class . :Tablet a owl:Class . :Brand a owl:Class . :Colour a owl:Class .
:Mobile a owl:Class ; owl:equivalentClass :Phone .
:Device a owl:Class ; owl:equivalentClass [ a owl:Class ; owl:unionOf (:Phone :Tablet) ] .
:CheapPhone a owl:Class ; owl:equivalentClass [ owl:intersectionOf (:Phone [
    owl:onProperty :price ; owl:someValuesFrom [
        owl:onDatatype xsd:decimal ; owl:withRestrictions ([xsd:maxInclusive 100]) ] ]) ] .
:Red rdfs:subClassOf :Colour . :Matt_black rdfs:subClassOf :Colour .
:name a owl:DatatypeProperty ; rdfs:domain :Device .
:price a owl:DatatypeProperty ; rdfs:domain :Phone ; rdfs:range xsd:decimal .
:slots a owl:DatatypeProperty ; rdfs:domain :Mobile ; rdfs:range xsd:int .
:hasColour a owl:ObjectProperty ; rdfs:domain :Phone ; rdfs:range :Colour .
:hasBrand a owl:ObjectProperty ; rdfs:domain :Phone ; rdfs:range :Brand ; owl:inverseOf :makes .
:makes a owl:ObjectProperty .
:Norda a :Brand . :Fjord_1 a :Phone .
"""
PAGE = """<title>Fjord 3</title><h1>Fjord 3</h1><table><tr><th>Price<td>450<tr><th>Slots<td>2
<tr><th>Colour<td>matt black<tr><th>Brand<td>NORDA</table>"""


def test_classes_that_are_defined_for_a_reasoner_leave_the_records_alone(tmp_path):
    (tmp_path / "shop.ttl").write_text(SHOP)
    (tmp_path / "fjord.html").write_text(PAGE)
    (record,) = gleanery.extract(tmp_path / "shop.ttl", tmp_path / "fjord.html")
    assert {key: value for key, value in record.items() if key not in ("@source", "@url")} == {
        "@type": "Phone",
        "name": "Fjord 3",
        "price": 450,
        "slots": 2,
        "hasColour": "Matt black",
        "hasBrand": "Norda",
    }


@pytest.mark.parametrize("suffix", [".yaml", ".ttl", ".owl"])
@pytest.mark.parametrize("text", [SHOP, OLD.read_text("utf-8")], ids=["shop", "protege3"])
def test_they_convert(tmp_path, text, suffix):
    ontology, path = parse_ontology(text), tmp_path / f"out{suffix}"
    save_ontology(ontology, path)
    assert load_ontology(path).fingerprint == ontology.fingerprint


def test_a_file_from_protege_3_with_a_russian_namespace():
    properties = load_ontology(OLD).classes["Phone"].properties
    assert (properties["simSlots"].type, properties["simSlots"].max) == ("integer", 4)
    assert list(properties["brand"].vocabulary) == ["Norda", "BlueOak"]
    assert list(properties["colour"].vocabulary) == ["red", "matt black"]


def test_such_a_namespace_hides_no_other_fault():
    with pytest.raises(OntologyError, match="malformed XML: Opening and ending tag mismatch"):
        parse_ontology(OLD.read_text("utf-8").replace("</owl:Ontology>", ""))


def test_webprotege_names_things_by_their_labels():
    text = """
    :RQkTwzPbnHsLdyGfuCaEVm a owl:Class ; rdfs:label "Телефон"@ru .
    :RDhWpsKt4NbzyMeq7cv25xA a owl:DatatypeProperty ; rdfs:label "название"@ru .
    """
    prefixes = PREFIXES.replace("urn:example:shop#", "http://webprotege.stanford.edu/")
    assert parse_ontology(prefixes + text).classes["Телефон"].properties["название"].type == "title"


def test_owl_xml_has_disjoint_unions_and_inverses():
    kinds = {"Class": "Bike Road City Maker", "ObjectProperty": "madeBy makes"}
    declared = (
        f'<Declaration><{kind} IRI="#{name}"/></Declaration>'
        for kind, names in kinds.items()
        for name in names.split()
    )
    ontology = parse_ontology(f"""
    <Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="urn:example:bikes">
    {"".join(declared)}
    <DisjointUnion><Class IRI="#Bike"/><Class IRI="#Road"/><Class IRI="#City"/></DisjointUnion>
    <ObjectPropertyDomain><ObjectProperty IRI="#madeBy"/><Class IRI="#Bike"/></ObjectPropertyDomain>
    <InverseObjectProperties><ObjectProperty IRI="#madeBy"/><ObjectProperty IRI="#makes"/>
    </InverseObjectProperties></Ontology>""")
    assert ontology.classes["Road"].extends == "Bike"
    assert list(ontology.classes["Bike"].properties) == ["madeBy"]


def bike(statements):
    name = ":Bike a owl:Class . :name a owl:DatatypeProperty ; rdfs:domain :Bike ."
    return parse_ontology(f"{PREFIXES}{name}{statements}")


def test_a_class_may_be_named_like_a_type():
    ontology = bike(":person a owl:Class . :age a owl:DatatypeProperty ; rdfs:domain :person .")
    assert list(ontology.classes["Person"].properties) == ["age"]


@pytest.mark.parametrize(
    ("connective", "members", "wanted"),
    [
        ("unionOf", "xsd:decimal xsd:integer", ("number", None, None)),
        ("unionOf", "xsd:date xsd:integer", ("text", None, None)),
        ("unionOf", "{1 5} {8 30}", ("integer", 1, 30)),
        ("intersectionOf", "xsd:decimal {1 40} {2 100}", ("integer", 2, 40)),
    ],
)
def test_a_compound_range_is_the_type_that_holds_it(connective, members, wanted):
    facets = r"([xsd:minInclusive \1] [xsd:maxInclusive \2])"
    bounded = f"[ owl:onDatatype xsd:integer ; owl:withRestrictions {facets} ]"
    members = re.sub(r"\{(\d+) (\d+)\}", bounded, members)
    ontology = bike(
        ":gears a owl:DatatypeProperty ; rdfs:domain :Bike ; "
        f"rdfs:range [ a rdfs:Datatype ; owl:{connective} ({members}) ] ."
    )
    gears = ontology.classes["Bike"].properties["gears"]
    assert (gears.type, gears.min, gears.max) == wanted


def test_counts_of_different_parts_agree():
    exactly = "[ owl:onProperty :hasPart ; owl:qualifiedCardinality {} ; owl:onClass :{} ]".format
    ontology = bike(
        ":hasPart a owl:ObjectProperty . :Wheel a owl:Class . :Frame a owl:Class . "
        f":Bike rdfs:subClassOf {exactly(2, 'Wheel')}, {exactly(1, 'Frame')} ."
    )
    parts = ontology.classes["Bike"].properties["hasPart"]
    assert (bool(parts.required), parts.many, parts.max_count) == (True, True, None)
