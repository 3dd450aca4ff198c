from dataclasses import replace

import pytest

import gleanery
from gleanery.forums.reader import PostReader
from gleanery.lifecycle.broadcast import Broadcast
from gleanery.ontology import load_ontology
from gleanery.pipeline.forums import Forums
from tests.forums.layouts import LAYOUTS, PHRASES, facts_of, mistakes, page_of, thread

FORUM = load_ontology("forum")
WITH_STOCK = PostReader(FORUM, FORUM.classes["Post"])
WITHOUT_STOCK = PostReader(FORUM, FORUM.classes["Post"], {})


def read(reader, layout, language, size):
    posts = thread(language, size, seed=1)
    ((_, outcome),) = Forums(Broadcast(reader)).run([(page_of(layout, language, posts), None)])
    return outcome, mistakes(layout, language, posts, outcome.records)


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if "wrapper" in facts_of(name)])
def test_a_stock_wrapper_reads_every_field_in_every_language(layout):
    for language in PHRASES:
        for size in (1, 12):
            outcome, wrong = read(WITH_STOCK, layout, language, size)
            assert (outcome.wrapper, wrong) == (facts_of(layout)["wrapper"], [])


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if "wrapper" not in facts_of(name)])
def test_an_engine_with_no_stock_wrapper_is_learned(layout):
    for language, size in zip(PHRASES, (12, 4, 7), strict=True):
        assert read(WITH_STOCK, layout, language, size)[1] == []


@pytest.mark.parametrize("layout", ["vanilla", "question2answer", "kunena", "nested-replies"])
@pytest.mark.parametrize("size", [1, 2])
def test_a_short_thread_is_found_beside_a_longer_list_of_topics(layout, size):
    assert read(WITHOUT_STOCK, layout, "en", size)[1] == []


def test_any_number_of_jobs_gives_the_same_posts_and_wrappers(tmp_path):
    pages = tmp_path / "pages"
    pages.mkdir()
    # The short pages come last, and need a wrapper of their own after two batches that did not.
    for seed, (layout, size) in enumerate([("ucoz", 9)] * 17 + [("no-boxes", 3)] * 17):
        page = page_of(layout, "en", thread("en", size, seed))
        (pages / f"{seed:02}.html").write_bytes(page.content)

    def run(jobs):
        posts = gleanery.extract("forum", pages, jobs=jobs, wrappers=tmp_path / str(jobs))
        return [(p["@source"], p["author"], p["body"]) for p in posts], sorted(
            path.name for path in (tmp_path / str(jobs)).iterdir()
        )

    posts, kept = run(1)
    assert len(posts) == 17 * (9 + 3)
    assert run(2) == (posts, kept)


def test_a_wrapper_that_passes_over_guests_is_learned_anew():
    """The first page has only members, whose markup is all that tells a post from the advert."""
    forums = Forums(Broadcast(WITHOUT_STOCK))
    posts = [replace(post, uid=post.uid or 40) for post in thread("ru", 12, seed=1)]
    with_guests = [replace(post, uid=None if post.n in (3, 8) else post.uid) for post in posts]
    for shown in (posts[:4], with_guests):
        ((_, outcome),) = forums.run([(page_of("vbulletin-3", "ru", shown), None)])
        assert [post["author"] for post in outcome.records] == [post.name for post in shown]
        assert [notice.kind for notice in outcome.notices] == ["learned"]
