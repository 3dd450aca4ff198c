import pickle
import subprocess
import sys

import pytest

from gleanery.errors import OntologyError, SourcesError
from gleanery.ontology import load_ontology, parse_ontology, to_yaml
from gleanery.ontology.builtins import builtin_names, builtin_summary
from gleanery.ontology.yaml.reader import read_yaml

BIKES = """\
classes:
  Bike:
    key: [name]
    properties:
      name: title
      gears: integer
      price: {type: money, labels: [our price, цена, قیمت], required: true}
      weight: {type: quantity, unit: kg, min: 3, max: 40}
      brand: {vocabulary: {Norda: [Норда], BlueOak: [Blue-Oak]}}
      colours: {many: true, examples: [red, matt black]}
      wheel: {type: Wheel, pattern: "{diameter} (x|×) {width}"}
  Wheel:
    abstract: true
    properties: {diameter: number, width: number}
  Recall:
    from: prose
    properties: {maker: organization, units: integer}
    rules: ["{maker} ... (recall|withdraw) {units} (bike|bicycle)"]
"""


def one(keys):
    """An ontology whose line 4 is the property `x`."""
    return f"classes:\n  A:\n    properties:\n      x: {keys}\n"


def prop(keys):
    return parse_ontology(one(keys)).classes["A"].properties["x"]


def test_every_key_is_read():
    ontology = parse_ontology(BIKES)
    bike = ontology.classes["Bike"]
    assert [cls.name for cls in ontology.concrete] == ["Bike", "Recall"]
    assert bike.key == ("name",)
    assert bike.properties["price"].labels == ("our price", "цена", "قیمت")
    assert (bike.properties["weight"].min, bike.properties["weight"].max) == (3, 40)
    assert bike.properties["brand"].vocabulary == {"Norda": ("Норда",), "BlueOak": ("Blue-Oak",)}
    assert ontology.classes["Recall"].origin == "prose"


@pytest.mark.parametrize("word", ["no", "on", "6-7", "1.10", "010", "1e3", "12:30", "null", "0x1F"])
def test_a_word_stays_as_it_is_written(word):
    assert prop(f"{{examples: [{word}]}}").examples == (word,)
    assert list(
        parse_ontology(one(f"{{vocabulary: {{{word}: [a]}}}}"))
        .classes["A"]
        .properties["x"]
        .vocabulary
    ) == [word]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("{required: yes}", (True, False, None, None)),
        ("{many: 3, required: 2}", (True, True, 2, 3)),
        ("{many: 1, required: 0}", (False, False, None, None)),
        ("", (False, False, None, None)),
    ],
)
def test_cardinalities(keys, expected):
    x = prop(keys)
    assert (x.required, x.many, x.min_count, x.max_count) == expected


@pytest.mark.parametrize(
    ("text", "place", "message"),
    [
        (one("mony"), "4", "unknown type 'mony'; did you mean 'money'?"),
        (one("float"), "4", "did you mean 'number'?"),
        (one("{lables: [a]}"), "4", "did you mean 'labels'?"),
        (one("{type:money}"), "4", "space after the colon"),
        (one("{type: number, min: 1,000}"), "4", "unknown key '000'"),
        (one("{examples: [1,299.50]}"), "4", 'write "1,299.50"'),
        (one("{labels: [price: ]}"), "4", "quotes"),
        (one("{type: number, min: 9, max: 2}"), "4", "min 9 is above max 2"),
        (one("{type: number, min: .nan}"), "4", "plain number"),
        (one("{min: 2}"), "4", "do not apply"),
        (one("quantity"), "4", "needs the unit"),
        (one("{unit: kgg}"), "4", "did you mean 'kg'?"),
        (one("{type: duration, unit: kg}"), "4", "of time"),
        (one("{required: maybe}"), "4", "true or false"),
        (one("{required: 2}"), "4", "many: true"),
        (one("{regex: 'a(b'}"), "4:", "no regular expression"),
        (one('{regex: "\\bword"}'), "4", "single quotes"),
        (one('{regex: "\\d+"}'), "4:", "single quotes"),
        (one("{regex: '((a{999}){999}){999}'}"), "4", "repeats more than"),
        (one("{pattern: {x}}"), "4", "single quotes"),
        (one("{pattern: 'a {y}'}"), "4:23", "unknown property 'y'"),
        (one("{pattern: 'a (b'}"), "4:23", "never closed"),
        (one("{pattern: {use: P}}"), "4", "unknown pattern"),
        (one("{pattern: {states: {start: [{target: b}]}}}"), "4", "unknown state 'b'"),
        (one("{disjoint: [y]}"), "4", "'y'"),
        (one("{same_as: not an iri}"), "4", "IRI"),
        (one("{vocabulary: /etc/hostname}"), "4", "no file is read"),
        (one("!money"), "4", "tag"),
        (one("*money"), "4", "no anchor"),
        (one("A"), "4", "cannot hold itself"),
        (one("text") + "      x: date\n", "5", "already given on line 4"),
        (one("text") + "      '@id': text\n", "5", "gleanery's"),
        (one("text") + "    key: [y]\n", "5", "'y'"),
        (one("text") + "    from: lists\n", "5", "did you mean 'list'?"),
        (one("text") + "    extends: B\n  B: {extends: A}\n", "6", "A extends B extends A"),
        (one("text") + "    extends: Z\n", "5", "unknown class 'Z'"),
        (one("text") + "    extends: prodcut.Product\n", "5", "did you mean 'product'?"),
        (one("text") + "    abstract: true\n", "1", "nothing to extract"),
        (
            one("text") + "    rules:\n      - >\n        {x} buy\n        {x} | | b\n",
            "8:15",
            "empty",
        ),
        (one("text") + "version: 2\nnovelty: 1\n", "5", "version 2"),
        (one("text") + "---\n" + one("date"), "6", "second YAML document"),
        ("classes:\n\tA: b\n", "2:1", "spaces"),
        (one("\n        labels: price, cost"), "5", "write several as [price, cost]"),
        (one("{type: integer, min: 1,000}"), "4", "a comma ends a value"),
        ('[{"@id": "http://a.example/o"}]', "1", "save it as Turtle"),
        ("<!doctype html><p>", "1", "this is a page"),
        ("", "1", "starts with 'classes:'"),
        ("a: " + "[" * 100 + "]" * 100, "1", "nested"),
        ("classes: \x00", "1", "control character"),
        (one("{labels: [цена]}").encode("cp1251"), "4", "save it as UTF-8"),
        ("# Ульи\nclasses:".encode("utf-16-le"), "1", "or save the file as UTF-8"),
    ],
)
def test_a_fault_gives_its_place_and_the_way_out(text, place, message):
    with pytest.raises(OntologyError) as caught:
        parse_ontology(text, "a.yaml")
    assert str(caught.value).startswith(f"a.yaml:{place}")
    assert message in str(caught.value)


