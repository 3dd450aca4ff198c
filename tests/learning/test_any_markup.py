"""Whatever repeats on a page, learning ends, and replay finds what was learned."""

from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.documents import Document
from gleanery.learning.learn import learn
from gleanery.ontology import load_ontology
from gleanery.wrappers.locate.locator import Page
from gleanery.wrappers.replay.replayer import Replayer

LEAVES = st.sampled_from(
    ["", "$4.50", "Green tea from the hills", "<br>", "<img src=a.png>", "<script>1</script>"]
)
TAGS = st.sampled_from(["div", "li", "a href=/x", "h2", "b", "dd", "table", "tr", "td", "x:y"])
NAMES = st.sampled_from(["", "card", "a:b 1x", "ad", "'"])
MARKUP = st.recursive(
    LEAVES,
    lambda inner: st.builds(
        lambda tag, name, parts, times: (
            f'<{tag} class="{name}">{"".join(parts)}</{tag.split()[0]}>' * times
        ),
        TAGS,
        NAMES,
        st.lists(inner, max_size=3),
        st.integers(1, 3),
    ),
    max_leaves=8,
)


@settings(max_examples=30)
@given(st.lists(MARKUP, min_size=1, max_size=3), st.sampled_from(["listing", "product"]))
def test_a_lesson_has_records_or_a_reason(parts, name):
    ontology, document = load_ontology(name), Document("page.html", ("".join(parts) * 2).encode())
    (lesson,) = learn([document], ontology)
    if lesson.wrapper is None:
        assert lesson.objection
    else:
        assert Replayer(lesson.wrapper, ontology).records(Page.whole(document))
