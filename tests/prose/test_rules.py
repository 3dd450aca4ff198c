# ruff: noqa: E501 (a sentence reads best on one line)
"""Users' own classes: lists, rules that use other classes, the lemma dictionary, OWL."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gleanery
from gleanery.errors import OntologyError
from tests.prose.reading import read, rows, run

LISTED = """
classes:
  Drug:
    from: prose
    properties:
      name: {vocabulary: {Aspirin: [аспирин, آسپرین], Green tea extract: [экстракт зелёного чая], Ёлочная мазь: []}}
  Recall:
    properties: {maker: {type: organization, vocabulary: [Target]}, drug: Drug, units: integer}
    rules: ["{maker} ... recall {units} pack of {drug}"]
  Lawsuit:
    properties: {plaintiff: person, over: Recall}
    rules: ["{plaintiff} ... sue after {Recall}"]
  Slogan:
    properties: {maker: organization, words: text}
    rules: ["{maker} adopt the slogan {words}"]
"""


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("She took aspirin and green tea extracts.", "Drug", ["Aspirin", "Green tea extract"]),
        ("Лечили аспирином и экстрактом зелёного чая.", "Drug", ["Aspirin", "Green tea extract"]),
        ("Мазали ёлочной мазью.", "Drug", ["Ёлочная мазь"]),
        ("او آسپرین خورد.", "Drug", ["Aspirin"]),
        ("Norda recalled 1,200 packs of aspirin.", "Recall", ["Norda|Aspirin|1200"]),
        ("Target recalled 5 packs of aspirin.", "Recall", ["Target|Aspirin|5"]),
        ("Their target recalled 5 packs of aspirin.", "Recall", []),
        ("Norda adopted the slogan ride far, and it stuck.", "Slogan", ["Norda|ride far"]),
    ],
)
def test_a_class_is_found_by_its_list_or_its_rule(text, kind, expected):
    assert rows(read(LISTED, text), kind) == expected


def test_a_rule_that_uses_another_class_holds_its_record_and_its_tree():
    records = read(LISTED, "Jane Roe sued after Norda recalled 40 packs of aspirin.")
    (suit,) = (record for record in records if record["@type"] == "Lawsuit")
    assert suit["over"] == {"maker": "Norda", "drug": {"name": "Aspirin"}, "units": 40}
    inner = suit.evidence["over"][0].parse["parts"][-1]
    assert (inner["match"], inner["parts"][0]["text"]) == ("{Recall}", "Norda")


def test_a_rule_that_uses_itself_ends():
    ontology = "classes:\n  Echo:\n    properties: {who: person}\n    rules: ['{Echo}? {who} say']"
    assert rows(read(ontology, "Jane Roe said so."), "Echo") == ["Jane Roe"]


def test_a_list_of_a_hundred_thousand_names(tmp_path):
    names = [f"Vessel {number:x} Star" for number in range(100_000)]
    (tmp_path / "ships.txt").write_text("\n".join(names))
    ontology = tmp_path / "ships.yaml"
    ontology.write_text(
        "classes:\n  Ship:\n    from: prose\n    properties: {name: {vocabulary: ships.txt}}"
    )
    assert rows(read(str(ontology), "The vessel beef star left port."), "Ship") == [
        "Vessel beef Star"
    ]


def test_the_users_lemmas_serve_rules_and_names(tmp_path):
    (tmp_path / "lemmas.txt").write_text("buy | snaffled\nЦой | Цоя | Цою\n", "utf-8")
    ontology = tmp_path / "deals.yaml"
    ontology.write_text(
        "lemmas: lemmas.txt\nclasses:\n  Person: {extends: facts.Person}\n  Deal:\n"
        "    properties: {buyer: organization, target: organization}\n"
        "    rules: ['{buyer} buy {target}']"
    )
    records = read(str(ontology), "Norda snaffled Velora.\n\nОни писали Виктору Цою.")
    assert (rows(records, "Deal"), rows(records, "Person")) == (["Norda|Velora"], ["Виктор Цой"])


def test_a_class_that_nothing_tells_from_other_words_is_refused():
    with pytest.raises(OntologyError, match=r"give Thing\.name a 'vocabulary'"):
        read("classes:\n  Thing: {from: prose, properties: {name: text}}", "Anything.")


def test_a_faulty_rule_is_refused_with_its_line_and_column():
    ontology = "classes:\n  Deal:\n    properties: {a: person}\n    rules: ['{a} (buy']\n"
    with pytest.raises(OntologyError, match=r":4:18: .* never closed"):
        read(ontology, "Anything.")


def test_one_fact_from_several_texts_is_stored_once_with_every_sentence(tmp_path):
    texts = ["Norda Inc. was founded by Jane Roe.", "Jane Roe is a poet. She co-founded Norda."]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.txt").write_text(text)
    database = tmp_path / "facts.db"
    done = run("extract", "facts", *sorted(tmp_path.glob("*.txt")), "--db", database)
    (fact,) = run("export", "--db", database, "--type", "Founded", "--evidence")
    assert len(rows(done, "Founded")) == 2
    assert {proof["context"] for proof in fact["@evidence"]["founder"]} == {
        "Norda Inc. was founded by Jane Roe.",
        "She co-founded Norda.",
    }


def test_rules_work_from_owl(tmp_path):
    (tmp_path / "recalls.yaml").write_text(LISTED, "utf-8")
    run("ontology", "convert", tmp_path / "recalls.yaml", "-o", tmp_path / "recalls.ttl")
    records = read(str(tmp_path / "recalls.ttl"), "Norda recalled 9 packs of aspirin.")
    assert rows(records, "Recall") == ["Norda|Aspirin|9"]


def test_a_long_text_of_another_record_is_read_for_facts(tmp_path):
    ontology = tmp_path / "notes.yaml"
    ontology.write_text(
        "classes:\n  Founded: {extends: facts.Founded}\n"
        "  Firm:\n    properties: {name: title, history: longtext}"
    )
    for firm, founder in (("Norda", "Jane Roe"), ("Velora", "Paul Girard")):
        (tmp_path / f"{firm}.html").write_text(
            f"<title>{firm}</title><h1>{firm}</h1><h2>History</h2><div class=history><p>{firm} was"
            f" founded by {founder}. It has made bicycles ever since, and sells them widely.</div>"
        )
    records = list(gleanery.extract(ontology, tmp_path / "*.html"))
    assert rows(records, "Founded") == ["Norda|Jane Roe", "Velora|Paul Girard"]
    assert records[1].evidence["founder"][0].path == "Firm.history, paragraph 1, sentence 1"


PIECES = """Jane Roe Norda Inc. of the and , . ( ) " « » ' s - – by was bought founded born 1961 in
Oslo CEO Monday I U.S. Mr. & The French It he Иван Петрова А. компания МИД России по и купила глава
им г. Ле «Норда» министерство области علی شرکت را خرید و ، دکتر استان وزارت می ها رئیس \u200c \n\n"""


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from([*PIECES.split(" "), " ", "\u0640", "\ufe70"]), max_size=25),
    st.sampled_from([" ", ""]),
)
def test_any_text_gives_evidence_that_is_in_it(pieces, between):
    for record in read("facts", between.join(pieces)):
        for proofs in record.evidence.values():
            assert all(proof.text and proof.text in proof.context for proof in proofs)


SUITS = """
classes:
  Suit:
    properties: {plaintiff: organization, defendant: organization}
    rules: ["{plaintiff} ... sue {defendant}"]
  Hire:
    properties: {who: person, firm: organization}
    rules: ["{who} ... hire {firm}"]
"""


def test_a_rule_with_no_gap_after_its_verb_reads_the_passive():
    records = read(SUITS, "Velora was sued by Norda on Monday. Jane Roe was hired by Norda.")
    assert (rows(records, "Suit"), rows(records, "Hire")) == (["Norda|Velora"], [])
