import re
from dataclasses import replace

import pytest

import gleanery
from gleanery.documents import Document
from gleanery.pipeline import Pipeline
from tests.pipeline.shop import CLASSIC, bike, events, framed, ontology, page, pages, run, values

LOGIN = '<form><input name="user"><input type="password"></form>'


@pytest.mark.parametrize(
    ("title", "body", "status"),
    [
        (
            "Page not found",
            '<div class="product"><h1 class="name">Oops! Page not found</h1></div>',
            "gone",
        ),
        ("Spoke", "<h1>Sorry, we can't find that page</h1>", "gone"),
        ("Ошибка 404", "<h1>Страница не найдена</h1>", "gone"),
        ("Spoke", "<h1>متاسفانه صفحه مورد نظر شما پيدا نشد</h1>", "gone"),
        ("Just a moment...", "<p>Checking your browser</p>", "blocked"),
        ("Spoke", '<div class="g-recaptcha"></div>', "blocked"),
        ("Spoke", "<h1>Подтвердите, что вы не робот</h1>", "blocked"),
        ("503 Service Unavailable", "<h1>Service Unavailable</h1>", "blocked"),
        ("Spoke", f"<h1>Please sign in to continue</h1>{LOGIN}", "logged out"),
        ("ورود به حساب کاربری", LOGIN, "logged out"),
        ("Spoke", '<div id="root"></div><script src="/app.js"></script>', "script shell"),
        ("About us", "<h1>About us</h1><p>We have sold bicycles for a long time.</p>", "rejected"),
    ],
)
def test_a_stand_in_for_the_page_is_named_and_changes_no_wrapper(wrappers, title, body, status):
    for folder in (wrappers, None):
        outcomes = run([framed(title, body, f"/bikes/{n}") for n in range(50, 56)], folder)
        assert {outcome.status for outcome in outcomes} == {status}
        assert (values(outcomes), events(outcomes)) == ([], [])


@pytest.mark.parametrize(("code", "status"), [(404, "gone"), (401, "logged out"), (503, "blocked")])
def test_the_status_of_the_reply_outweighs_its_body(code, status):
    assert run([replace(page(1), status=code)])[0].status == status


@pytest.mark.parametrize("name", ["Peugeot 404", "Not Found in Nature", "Forbidden Planet"])
def test_a_thing_may_be_named_like_an_error_and_have_a_login_box(name):
    body = CLASSIC.format(**bike(1) | {"name": name, "price": "€500"}) + LOGIN
    assert values(run([framed(name, body, "/bikes/1")]))[0]["name"] == name


@pytest.mark.parametrize("batch", [1, 1000])
def test_a_thousand_pages_of_another_kind_are_not_all_studied(studies, batch):
    body = '<article class="post"><h1>Ride {0}</h1><p>We rode far on that day.</p></article>'
    documents = [framed(f"Ride {n}", body.format(n), f"/blog/{n}") for n in range(1000)]
    documents[701], documents[702] = page(1), page(2)
    pipeline = Pipeline(ontology())
    outcomes = [o for at in range(0, 1000, batch) for o in pipeline.run(documents[at : at + batch])]
    assert values(outcomes) == [bike(1), bike(2)]
    assert len(studies) < 15


def test_a_large_site_is_learned_from_one_small_sample(studies):
    assert values(run(pages(range(1100)))) == [bike(n) for n in range(1100)]
    assert studies == [12]


def test_sites_that_are_interleaved_or_straddle_a_window_get_a_full_sample(studies):
    mixed = [page(n, host=f"{'ab'[n % 2]}.example") for n in range(510)]
    outcomes = run(mixed + pages(range(20), host="c.example"))
    assert values(outcomes) == [bike(n) for n in [*range(510), *range(20)]]
    assert studies == [12, 12, 12]


def test_a_wrapper_learned_from_one_page_is_improved_by_later_ones(studies):
    extractor = gleanery.Extractor(ontology())
    first = CLASSIC.replace("<tr><th>Made by</th>", "<tr><th></th>").replace("{maker}", "")
    documents = [page(0, first), *pages(range(1, 40))]
    makers = [extractor.extract(d.data.decode())[0]["maker"] for d in documents]
    assert makers[0] is None
    assert makers[2:] == [bike(n)["maker"] for n in range(2, 40)]
    assert len(studies) <= 4


@pytest.mark.parametrize(
    "place", ["gleanery.learning.learn.Layout", "gleanery.wrappers.replay.replayer.sliced"]
)
def test_a_fault_in_gleanery_on_one_page_costs_only_that_page(monkeypatch, wrappers, place):
    from pkgutil import resolve_name

    real = resolve_name(place)

    def faulty(document, *rest, **options):
        if document.source.endswith("/3.html"):
            raise ZeroDivisionError("surprise")
        return real(document, *rest, **options)

    monkeypatch.setattr(place, faulty)
    documents = [replace(d, data=d.data + b"<p>filler</p>" * 500) for d in pages(range(8))]
    if "replay" in place:
        run([d for d in documents if "/3." not in d.source], wrappers := wrappers / "long")
    outcomes = run(documents, wrappers if "replay" in place else None)
    assert values(outcomes) == [bike(n) for n in range(8) if n != 3]
    assert "ZeroDivisionError" in outcomes[3].reason


def test_one_ontology_mixes_pages_and_articles():
    from tests.pipeline.shop import BIKE

    text = BIKE + "  Story:\n    from: article\n    properties: {body: longtext}\n"
    story = Document("story.txt", b"We rode from the coast to the hills, and then home again. " * 9)
    outcomes = run([page(1), story], text=text)
    assert outcomes[0].records[0]["@type"] == "Bike"
    assert [record["@type"] for record in outcomes[1].records] == ["Story"]


def test_a_template_with_no_names_is_still_told_from_an_index_page():
    nameless = re.sub(r' class="\w+"', "", CLASSIC)
    index = framed("Spoke", "<div><h1>Spoke</h1><div><span>Sale! €29 off</span></div></div>", "/")
    pipeline = Pipeline(ontology())
    assert values(pipeline.run(pages(range(10), nameless))) == [bike(n) for n in range(10)]
    assert [o.wrapper for o in pipeline.run([index])] != ["spoke.example-1"]