def test_a_quoted_label_may_hold_a_comma():
    (cls,) = parse_ontology(one("\n        labels: 'Weight, kg'")).classes.values()
    assert [prop.labels for prop in cls.properties.values()] == [("Weight, kg",)]


def test_aliases_cannot_multiply_without_end():
    lines = ["a0: &a0 [x, x]"] + [f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]" for n in range(1, 60)]
    with pytest.raises(SourcesError, match="aliases repeat"):
        read_yaml("\n".join(lines), "sources.yaml", SourcesError)


def test_anchors_and_merges_work():
    text = one("&size {unit: mm, min: 1}") + "      y: {<<: *size, min: 2}\n"
    y = parse_ontology(text).classes["A"].properties["y"]
    assert (y.type, y.unit, y.min) == ("quantity", "mm", 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_files_as_editors_save_them(tmp_path, encoding):
    path = tmp_path / "BIKES.YML"
    path.write_bytes(BIKES.replace("\n", "\r\n").encode(encoding))
    assert load_ontology(path).fingerprint == parse_ontology(BIKES).fingerprint


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("brands.txt", "\ufeff# makers\r\nNorda | Норда\r\n\r\nAcme, Inc.\r\n"),
        ("brands.csv", 'Norda,Норда\n"Acme, Inc.",\n'),
        ("brands.csv", "Norda;Норда\nAcme, Inc.;\n"),
        ("brands.csv", "# makers; all\nNorda\tНорда\nAcme, Inc.\n"),
        ("brands.csv", "sep=|\nNorda|Норда\nAcme, Inc.\n"),
        ("brands.csv", '"Acme,\nInc."\nNorda;Норда\n'),
        ("brands.tsv", '"Norda"\t"Норда"\nAcme, Inc.\n'),
        ("brands.yaml", "- Norda: Норда\n- Acme, Inc.\n"),
    ],
)
def test_a_vocabulary_file_is_read_and_written_in_place(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    (tmp_path / "a.yaml").write_text(one(f"{{vocabulary: {name}}}"))
    copy = parse_ontology(to_yaml(load_ontology(tmp_path / "a.yaml")))
    assert copy.classes["A"].properties["x"].vocabulary == {"Norda": ("Норда",), "Acme, Inc.": ()}


def test_an_heir_refines_what_it_inherits():
    ontology = parse_ontology(
        "classes:\n  Bike:\n    extends: product.Product\n"
        "    properties: {gears: integer, price: {min: 50, labels: [rent]}}\n"
        "  Tandem: {extends: Bike, properties: {price: {required: true}}}\n"
    )
    price = ontology.classes["Tandem"].properties["price"]
    assert list(ontology.classes) == ["Bike", "Tandem", "Variant"]
    assert list(ontology.classes["Tandem"].properties)[-1] == "gears"
    assert (price.type, price.min, price.required) == ("money", 50, True)
    assert {"our price", "rent"} <= set(price.labels)
    assert "product.Product" not in to_yaml(ontology)
    assert parse_ontology(to_yaml(ontology)).fingerprint == ontology.fingerprint


def test_the_fingerprint_follows_the_meaning_only():
    assert parse_ontology(one("money")).fingerprint == "3a29e3585d1b"  # wrappers on disk hold these
    assert parse_ontology(one("{type: money, many: no} # a"), "b").fingerprint == "3a29e3585d1b"
    assert parse_ontology(one("{type: money, min: 1}")).fingerprint != "3a29e3585d1b"


def test_an_ontology_can_go_to_a_worker():
    ontology = parse_ontology(BIKES)
    assert to_yaml(pickle.loads(pickle.dumps(ontology))) == to_yaml(ontology)


@pytest.mark.parametrize("name", builtin_names())
def test_a_built_in_loads_and_is_written_without_loss(name):
    ontology = load_ontology(name)
    assert builtin_summary(name)
    assert parse_ontology(to_yaml(ontology)).fingerprint == ontology.fingerprint


def test_a_missing_file_suggests_the_nearest(tmp_path):
    (tmp_path / "bikes.yaml").write_text(BIKES, encoding="utf-8")
    with pytest.raises(OntologyError, match=r"did you mean '.*bikes\.yaml'"):
        load_ontology(tmp_path / "bike.yaml")
    with pytest.raises(OntologyError, match="did you mean 'product'"):
        load_ontology("products")


def test_loading_yaml_imports_nothing_heavy():
    code = "import sys, gleanery.ontology as o; o.load_ontology('product'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"lxml", "pyoxigraph", "pydantic", "regex", "simplemma", "pymorphy3"} & set(modules)
