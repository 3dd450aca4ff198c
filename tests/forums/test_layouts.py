import pytest

from gleanery.forums.reader import PostReader
from gleanery.ontology import load_ontology
from gleanery.pipeline.forums import Forums
from tests.forums.layouts import LAYOUTS, PHRASES, facts_of, mistakes, page_of, thread

FORUM = load_ontology("forum")
WITH_STOCK = PostReader(FORUM, FORUM.classes["Post"])


def read(reader, layout, language, size):
    posts = thread(language, size, seed=1)
    ((_, outcome),) = Forums(reader, None).run([(page_of(layout, language, posts), None)])
    return outcome, mistakes(layout, language, posts, outcome.records)


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if "wrapper" in facts_of(name)])
def test_a_stock_wrapper_reads_every_field_in_every_language(layout):
    for language in PHRASES:
        for size in (1, 12):
            outcome, wrong = read(WITH_STOCK, layout, language, size)
            assert (outcome.wrapper, wrong) == (facts_of(layout)["wrapper"], [])
