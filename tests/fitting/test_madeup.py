"""The made-up sites are repeatable, and their labels are true of their pages."""

import re
from html import unescape

import pytest

from fitting.madeup import site
from fitting.madeup.sites import draft
from gleanery.ontology import parse_ontology


def words(text):
    return set(re.findall(r"[^\W_]+", unescape(text).casefold()))


@pytest.mark.parametrize("seed", range(60))
def test_a_site_is_repeatable_and_shows_its_gold(seed):
    made = site(seed)
    assert made == site(seed)
    (cls,) = parse_ontology(made.ontology).concrete
    for page, gold, (_, things) in zip(made.pages, made.gold, draft(seed)[2], strict=True):
        on_page = words(page)
        for record, thing in zip(gold["records"], things, strict=True):
            assert set(record) <= set(cls.properties)
            for key, forms in record.items():
                assert bool(forms) == (key in thing)
                assert (
                    not forms
                    or words(thing[key].figure or thing[key].text) <= on_page
                    or (words(thing[key].html) <= on_page)
                )
