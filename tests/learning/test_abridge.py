"""The learner looks at a bounded sample of a list, however long."""

from benchmarks import table
from gleanery import Extractor
from gleanery.documents import Document
from gleanery.learning.page import Layout
from gleanery.ontology import parse_ontology


def studied(markup, label="Weight"):
    layout = Layout(Document("list.html", markup.encode()), lambda text: text == label, whole=False)
    return [text.text for text in layout.texts]


def test_the_sample_does_not_grow_with_the_list():
    short, long = (len(studied(table.page(rows))) for rows in (3_000, 12_000))
    assert long < 1.2 * short < 4_000


def test_the_sample_keeps_pairs_together_and_what_is_unusual_far_down():
    pairs = [f"<dt>term {n}</dt><dd><i>meaning {n}</i></dd>" for n in range(6_000)]
    pairs[4_001] = "<dt>Weight</dt><dd><i>3 kg</i></dd>"
    pairs[5_003] = "<dt>sale</dt><dd><del>4</del> <i>3</i></dd>"
    texts = studied(f"<dl>{''.join(pairs)}</dl>")
    assert len(texts) < 3_000
    assert {"Weight", "3 kg", "sale", "term 0", "term 5999"} <= set(texts)
    terms = [(text, texts[at + 1]) for at, text in enumerate(texts) if text.startswith("term")]
    assert all(meaning == term.replace("term", "meaning") for term, meaning in terms)


def test_every_row_of_a_sampled_list_is_read():
    records = Extractor(parse_ontology(table.ONTOLOGY)).extract(table.page(3_000))
    found = [(r["name"], r["price"]["amount"], r["added"], r["weight"]) for r in records]
    assert found == [(n, p, day.isoformat(), w) for n, p, day, w in table.lamps(3_000)]
