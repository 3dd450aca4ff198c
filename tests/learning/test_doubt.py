"""Confidence, and what a record says of a value that may be wrong."""

import json

import numpy as np
import pytest

import gleanery
from gleanery.learning import compare
from gleanery.learning.assign import CONTEST_FEATURES
from gleanery.learning.features import FEATURES
from gleanery.learning.model import model
from tests.commands import run

KETTLE = "classes: {Kettle: {properties: {name: title, price: money}}}"
PAGE = '<title>Swan</title><h1>Swan</h1><p class="a">$25</p><p class="b">$40</p>'
WRAPPER = """<WDML ontology="kettle.yaml"><wrapper id="k"><page><record bind="Kettle">
<field bind="Kettle.name"><find select="h1"/></field>
<field bind="Kettle.price" {}><find select=".a"/><rival select=".b"/>{}</field>
</record></page></wrapper></WDML>"""


def applied(tmp_path, attributes, profile=""):
    (tmp_path / "kettle.yaml").write_text(KETTLE)
    (tmp_path / "swan.html").write_text(PAGE)
    (tmp_path / "k.wdml").write_text(WRAPPER.format(attributes, profile))
    done = run("apply", "k.wdml", "swan.html", "--evidence", cwd=tmp_path)
    return json.loads(done.stdout), done.stderr


def test_a_doubtful_value_names_its_rival_in_the_record_and_the_summary(tmp_path):
    record, summary = applied(tmp_path, 'confidence="0.6" doubtful="true"')
    assert record["price"]["amount"] == 25
    assert record["@warnings"] == {"price": '60% sure: "$25", against "$40"'}
    assert 'check price: 60% sure: "$25", against "$40", in swan.html' in summary


def test_a_value_that_is_likelier_wrong_is_only_in_its_warning(tmp_path):
    record, _ = applied(tmp_path, 'confidence="0.4" doubtful="true"')
    assert (record["price"], list(record["@evidence"])) == (None, ["name"])
    assert '"$25"' in record["@warnings"]["price"]


@pytest.mark.parametrize(
    ("attributes", "profile"),
    [('confidence="0.4"', ""), ('confidence="0.4" doubtful="true"', '<profile digest="0"/>')],
    ids=["a wrapper of version 1", "finds that a person has edited"],
)
def test_low_confidence_alone_withholds_nothing(tmp_path, attributes, profile):
    record, _ = applied(tmp_path, attributes, profile)
    assert record["price"]["amount"] == 25
    assert "@warnings" not in record


def test_a_label_makes_the_learner_sure_where_bare_numbers_do_not(tmp_path):
    (tmp_path / "hut.yaml").write_text(
        "classes: {Hut: {properties: {name: title, price: money, beds: integer}}}"
    )
    huts = [("Larch Hut", 30, 12, 14), ("Eagle Rest", 45, 28, 9), ("Tarn House", 25, 8, 21)]
    rows = "".join("<tr><td><a href=/{1}>{0}</a><td>${1}<td>{2}<td>{3}".format(*h) for h in huts)

    def first(head):
        html = f"<title>Huts</title><h1>Huts</h1><table>{head}{rows}</table>"
        return gleanery.Extractor(tmp_path / "hut.yaml").extract(html)[0]

    labelled, bare = first("<tr><th>Hut<th>Price<th>Beds<th>Tables"), first("")
    assert (labelled["beds"], labelled.get("@warnings")) == (12, None)
    assert labelled.evidence["beds"][0].confidence > 0.9
    assert bare["beds"] is None or "against" in bare["@warnings"]["beds"]


@pytest.mark.parametrize(
    ("name", "features"),
    {
        "slot": FEATURES,
        "contest": (*FEATURES, *CONTEST_FEATURES),
        "value": compare.VALUE_FEATURES,
        "reading": compare.CHOICE_FEATURES,
        "confidence": compare.CONFIDENCE_FEATURES,
    }.items(),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_shipped_model_was_fitted_on_the_features_that_the_code_has(name, features):
    assert tuple(model(name).features) == features, "run python -m fitting"


def test_the_contributions_of_features_add_up_to_the_difference_in_odds():
    slot = model("slot")
    rows = np.random.default_rng(1).random((2, len(FEATURES)), dtype=np.float32)
    one, other = (sum(slot.contributions(row).values()) for row in rows)
    assert one - other == pytest.approx(float(np.subtract(*slot.odds(rows))), abs=1e-3)
