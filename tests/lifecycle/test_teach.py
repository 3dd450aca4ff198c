"""What an example does to a wrapper, and what it outlives."""

import re
from pathlib import Path

import pytest

import gleanery
from tests.lifecycle.shops import (
    ENTRY,
    LISTED,
    MEMBERS,
    club,
    column,
    listing,
    shop,
    shown,
    taught,
    wanted,
)
from tests.needs import ROOT
from tests.pipeline.shop import BIKE, CLASSIC, bike, events, ontology, run, values, warnings

SOME, LATER, ENTRIES = range(5), range(20, 26), range(8)
FINISHED = MEMBERS.replace("</div><p", "</div><div><u>{finish}</u></div><p")
WITH_FINISH = BIKE + "      tone: text\n"
RESTYLED = """<main id="item"><header><h1>{name}</h1></header><span class="k1">{price}</span>
<div class="k2"><span>Club</span> <em>€{club}</em></div><dl><dt>Gears</dt><dd>{gears}</dd>
<dt>In stock</dt><dd>{stock}</dd><dt>Made by</dt><dd>{maker}</dd></dl></main>"""


def wdml(folder):
    (file,) = folder.glob("*.wdml")
    return file


def field(folder, name):
    return re.search(rf'(?s)<field bind="Bike.{name}".*?</field>', wdml(folder).read_text())[0]


def test_only_the_taught_field_changes_and_a_second_time_nothing(tmp_path):
    run(shop(SOME), tmp_path)
    path = wdml(tmp_path)
    edit = r'\1<find select=".blurb"/>'
    path.write_text(re.sub(r"(Bike.maker[^>]*>\s*)<find[^>]*>", edit, path.read_text()))
    others = [field(tmp_path, name) for name in ("name", "gears", "stock", "maker")]
    teaching = taught(tmp_path, shop(SOME), (1, club(1)))
    assert ([notice.kind for notice in teaching.notices], teaching.faults) == (["taught"], [])
    assert [field(tmp_path, name) for name in ("name", "gears", "stock", "maker")] == others
    outcomes = run(shop(LATER), tmp_path)
    assert column(outcomes, "price") == wanted(LATER, "club")
    assert not events(outcomes) and not any(warnings(outcomes))

    before = path.read_bytes()
    # The taught amount is by now what everyone pays.
    again = taught(tmp_path, shop(SOME, rise=shown(1)["club"] - shown(1)["price"]), (1, club(1)))
    assert (again.notices, again.faults, path.read_bytes()) == ([], [], before)


def test_corrections_outlive_a_new_property_that_is_taught_before_the_next_run(tmp_path):
    taught(tmp_path, shop(SOME, FINISHED), (1, club(1)), (2, {"gears": bike(2)["stock"]}))
    taught(tmp_path, shop(SOME, FINISHED), (3, {"tone": "raw"}), text=WITH_FINISH)
    outcomes = run(shop(LATER, FINISHED), tmp_path, WITH_FINISH)
    assert column(outcomes, "price") == wanted(LATER, "club")
    assert column(outcomes, "gears") == wanted(LATER, "stock")
    assert column(outcomes, "tone") == wanted(LATER, "finish")


def test_a_correction_waits_while_its_property_is_out_of_the_ontology(tmp_path):
    taught(tmp_path, shop(SOME), (1, club(1)))
    without = BIKE.replace("      price: money\n", "")
    assert column(run(shop(SOME), tmp_path, without), "gears") == wanted(SOME, "gears")
    assert column(run(shop(LATER, rise=9), tmp_path), "price") == wanted(LATER, "club", 9)


