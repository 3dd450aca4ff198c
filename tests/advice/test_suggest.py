"""`gleanery ontology suggest`"""

import pytest
import yaml

import gleanery
from gleanery.advice.draft import draft_ontology
from gleanery.documents import read_inputs
from gleanery.records import properties_of

FLATS = [("Loft by the river", 1450, 64, "2024-03-01"), ("Garden studio", 890, 31, "2024-05-17")]


def drafted(tmp_path, pages):
    (tmp_path / "site").mkdir()
    for number, page in enumerate(pages):
        (tmp_path / "site" / f"{number}.html").write_text(page, encoding="utf-8")
    draft = draft_ontology(read_inputs([tmp_path / "site"]))
    (tmp_path / "draft.yaml").write_text(draft, encoding="utf-8")
    records = gleanery.extract(tmp_path / "draft.yaml", tmp_path / "site")
    return draft, [properties_of(record) for record in records]


def test_the_draft_has_labels_types_units_and_samples_and_runs(tmp_path):
    page = """<title>{0}</title><h1>{0}</h1><b>€{1}</b>
    <dl><dt>Floor area<dd>{2} m²<dt>Free from<dd>{3}<dt>No<dd>00{2}</dl>"""
    draft, records = drafted(tmp_path, [page.format(*flat) for flat in FLATS])
    properties = yaml.load(draft, yaml.BaseLoader)["classes"]["Thing"]["properties"]
    assert properties["floor_area"] == {"type": "quantity", "unit": "m2"}
    assert "# 100%: 64 m² | 31 m²" in draft
    assert records[0] == {
        "name": "Loft by the river",
        "price": {"amount": 1450, "currency": "EUR"},
        "floor_area": 64,
        "free_from": "2024-03-01",
        "no": "0064",
    }


@pytest.mark.parametrize("label", ["Площадь", "متراژ", 'a"b #c {d}', "@id", "1st floor"])
def test_any_label_gives_a_draft_that_runs(tmp_path, label):
    page = "<title>{0}</title><h1>{0}</h1><p>Price: ${1}</p><p><b>{label}:</b> {2}</p>"
    _, records = drafted(tmp_path, [page.format(*flat, label=label) for flat in FLATS])
    assert [record["price"]["amount"] for record in records] == [1450, 890]


def test_a_list_page_is_drafted_from_its_entries(tmp_path):
    row = "<tr><td><a href=/{0}>Flat number {0}</a><td>{0} m²<td>${0}0"
    rows = "".join(row.format(area) for area in (31, 48, 64, 75, 90))
    _, records = drafted(tmp_path, [f"<table><tr><th>Name<th>Area<th>Price{rows}</table>"])
    assert [record["area"] for record in records] == [31, 48, 64, 75, 90]
