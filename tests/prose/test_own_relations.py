# ruff: noqa: E501 (a sentence reads best on one line)
"""Rules for the plain sentence, on sentences as newspapers write them."""

import pytest

import gleanery
from gleanery.errors import OntologyError
from gleanery.ontology import parse_ontology
from tests.prose.reading import read, rows

ONTOLOGY = """
classes:
  Fine:
    properties: {regulator: organization, company: organization, amount: money}
    rules:
      - "{regulator} ... fine {company} {amount}"
      - "{regulator} ... оштрафовать {company} на {amount}"
  Appointment:
    properties: {company: organization, person: person, post: {pattern: "{is:position}"}}
    rules:
      - "{company} ... (appoint|name) {person} as? {post}"
      - "{company} ... назначить {person} {post}"
  Win:
    properties: {winner: organization, loser: organization}
    rules:
      - "{winner} ... (win against|buy|купить) ... {loser}"
"""

CASES = [
    ("Fine", "Ofcom has fined the broadband provider Velora £2m.", ["Ofcom|Velora|2000000 GBP"]),
    ("Fine", "Meta was fined $3 million by the Trade Commission.", ["Trade Commission|Meta|3000000 USD"]),
    ("Fine", "ФАС оштрафует крупного оператора «Вектор» на 500 рублей.", ["ФАС|Вектор|500 RUB|planned"]),
    ("Appointment", "Norda Inc. appointed Jane Roe as its new chief financial officer.", ["Norda|Jane Roe|chief financial officer"]),
    ("Appointment", "Velora named former Google executive Tom Alder head of marketing.", ["Velora|Tom Alder|head of marketing"]),
    ("Appointment", "Jane Roe was appointed chief executive by Norda Inc", ["Norda|Jane Roe|chief executive"]),
    ("Appointment", "Сбербанк назначил Анну Белову заместителем председателя правления.", ["Сбербанк|Анна Белова|заместитель председателя правления"]),
    ("Win", "Norda won against Velora.", ["Norda|Velora"]),
    ("Win", "Norda sold Ridgeco and bought Velora.", ["Norda|Velora"]),
    ("Win", "Norda will sell Ridgeco and buy Velora.", ["Norda|Velora|planned"]),
    ("Win", "«Магнит» продал «Вектор» и купил «Парус».", ["Магнит|Парус"]),
    ("Win", "«Магнит» купил 25% акций «Аэрофлота».", ["Магнит|Аэрофлот"]),
    ("Win", "Norda bought a mill from its old rival Velora.", []),
]  # fmt: skip


@pytest.mark.parametrize(("kind", "text", "expected"), CASES)
def test_a_plain_rule_fits(kind, text, expected):
    assert rows(read(ONTOLOGY, text), kind) == expected


@pytest.mark.parametrize(
    ("rule", "message"),
    [("{maker} .. recall", "3:22: .*a gap is '...'"), ("recall", "3:.*fills no property.*{maker}")],
)
def test_a_rule_that_could_never_give_a_record_is_refused(rule, message):
    with pytest.raises(OntologyError, match=message):
        parse_ontology(
            f"classes:\n  Recall:\n    rules: ['{rule}']\n    properties: {{maker: organization}}"
        )


def test_yesterday_in_a_post_counts_from_the_post(tmp_path):
    posts = (
        f"<div class=post><a class=author href=/u/{day}>user{day}</a><time datetime=2024-03-0{day}T10:00></time>"
        f"<div class=content>I hear that {maker} Inc. recalled its bikes yesterday, so do check yours.</div></div>"
        for day, maker in enumerate(("Norda", "Velora", "Ridgeco"), 5)
    )
    (tmp_path / "thread.html").write_text(f"<html><h1>Recalls</h1>{''.join(posts)}")
    (tmp_path / "recalls.yaml").write_text("""
classes:
  Post: {extends: forum.Post}
  Recall:
    properties: {maker: organization, day: date}
    rules: ["{maker} recall ... {day}"]
""")
    found = rows(gleanery.extract(tmp_path / "recalls.yaml", tmp_path / "thread.html"), "Recall")
    assert found == ["Norda|2024-03-04", "Velora|2024-03-05", "Ridgeco|2024-03-06"]
