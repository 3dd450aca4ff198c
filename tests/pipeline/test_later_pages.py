"""What the pages that a wrapper was learned from did not show."""

import re
from contextlib import closing

import pytest

from gleanery.documents import read_inputs
from gleanery.lifecycle.corrections.correction import Correction
from gleanery.lifecycle.teaching.teacher import teach
from gleanery.pipeline import Pipeline
from gleanery.store.db.database import Database
from gleanery.store.wrappers.repository import DatabaseRepository
from tests.pipeline.shop import BIKE, CLASSIC, bike, events, ontology, page, pages, run, values

PRICE = '<span class="price">{price}</span>'
LABELLED = CLASSIC.replace(PRICE, '<b>Price:</b> <span id="pay">{price}</span>')


def mixed(numbers, usual, rare, among):
    return [page(number, rare if number in among else usual) for number in numbers]


def test_a_property_that_the_sample_lacked_is_found_later(tmp_path):
    text = BIKE + "      weight: {type: quantity, unit: kg}\n"
    weighed = CLASSIC.replace("</table>", "<tr><th>Weight</th><td>{gears}.5 kg</td></tr></table>")
    run(pages(range(20)), tmp_path, text)
    outcomes = run(mixed(range(20, 60), CLASSIC, weighed, (33, 47)), tmp_path, text)
    assert values(outcomes) == [
        bike(n) | {"weight": bike(n)["gears"] + 0.5 if n in (33, 47) else None}
        for n in range(20, 60)
    ]
    assert events(outcomes) == ["improved"]
    assert events(run(pages(range(60, 80)), tmp_path, text)) == []


@pytest.mark.parametrize(
    "rare",
    [
        LABELLED.replace("Price:", "Yours for:"),
        LABELLED.replace("</b>", "</b> <span>€1099</span><br><b>Sale:</b>"),
    ],
    ids=["another label", "a sale"],
)
def test_a_price_is_right_on_the_few_pages_that_show_it_otherwise(rare):
    outcomes = run(mixed(range(60), LABELLED, rare, (7, 23, 41)))
    assert values(outcomes) == [bike(n) for n in range(60)]


def test_wrappers_outlive_the_folder_that_their_pages_were_in(tmp_path, monkeypatch, studies):
    folder = tmp_path / "saved"
    folder.mkdir()
    for number, document in enumerate(pages(range(15))):
        (folder / f"{number}04.html").write_bytes(document.data.replace(b"canonical", b"next"))
    (folder / "04.html").write_text("<h1>About us</h1><p>We have sold bicycles for years.")
    learned = values(run(read_inputs([folder]), tmp_path / "wrappers"))
    (file,) = (tmp_path / "wrappers").glob("*.wdml")
    assert "saved" not in file.read_text().partition("<resources>")[2]
    folder.rename(tmp_path / "moved")
    studies.clear()
    for place, name in ((tmp_path, "moved"), (tmp_path / "moved", ".")):
        monkeypatch.chdir(place)
        outcomes = run(read_inputs([name]), tmp_path / "wrappers")
        assert (values(outcomes), events(outcomes)) == (learned, [])
    assert len(learned) == 15
    assert set(studies) <= {1}


def test_a_run_that_goes_on_takes_up_what_was_taught_meanwhile(tmp_path):
    def offers(numbers):
        return pages(numbers, CLASSIC.replace("<table", '<p class="club">€{stock}</p><table'))

    model = ontology()
    with closing(Database(tmp_path / "bikes.db", create=True)) as database:
        repository = DatabaseRepository(database, model)
        pipeline = Pipeline(model, repository)
        list(pipeline.run(offers(range(12))))
        first, *others = offers(range(12))
        example = Correction(first, {"price": f"€{bike(0)['stock']}"})
        teach(model, repository, first.site, [example], others)
        later = values(pipeline.run(offers(range(12, 15))))
    assert [each["price"]["amount"] for each in later] == [bike(n)["stock"] for n in range(12, 15)]


def test_a_repair_does_not_fill_in_what_a_page_never_had(tmp_path):
    def shop(label, maker):
        split = CLASSIC.replace("{price}", "{price}<sup>99</sup>").replace("Gears", label)
        split = split.replace("Made by", maker)
        return mixed(range(3), split, re.sub(f"<tr><th>{label}.*?</tr>", "", split), (2,))

    run(shop("Gears", "Made by"), tmp_path)
    found = [each["gears"] for each in values(run(shop("Speeds", "Maker"), tmp_path))]
    assert found == [bike(0)["gears"], bike(1)["gears"], None]
