import pytest

from gleanery.errors import OntologyError
from gleanery.ontology import load_ontology, parse_ontology
from gleanery.ontology.save import save_ontology


def bike(key):
    properties = "{name: title, brand: text, gtin: gtin}"
    return parse_ontology(f"classes:\n  Bike:\n    key: {key}\n    properties: {properties}\n")


@pytest.mark.parametrize(
    ("written", "keys"),
    [
        ("name", (("name",),)),
        ("[brand, name]", (("brand", "name"),)),
        ("[[gtin], [brand, name]]", (("gtin",), ("brand", "name"))),
        ("[gtin, [brand, name]]", (("gtin",), ("brand", "name"))),
        ("[]", ()),
    ],
)
def test_a_key_is_one_list_or_alternatives(written, keys):
    assert bike(written).classes["Bike"].keys == keys


def test_one_alternative_means_what_a_plain_key_does():
    assert bike("[[brand, name]]").fingerprint == bike("[brand, name]").fingerprint


@pytest.mark.parametrize(
    ("written", "complaint"),
    [("[[gtin], []]", "empty alternative"), ("[[gtin], [nme]]", "did you mean 'name'")],
)
def test_a_faulty_alternative_is_named_with_its_line(written, complaint):
    with pytest.raises(OntologyError, match=f":3: .*{complaint}"):
        bike(written)


@pytest.mark.parametrize("name", ["bikes.yaml", "bikes.ttl", "bikes.owl"])
@pytest.mark.parametrize("written", ["[[gtin], [brand, name]]", "[[name, brand], [gtin]]"])
def test_alternatives_keep_their_order_in_every_form(tmp_path, name, written):
    save_ontology(bike(written), tmp_path / name)
    assert load_ontology(tmp_path / name).classes["Bike"].keys == bike(written).classes["Bike"].keys