def test_a_correction_outlives_the_renaming_of_its_class(tmp_path):
    path = tmp_path / "bike.yaml"
    pages = tmp_path / "pages"
    pages.mkdir()
    for number, page in enumerate(shop(SOME)):
        (pages / f"{number}.html").write_bytes(page.data)
    for text, examples in (
        (BIKE, [{"@source": pages / "1.html", **club(1)}]),
        (BIKE.replace("Bike", "Cycle"), None),
    ):
        path.write_text(text)
        records = gleanery.extract(path, pages, wrappers=tmp_path / "w", examples=examples)
        assert [record["price"]["amount"] for record in records] == wanted(SOME, "club")


@pytest.mark.parametrize(
    "markup", ['<span class="x1">{finish}</span>', "{finish}", "<p>Ref. {n}7 / {finish} / new</p>"]
)
def test_a_text_with_no_label_is_taught_on_a_list(tmp_path, markup):
    page = listing(ENTRIES, ENTRY.replace('<span class="x1">{finish}</span>', markup))
    text = LISTED.replace("finish", "tone")
    run([page], tmp_path, text)
    assert not taught(tmp_path, [page], (0, {"tone": "brushed"}), text=text).faults
    assert column(run([page], tmp_path, text), "tone") == wanted(ENTRIES, "finish")


def test_the_text_of_a_listing_can_be_a_part_of_its_entry(tmp_path):
    text = "classes: {Item: {from: list, properties: {title: title, text: longtext}}}"
    page = listing(
        ENTRIES, ENTRY.replace("{finish}", "Its frame is {finish}, and it is number {n}.")
    )
    run([page], tmp_path, text)
    example = {"text": "Its frame is brushed, and it is number 2."}
    assert not taught(tmp_path, [page], (0, example), text=text).faults
    assert column(run([page], tmp_path, text), "text")[3] == "Its frame is raw, and it is number 3."


USED = range(40, 44)
SECOND = "".join(
    '<div class="used"><b>{name}</b> <span>€{price}</span></div>'.format(**shown(n)) for n in USED
)
TWO_LISTS = listing(range(12), around=f"<ul>{{}}</ul><h3>Second hand</h3><div>{SECOND}</div>")


def entry(number):
    return 0, {"name": shown(number)["name"], "price": shown(number)["price"]}


@pytest.mark.parametrize("example", [entry(41), (0, {"name": shown(41)["name"]})])
def test_an_entry_chooses_the_second_list_until_that_is_undone(tmp_path, example):
    assert len(values(run([TWO_LISTS], tmp_path, LISTED))) == 12
    assert not taught(tmp_path, [TWO_LISTS], example, text=LISTED).faults
    for text in (LISTED, LISTED.replace("finish: text", "link: url")):
        outcomes = run([TWO_LISTS], tmp_path, text)
        assert column(outcomes, "name") == wanted(USED, "name")
        assert column(outcomes, "price") == wanted(USED, "price")
    (correction,) = gleanery.corrections(ontology(text), wrappers=tmp_path)
    gleanery.undo(ontology(text), correction["id"], wrappers=tmp_path)
    assert column(run([TWO_LISTS], tmp_path, text), "name") == wanted(range(12), "name")


def test_an_entry_of_each_list_gives_both(tmp_path):
    assert not taught(tmp_path, [TWO_LISTS], entry(2), entry(41), text=LISTED).faults
    assert column(run([TWO_LISTS], tmp_path, LISTED), "price") == wanted(
        [*range(12), *USED], "price"
    )


@pytest.mark.parametrize("at_hand", [1, 6])
def test_a_value_that_some_pages_lacked_adds_an_alternative(tmp_path, at_hand):
    rare = re.sub("<tr><th>Made by.*?</tr>", "", CLASSIC) + '<p class="z">{maker}</p>'
    run(shop(SOME, CLASSIC), tmp_path)
    pages = [*shop([9], rare), *shop(SOME, CLASSIC)][:at_hand]
    assert not taught(tmp_path, pages, (0, {"maker": bike(9)["maker"]})).faults
    outcomes = run([*shop([20, 21], CLASSIC), *shop([22], rare)], tmp_path)
    assert column(outcomes, "maker") == wanted([20, 21, 22], "maker")


