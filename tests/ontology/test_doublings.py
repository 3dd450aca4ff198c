"""Which of a user's expressions can run without a timeout."""

import pytest

from gleanery.ontology.patterns.expressions import doublings


@pytest.mark.parametrize("source", [r"97[89](-?\d){10}", r"\d+-\d+", r"[A-Z]{2}\d{4,6}", "S|M|L"])
def test_a_plain_expression_backtracks_little(source):
    assert doublings(source, 40) <= 12


@pytest.mark.parametrize(
    "source",
    ["(a+)+$", "(a|a)*b", "(a|a){30}b", "((a|a){5}){5}", "a*a*a*a*b", "(?R)?a", "(abc){e<=3}"],
)
def test_one_that_may_explode_is_not_trusted(source):
    assert doublings(source, 40) > 12
