# ruff: noqa: E501 (a sentence reads best on one line)
"""Rules for the plain sentence, on sentences as newspapers write them."""

import pytest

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