def test_null_rules_a_place_out_through_a_redesign(tmp_path):
    run(shop(SOME), tmp_path)
    assert not taught(tmp_path, shop(SOME), (1, {"maker": None})).faults
    for design in (MEMBERS, RESTYLED):
        outcomes = run(shop(LATER, design), tmp_path)
        assert column(outcomes, "gears") == wanted(LATER, "gears")
        assert column(outcomes, "maker") == [None] * len(LATER)


@pytest.mark.parametrize("rise", [0, 13])
def test_a_taught_price_on_a_list_outlives_a_redesign(tmp_path, rise):
    taught(tmp_path, [listing(ENTRIES)], (0, club(2)), text=LISTED)
    run([listing(ENTRIES)], tmp_path, LISTED)
    card = '<div class="q"><h3><a href="/bikes/{n}">{name}</a></h3><p><span>€{price}</span></p>'
    card += "<p><span>€{club}</span></p><small>{finish}</small></div>"
    outcomes = run([listing(ENTRIES, card, "<section>{}</section>", rise)], tmp_path, LISTED)
    assert column(outcomes, "price") == wanted(ENTRIES, "club", rise)
    assert not any("price" in names for names in warnings(outcomes))


@pytest.mark.parametrize("numbers", [SOME, LATER], ids=["the same pages", "other pages"])
def test_a_taught_price_outlives_a_redesign_in_which_prices_move(tmp_path, numbers):
    taught(tmp_path, shop(SOME), (1, club(1)))
    run(shop(SOME), tmp_path)
    outcomes = run(shop(numbers, RESTYLED, rise=13), tmp_path)
    assert column(outcomes, "price") == wanted(numbers, "club", 13)
    assert events(outcomes) == ["repaired"] and not any(warnings(outcomes))


def test_a_taught_price_that_is_gone_is_not_replaced_by_the_other(tmp_path):
    taught(tmp_path, shop(SOME), (1, club(1)))
    gone = re.sub('<div class="k2">.*?</div>', "", RESTYLED)
    assert column(run(shop(SOME, gone, rise=13), tmp_path), "price") == [None] * len(SOME)


def test_a_value_that_release_0_1_taught_still_binds(tmp_path):
    taught(tmp_path, shop(SOME), (1, club(1)))
    path = wdml(tmp_path)
    old = re.sub(r' (given|example|of|copy|seen)=("[^"]*"|\'[^\']*\')', "", path.read_text())
    path.write_text(old.replace('<WDML version="2"', '<WDML version="1"'))
    assert column(run(shop(SOME), tmp_path, WITH_FINISH), "price") == wanted(SOME, "club")
    assert column(run(shop(SOME, RESTYLED), tmp_path, WITH_FINISH), "price") == wanted(SOME, "club")
    assert len(gleanery.corrections(ontology(WITH_FINISH), wrappers=tmp_path)) == 1


def test_a_newer_example_overrules_an_older_one(tmp_path):
    taught(tmp_path, shop(SOME), (1, club(1)))
    teaching = taught(tmp_path, shop(SOME), (2, {"price": shown(2)["price"]}))
    assert [notice.kind for notice in teaching.notices] == ["overruled", "taught"]
    assert column(run(shop(LATER), tmp_path), "price") == wanted(LATER, "price")
    assert len(gleanery.corrections(ontology(), wrappers=tmp_path)) == 1


def test_examples_that_contradict_each_other_are_named(tmp_path):
    same = {"name": bike(1)["name"]}
    one_page = (1, same | club(1)), (1, same | {"price": shown(1)["price"]})
    (fault,) = taught(tmp_path / "a", shop(SOME), *one_page).faults
    assert re.match("line 2: .*price: .* contradicts .* in line 1", fault)
    assert column(run(shop(SOME), tmp_path / "a"), "name") == wanted(SOME, "name")
    (fault,) = taught(
        tmp_path / "b", shop(SOME), (1, club(1)), (2, {"price": shown(2)["price"]})
    ).faults
    assert {*re.findall(r"line \d", fault)} == {"line 1", "line 2"} and "contradicts" in fault


