import re

import pytest

from gleanery.pipeline import FolderRepository, Pipeline
from tests.lifecycle.shops import taught
from tests.pipeline.shop import (
    BIKE,
    CLASSIC,
    MODERN,
    UNPRICED,
    WORDLESS,
    bike,
    events,
    ontology,
    page,
    pages,
    run,
    values,
    warnings,
)

NEW = range(30, 40)
FILE = "spoke.example-1.wdml"
CROSSED = CLASSIC.replace("{gears}", "{x}").replace("{stock}", "{gears}").replace("{x}", "{stock}")


def files(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*.wdml")}


def edit(folder, pattern, replacement):
    text, count = re.subn(pattern, replacement, (folder / FILE).read_text(), count=1, flags=re.S)
    assert count == 1
    (folder / FILE).write_text(text)


def pin(folder):
    edit(folder, "<wrapper id", '<wrapper pinned="true" id')


def test_an_unchanged_site_is_read_without_learning_or_writing(wrappers, studies):
    before = files(wrappers)
    outcomes = run(pages(range(30, 130)), wrappers)
    assert values(outcomes) == [bike(n) for n in range(30, 130)]
    assert (events(outcomes), studies, any(warnings(outcomes))) == ([], [], False)
    assert files(wrappers) == before


@pytest.mark.parametrize(
    "design",
    [
        MODERN,
        CLASSIC.replace('class="price"', 'class="amount"'),
        CLASSIC.replace("Gears", "Speeds").replace("Made by", "From"),
        CROSSED,
    ],
    ids=["new template", "class renamed", "labels reworded", "values swapped"],
)
def test_a_redesign_is_repaired_once_and_the_old_revision_kept(wrappers, design):
    old = files(wrappers)[FILE]
    outcomes = run(pages(NEW, design), wrappers)
    assert values(outcomes) == [bike(n) for n in NEW]
    assert events(outcomes) == ["repaired"]
    assert files(wrappers)["spoke.example-1.r1.wdml"] == old
    again = run(pages(range(50, 55), design), wrappers)
    assert (values(again), events(again)) == ([bike(n) for n in range(50, 55)], [])


def test_known_values_find_fields_that_have_lost_their_labels(wrappers):
    assert values(run(pages(range(10), WORDLESS), wrappers)) == [bike(n) for n in range(10)]


def test_a_redesign_in_the_middle_of_a_run_loses_no_page(wrappers):
    outcomes = run(pages(range(20, 30)) + pages(NEW, MODERN), wrappers)
    assert values(outcomes) == [bike(n) for n in range(20, 40)]


@pytest.mark.parametrize(
    ("design", "name"),
    [
        (UNPRICED, "price"),
        (MODERN.replace("Price: {price}", ""), "price"),
        (re.sub(r"<tr><th>Gears.*?</tr>", "", CLASSIC), "gears"),
        (
            CLASSIC.replace(
                "{maker}", "2024-0{gears}-{stock} 10:{gears}, ref. {stock}/{stock}/{stock}"
            ),
            "maker",
        ),
    ],
    ids=["removed", "removed in a redesign", "row removed", "holds something else"],
)
def test_a_field_that_cannot_be_repaired_is_null_and_flagged(wrappers, design, name):
    for _ in range(2):
        outcomes = run(pages(NEW, design), wrappers)
        assert values(outcomes) == [bike(n) | {name: None} for n in NEW]
        assert warnings(outcomes) == [{name}] * len(NEW)
        assert "repair failed" in events(outcomes)
        assert all(outcome.doubted == {name} for outcome in outcomes)


@pytest.mark.parametrize("design", [UNPRICED, CLASSIC.replace("{price}", "Call us")])
@pytest.mark.parametrize("unpriced", [{33}, {38, 39}, {30, 32, 34, 36, 38}])
def test_a_product_that_simply_has_no_price_raises_no_alarm(wrappers, design, unpriced):
    strip = '<aside class="related">Also: <a href="/x">Bell</a> <b>€450</b></aside>'
    before = files(wrappers)
    outcomes = run([page(n, (design if n in unpriced else CLASSIC) + strip) for n in NEW], wrappers)
    assert values(outcomes) == [bike(n) | ({"price": None} if n in unpriced else {}) for n in NEW]
    assert (events(outcomes), any(warnings(outcomes)), files(wrappers)) == ([], False, before)


def test_a_field_that_sits_elsewhere_on_some_pages_gains_an_alternative(wrappers):
    sale = CLASSIC.replace('<span class="price">{price}</span>', "<em>Sale price: {price}</em>")
    documents = [page(n, sale if n % 4 == 0 else CLASSIC) for n in NEW]
    outcomes = run(documents, wrappers)
    assert (values(outcomes), events(outcomes)) == ([bike(n) for n in NEW], ["improved"])
    assert events(run(documents, wrappers)) == []


@pytest.mark.parametrize("other", [MODERN, CROSSED], ids=["another template", "swapped"])
@pytest.mark.parametrize("batch", [1, 6, 36])
def test_two_designs_that_coexist_do_not_make_it_flap(wrappers, other, batch):
    pipeline = Pipeline(ontology(), FolderRepository(wrappers, ontology()))
    documents = [page(n, other if n // 6 % 2 else CLASSIC) for n in range(24, 96)]
    batches = (documents[start : start + batch] for start in range(0, 72, batch))
    outcomes = [outcome for documents in batches for outcome in pipeline.run(documents)]
    assert values(outcomes) == [bike(n) for n in range(24, 96)]
    assert events(outcomes[48:]) == []


def test_designs_that_alternate_between_runs_settle_too(wrappers):
    happened = [events(run(pages(NEW, design), wrappers)) for design in [MODERN, CLASSIC] * 2]
    assert happened == [["repaired"], ["learned"], [], []]


def test_pages_of_earlier_batches_are_read_again_after_a_repair(wrappers):
    pipeline = Pipeline(ontology(), FolderRepository(wrappers, ontology()))
    list(pipeline.run([page(29, UNPRICED), page(28)]))  # a vain study makes the next one wait
    moved = CLASSIC.replace('<span class="price">{price}</span>', "<em>Price: {price}</em>")
    outcomes = [outcome for n in NEW for outcome in pipeline.run([page(n, moved)])]
    assert values(outcomes)[0]["price"] is None
    final = {o.source: o for outcome in outcomes for o in (outcome, *outcome.revised)}
    assert values(final.values()) == [bike(n) for n in NEW]


def test_a_changed_ontology_is_learned_again(wrappers):
    outcomes = run(pages(NEW), wrappers, BIKE.replace("      gears: integer\n", ""))
    assert set(values(outcomes)[0]) == {"name", "price", "stock", "maker"}
    assert "ontology has changed" in outcomes[0].notices[0].message
    assert sorted(files(wrappers)) == ["spoke.example-1.r1.wdml", FILE]


@pytest.mark.parametrize(
    "design", [MODERN, CLASSIC.replace('class="price"', 'class="amount"'), CROSSED]
)
def test_a_pinned_wrapper_is_verified_but_never_relearned(wrappers, design):
    pin(wrappers)
    edit(wrappers, r"(Bike.price.*?)<spare[^>]*>", r"\1")
    before = files(wrappers)
    outcomes = run(pages(NEW, design), wrappers)
    assert (events(outcomes), files(wrappers)) == (["repair failed"], before)
    for found, number in zip(values(outcomes), NEW, strict=False):
        assert None in found.values()
        assert all(value in (None, bike(number)[name]) for name, value in found.items())


def test_an_edited_field_is_not_repaired_back(wrappers):
    edit(wrappers, r"(Bike.maker[^>]*>\s*)<find[^>]*>", r'\1<find select=".blurb"/>')
    before = files(wrappers)
    outcomes = run(pages(NEW), wrappers)
    assert all(found["maker"].endswith("on any road.") for found in values(outcomes))
    assert (events(outcomes), any(warnings(outcomes)), files(wrappers)) == ([], False, before)


def test_a_taught_value_outlives_a_repair(tmp_path):
    extra = '<div class="extra"><i>Riders</i> <u>{stock}{gears}</u></div>'
    run(pages(range(10), CLASSIC + extra), tmp_path)
    right = [int(f"{bike(n)['stock']}{bike(n)['gears']}") for n in range(10)]
    taught(tmp_path, pages(range(10), CLASSIC + extra), (0, {"stock": right[0]}))
    for design in (CLASSIC + extra, MODERN + "<p><small>{stock}{gears}</small></p>"):
        assert [v["stock"] for v in values(run(pages(range(10), design), tmp_path))] == right
