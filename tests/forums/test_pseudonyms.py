import json
import sqlite3
import stat

import pytest

import gleanery
from tests.forums.markup import CARDS, NAMES, PROSILVER, page, post, save

KEY = "GLEANERY_PSEUDONYM_KEY"
QUOTE = "<blockquote><cite>Opaline wrote:</cite>Ask Old Tom.</blockquote>"
POSTS = [
    post(1, author="Old Tom", body="I will ask around."),
    post(2, author="Will", body=f"{QUOTE}@Stranger9 see https://spokes.example/u/old_tom"),
    post(3, author="Иван77", body="Will is right, and so is old tom."),
]


@pytest.fixture
def pages(tmp_path, monkeypatch):
    monkeypatch.setenv(KEY, "a key that is long enough")
    (tmp_path / "pages").mkdir()
    url = "https://spokes.example/threads/ask-old-tom.7/"
    return save(tmp_path / "pages", thread=page(PROSILVER, POSTS, title="Ask Old Tom", url=url))


def concealed(pages, **options):
    return list(gleanery.extract("forum", pages, pseudonymise=True, **options))


def test_no_name_is_left_in_values_links_or_evidence(pages):
    posts = concealed(pages)
    printed = json.dumps([p.to_dict(evidence=True) for p in posts], ensure_ascii=False)
    assert [n for n in ("tom", "иван", "opaline", "stranger") if n in printed.lower()] == []
    tom, will, _ = (p["author"] for p in posts)
    assert posts[1]["quotes"][0]["text"] == f"Ask {tom}."
    assert posts[2]["body"] == f"{will} is right, and so is {tom}."
    assert posts[0]["body"] == "I will ask around."
    assert posts[0]["thread"] == f"https://spokes.example/threads/ask-{tom}.7/"


@pytest.mark.parametrize(
    ("author", "body", "wanted"),
    [
        ("علي", "علی گفت", "{} گفت"),
        ("Ёжик", "Ежик прав", "{} прав"),
        ("Ann Lee", "Ask AnnLee", "Ask {}"),
        ("2021", "Bought in 2021", "Bought in 2021"),
        ("Opal", "https://maps.example/a%20b?q=%26", "https://maps.example/a%20b?q=%26"),
    ],
)
def test_a_name_goes_in_any_spelling_and_other_text_stays(pages, author, body, wanted):
    save(pages, thread=page(PROSILVER, [post(1, author=author, body=body)]))
    (only,) = concealed(pages)
    assert only["body"] == wanted.format(only["author"])


def test_the_author_of_a_quote_within_a_quote_goes_too(pages):
    inner = "<blockquote><cite>Garnet wrote: ↑<div>May 5, 2019</div></cite>Yes.</blockquote>"
    save(pages, thread=page(PROSILVER, [post(1, body=QUOTE.replace("Ask", inner))]))
    assert "Garnet" not in json.dumps([p.to_dict(evidence=True) for p in concealed(pages)])


def test_aliases_last_as_long_as_the_key(pages, monkeypatch):
    first = [p["author"] for p in concealed(pages)]
    assert len(set(first)) == 3
    assert [p["author"] for p in concealed(pages)] == first
    monkeypatch.setenv(KEY, "another key that is long enough")
    assert set(first).isdisjoint(p["author"] for p in concealed(pages))


def test_a_key_is_made_once_and_only_its_owner_reads_it(pages, tmp_path, monkeypatch):
    monkeypatch.delenv(KEY)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert concealed(pages) == concealed(pages)
    assert stat.S_IMODE((tmp_path / "gleanery/pseudonym.key").stat().st_mode) == 0o600


def test_the_database_holds_no_name_but_in_addresses(pages, tmp_path):
    concealed(pages, db=tmp_path / "posts.db")
    connection = sqlite3.connect(tmp_path / "posts.db")
    dump = "\n".join(connection.iterdump())
    connection.close()
    assert "is right" in dump
    assert [name for name in ("Old Tom", "Иван", "Opaline") if name in dump] == []


def test_a_weak_key_and_other_ontologies_are_refused(pages, monkeypatch):
    with pytest.raises(gleanery.GleaneryError, match="only forum posts"):
        list(gleanery.extract("product", pages, pseudonymise=True))
    monkeypatch.setenv(KEY, "abc")
    with pytest.raises(gleanery.GleaneryError, match="easy to guess"):
        concealed(pages)


def test_a_learned_wrapper_holds_no_name(pages, tmp_path):
    save(pages, thread=page(CARDS, range(1, 30)))
    assert len(concealed(pages, wrappers=tmp_path / "kept")) == 29
    (wrapper,) = (tmp_path / "kept").glob("*.wdml")
    assert [name for name in NAMES if name.lower() in wrapper.read_text().lower()] == []