@pytest.mark.parametrize(
    ("value", "message"), [("many", "cannot be read as Bike.stock"), ("5", "is not on the page")]
)
def test_a_value_that_is_not_there_is_named_and_the_rest_is_used(tmp_path, value, message):
    (fault,) = taught(tmp_path, shop(SOME), (1, club(1) | {"stock": value})).faults
    assert message in fault
    outcomes = run(shop(LATER), tmp_path)
    assert column(outcomes, "price") == wanted(LATER, "club")
    assert column(outcomes, "stock") == wanted(LATER, "stock")


def test_a_wrapper_that_was_taught_on_one_page_improves_and_keeps_to_it(tmp_path):
    taught(tmp_path, shop([1]), (0, club(1)))
    outcomes = run(shop(LATER), tmp_path)
    assert (events(outcomes), column(outcomes, "price")) == (["improved"], wanted(LATER, "club"))


def test_a_forum_is_taught_kept_and_undone_alike(tmp_path):
    page = Path(tmp_path, "thread.html")
    html = (ROOT / "examples" / "thread.html").read_text("utf-8")
    moods = iter(["sunny", "grumpy", "hungry", "sleepy", "calm", "busy"])
    marked = re.sub(
        '<div class="when">', lambda m: f'<tt class="zz">{next(moods)}</tt>{m[0]}', html
    )
    page.write_text(marked, "utf-8")
    kept = {"wrappers": tmp_path / "w"}

    def posts(properties, **options):
        model = {"classes": {"Post": {"extends": "forum.Post", "properties": properties}}}
        return model, list(gleanery.extract(model, page, **kept, **options))

    _, plain = posts({})
    example = {"@source": page, "author": plain[1]["author"], "author_rank": "grumpy"}
    for properties, examples in (({}, [example]), ({}, None), ({"likes": "integer"}, None)):
        model, found = posts(properties, examples=examples)
        assert [post["author_rank"] for post in found][:2] == ["sunny", "grumpy"]
        assert [post["body"] for post in found] == [post["body"] for post in plain]
    assert gleanery.check(model, [example], **kept) == []
    gleanery.undo(model, gleanery.corrections(model, **kept)[0]["id"], **kept)
    assert posts({"likes": "integer"})[1][1]["author_rank"] == plain[1]["author_rank"]


def test_more_examples_than_a_study_takes_are_all_kept(tmp_path):
    numbers = range(20)
    assert not taught(tmp_path, shop(numbers), *((n, club(n)) for n in numbers)).faults
    assert len(gleanery.corrections(ontology(), wrappers=tmp_path)) == 20
    assert column(run(shop(LATER), tmp_path), "price") == wanted(LATER, "club")


def test_a_wrappers_output_outlives_a_redesign(tmp_path):
    run(shop(SOME), tmp_path)
    path, output = wdml(tmp_path), '<output type="xml"><destination>b.xml</destination></output>'
    path.write_text(path.read_text().replace("</page>", f"</page>{output}"))
    assert "repaired" in events(run(shop(LATER, RESTYLED), tmp_path))
    assert "<destination>b.xml" in wdml(tmp_path).read_text()


def test_a_box_around_all_the_entries_does_not_make_them_one(tmp_path):
    card = '<div><a class="name" href="/bikes/{n}">{name}</a> <b class="price">€{price}</b></div>'
    run([listing(ENTRIES, card, '<div id="bikes">{}</div>')], tmp_path, LISTED)
    boxed = listing(ENTRIES, card, '<div id="bikes"><div>{}</div></div>')
    assert column(run([boxed], tmp_path, LISTED), "price") == wanted(ENTRIES, "price")
