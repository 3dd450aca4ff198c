import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import gleanery
from gleanery.documents import Document
from gleanery.forums.pages.boards import stamps
from tests.crawler.sites import Site
from tests.forums.markup import CARDS, CUSTOM, NAMES, page, text

THREADS = {
    ("Touring", "Winter tyres"): range(1, 11),
    ("Touring", "A ferry to take"): range(11, 19),
    ("Touring", "Lost a pannier"): range(19, 20),
    ("Workshop", "Creaking cranks"): range(20, 25),
}


class Machina:
    def __init__(self, process):
        self._process = process
        self.url = f"http://127.0.0.1:{int(process.stdout.readline())}/forum/"

    def post(self, threads):
        """Also gives the paths that were asked for since the last call."""
        posts = [[*key, NAMES[n % 7], text(n)] for key, ns in threads.items() for n in ns]
        print(json.dumps(posts), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


@pytest.fixture(autouse=True)
def _without_a_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def forum(tmp_path):
    command = [sys.executable, Path(__file__).with_name("machina_site.py"), tmp_path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        yield Machina(process)


def rows(threads):
    return sorted(
        (title, position, position == 1, NAMES[n % 7], text(n))
        for (_, title), numbers in threads.items()
        for position, n in enumerate(numbers, 1)
    )


def test_a_real_forum_gives_every_post_once_and_then_only_the_new_ones(forum, tmp_path):
    def crawl():
        gleanery.crawl("forum", forum.url, db=tmp_path / "posts.db")
        with gleanery.Store(tmp_path / "posts.db") as store:
            posts, changes = list(store.records()), list(store.changes())
        assert len({(p["title"], p["thread"]) for p in posts}) == len({p["thread"] for p in posts})
        assert all(p["date"] and p["link"] and p["author_posts"] for p in posts)
        fields = ("title", "position", "is_topic", "author", "body")
        return sorted(tuple(p[name] for name in fields) for p in posts), changes

    forum.post(THREADS)
    posts, first_changes = crawl()
    assert posts == rows(THREADS)
    asked = forum.post({})
    assert len([path for path in asked if "/topic/" in path]) == 3 + 2 + 1 + 2
    assert [p for p in asked if any(w in p for w in ("profile", "create", "search", "post="))] == []

    again, changes = crawl()
    assert (again, len(changes)) == (posts, len(first_changes))
    news = {("Touring", "A ferry to take"): [30, 31], ("Workshop", "Wheel truing"): [32, 33]}
    assert [path for path in forum.post(news) if "/topic/" in path] == []

    posts, changes = crawl()
    assert posts == rows({k: [*THREADS.get(k, ()), *news.get(k, ())] for k in THREADS | news})
    fetched = {path.split("/")[5] for path in forum.post({}) if "/topic/" in path}
    assert fetched == {"a-ferry-to-take-2", "wheel-truing-5"}
    later = changes[len(first_changes) :]
    added = [change["record"]["body"] for change in later if change["change"] == "added"]
    assert sorted(added) == sorted(map(text, range(30, 34)))
    assert all(set(c["fields"]) == {"author_posts"} for c in later if c["change"] != "added")


def board(row, **state):
    state = {"replies": 3, "views": 50, "age": "2 hours ago", "sid": "0a" * 16, **state}
    items = "".join(row.format(n=n, **state) for n in (7, 8))
    html = f"<table><tr><th>Topic</th><th>Replies</th><th>Views</th></tr>{items}</table>"
    return stamps(Document("-", html.encode(), "https://spokes.example/viewforum.php?f=2"))


LINK = '<a href="viewtopic.php?t={n}&sid={sid}">Tyres</a>'


@pytest.mark.parametrize(
    "row",
    [
        f"<tr><td>{LINK} {{age}}</td><td>{{replies}}</td><td>{{views}}</td></tr>",
        f"<tr><td>{LINK}<p>{{replies}} replies</p><p>{{views}} views</p><p>{{age}}</p></td></tr>",
    ],
)
def test_only_writing_changes_what_a_board_shows_of_a_thread(row):
    assert len(board(row)) == 2
    assert board(row, views=51, age="3 hours ago", sid="1b" * 16) == board(row)
    assert set(board(row, replies=4).values()).isdisjoint(board(row).values())


def test_a_thread_of_which_the_board_shows_nothing_is_always_fetched():
    assert board(f"<tr><td>{LINK} started on 5 May 2020</td></tr>") == {}


def test_a_reply_on_a_later_page_is_placed_though_the_first_page_has_not_changed(tmp_path):
    def thread(numbers, after=""):
        return page(CUSTOM["a definition list"], numbers, after=after)

    site = Site(
        {
            "/": '<a href="/topic/1/">Winter tyres</a>',
            "/topic/1/": thread([1, 2, 3], '<a href="/topic/1/page/2/">Next</a>'),
        }
    )
    try:
        for last in (5, 6):
            site.pages["/topic/1/page/2/"] = thread(range(4, last + 1))
            gleanery.crawl("forum", site.url, db=tmp_path / "posts.db")
            with gleanery.Store(tmp_path / "posts.db") as store:
                placed = {post["body"]: post["position"] for post in store.records()}
            assert placed == {text(n): n for n in range(1, last + 1)}
    finally:
        site.close()


def test_an_edit_that_the_board_does_not_show_is_seen_within_five_rounds(tmp_path):
    board = '<table><tr><td><a href="/topic/1/">Winter tyres</a><td>2 replies</table>'
    thread = page(CUSTOM["a definition list"], [1, 2, 3])
    with closing(Site({"/": board, "/topic/1/": thread})) as site:
        rounds = []
        for _ in range(5):
            rounds.append(dict(gleanery.crawl("forum", site.url, db=tmp_path / "posts.db").changes))
            site.pages["/topic/1/"] = thread.replace(text(2), f"{text(2)} Or not.")
    assert rounds == [{"added": 3}, {}, {}, {}, {"changed": 1}]
    assert site.asked.count("/topic/1/") == 2


def test_a_crawl_stores_aliases_and_exports_them_as_mail(tmp_path, monkeypatch):
    monkeypatch.setenv("GLEANERY_PSEUDONYM_KEY", "a key that is long enough")
    site = Site({"/topic/1/": page(CARDS, range(1, 5))})
    try:
        gleanery.crawl("forum", f"{site.url}/topic/1/", db=tmp_path / "a.db", pseudonymise=True)
    finally:
        site.close()
    command = ["export", "--db", tmp_path / "a.db", "-o", tmp_path / "a.mbox"]
    subprocess.run([sys.executable, "-m", "gleanery", *command], check=True, capture_output=True)
    mail = (tmp_path / "a.mbox").read_text()
    assert (mail.count("\nFrom: user-"), mail.count("\nIn-Reply-To:")) == (4, 3)
    assert [name for name in NAMES if name in mail] == []
