from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gleanery
from gleanery.forums.pages.urls import PageKind, kind_of, place_of
from tests.forums.markup import CUSTOM, PROSILVER, STOCK, page, post, read, save, text

SITE = "https://spokes.example"
PLAIN = CUSTOM["the writer under the text"]
PAGES = {1: [1, 2, 3, 4], 2: [5, 6, 7, 8], 3: [9, 10]}


def pager(current, address):
    links = (
        f'<li class="active">{n}</li>'
        if n == current
        else f'<li><a href="{address(n)}">{n}</a></li>'
        for n in PAGES
    )
    return f'<ul class="pagination">{"".join(links)}</ul>'


def placed(posts):
    return sorted((p["position"], p["is_topic"], p["body"]) for p in posts)


WHOLE = [(n, n == 1, text(n)) for n in range(1, 11)]
ADDRESSES = {
    "offsets": lambda n: f"{SITE}/viewtopic.php?f=2&t=7" + (f"&start={4 * n - 4}" if n > 1 else ""),
    "SMF": lambda n: f"{SITE}/index.php?topic=7.{4 * n - 4}",
    "page numbers": lambda n: f"{SITE}/threads/winter.7/" + (f"page-{n}" if n > 1 else ""),
    "an unknown counter": lambda n: f"{SITE}/talk/winter-77" + (f"-{n}" if n > 1 else "") + ".html",
}


@pytest.mark.parametrize("kind", ADDRESSES)
@pytest.mark.parametrize("order", [(1, 2, 3), (3, 1, 2), (3, 2, 1)])
def test_pages_in_any_order_make_one_thread_with_one_topic(kind, order, tmp_path):
    address = ADDRESSES[kind]
    for name, n in zip("abc", order, strict=True):
        html = page(PLAIN, PAGES[n], url=address(n), before=pager(n, address))
        save(tmp_path, **{name: html})
    posts = list(gleanery.extract("forum", tmp_path))
    assert placed(posts) == WHOLE
    assert {p["thread"] for p in posts} == {address(1).replace("f=2&", "")}


@pytest.mark.parametrize("order", list(permutations(PAGES)))
def test_saved_pages_without_addresses_are_joined_by_their_title(order, tmp_path):
    for name, n in zip("abc", order, strict=True):
        save(tmp_path, **{name: page(PROSILVER, PAGES[n], before=pager(n, "?page={}".format))})
    posts = list(gleanery.extract("forum", tmp_path))
    assert placed(posts) == WHOLE
    assert {p["thread"] for p in posts} == {str(tmp_path / f"{'abc'[order.index(1)]}.html")}


@pytest.mark.parametrize(
    ("url", "heading", "thread"),
    [
        ("viewtopic.php?p=9016", "/viewtopic.php?t=7&start=15", "viewtopic.php?t=7"),
        ("winter-t7-15.html", "", "winter-t7.html"),
        ("t7p15-winter", "", "t7-winter"),
        ("topic/7-winter/page__st__15", "", "topic/7-winter/"),
    ],
)
def test_a_later_page_alone_is_placed_by_its_offset(url, heading, thread):
    before = f'<h2 class="topic-title"><a href="{heading}">Winter tyres</a></h2>'
    html = page(PROSILVER, [16, 17], before=before + pager(2, "?n={}".format))
    posts = read(html, f"{SITE}/{url}")
    assert [(p["thread"], p["position"]) for p in posts] == [
        (f"{SITE}/{thread}", n) for n in (16, 17)
    ]


@pytest.mark.parametrize("name", ["discourse-rendered", "flarum-rendered"])
def test_a_thread_saved_while_scrolled_down_has_no_topic(name):
    assert placed(read(page(STOCK[name], [31, 32]))) == [(n, False, text(n)) for n in (31, 32)]


def test_a_topic_that_heads_every_page_is_given_once(tmp_path):
    address = ADDRESSES["page numbers"]
    for n, posts in PAGES.items():
        html = page(PROSILVER, dict.fromkeys([1, *posts]), url=address(n), before=pager(n, address))
        save(tmp_path, **{f"p{n}": html})
    assert placed(gleanery.extract("forum", tmp_path)) == WHOLE


def test_a_later_page_alone_is_placed_by_its_posts_numbers():
    posts = read(page(STOCK["xenforo-2"], [41, 42]), url=f"{SITE}/threads/winter.7/page-3")
    assert [(p["position"], p["is_topic"]) for p in posts] == [(41, False), (42, False)]


def test_a_position_that_nothing_shows_is_not_guessed():
    posts = read(page(PROSILVER, [41, 42]), url=f"{SITE}/threads/winter.7/page-3")
    assert [(p["position"], p["is_topic"]) for p in posts] == [(None, False)] * 2
    assert "page 3" in posts[0]["@warnings"]["position"]


def test_a_link_loses_its_session():
    item = PROSILVER[1].replace("?p={id}", "?p={id}&sid=" + "0a" * 16)
    (only,) = read(page(("{}", item), [post(1)]), url=f"{SITE}/viewtopic.php?t=7")
    assert only["link"] == f"{SITE}/viewtopic.php?p=9001#p9001"


@pytest.mark.parametrize(
    ("kind", "paths"),
    [
        *{
            PageKind.THREAD: """viewtopic.php?f=2&t=7&start=15 viewtopic.php?id=7&p=2
            index.php?topic=7.20
            showthread.php?7-Winter/page2 threads/help.7/page-2 t/winter/7?page=2
            topic/7-winter/page/2/
            discussion/7/winter/p2 thread-7-page-2.html t/7/page-2.html
            forum/members-3/topic/winter-7/""",
            PageKind.BOARD: """viewforum.php?f=2&start=25 index.php?board=2.0 forums/help.2/
            c/help/5""",
            PageKind.POST: """viewtopic.php?p=91 index.php?topic=7.msg91 threads/winter.7/post-91
            t/winter/7/3""",
            PageKind.PROFILE: "members/zed.4/ u/zed member.php?u=4 forum/member/profile/4/",
            PageKind.ACTION: """posting.php?mode=reply&t=7 viewtopic.php?t=7&view=print
            newreply.php?p=
            viewforum.php?f=2&sk=t&sd=a index.php?action=printpage;topic=7.0 threads/winter.7/reply
            index.php?board=2.0;sort=views forums/help.2/?order=title printthread.php?t=7""",
            PageKind.UNKNOWN: """index.php forum/help/ talk/winter-77.html discussions/p2
            discussion/index.php category/tyres/winter-77""",
        }.items()
    ],
)
def test_addresses_are_told_apart(kind, paths):
    assert {path: kind_of(f"{SITE}/{path}") for path in paths.split()} == dict.fromkeys(
        paths.split(), kind
    )


@pytest.mark.parametrize(
    ("later", "first"),
    [
        ("forum.php?mod=viewthread&tid=7&extra=x&page=2", "forum.php?mod=viewthread&tid=7"),
        ("index.php?act=ST&f=2&t=7&st=20", "index.php?act=ST&t=7"),
        ("thread-7-2-3.html", "thread-7-1-1.html"),
        ("forum/2-7-2", "forum/2-7-1"),
        ("read.php?2,7,page=2", "read.php?2,7"),
        ("index.php/topic,7.20.html", "index.php/topic,7.0.html"),
        ("topic.asp?TOPIC_ID=7&whichpage=2", "topic.asp?TOPIC_ID=7"),
    ],
)
def test_a_later_page_leads_to_a_first_one_that_the_engine_serves(later, first):
    assert kind_of(f"{SITE}/{later}") is PageKind.THREAD
    place = place_of(f"{SITE}/{later}")
    assert (place.first, place.page or place.offset) in {(f"{SITE}/{first}", n) for n in (2, 20)}


@given(st.lists(st.sampled_from([*"?&;/#=.-7", "page", "start", "topic", "t", "p", "é"])))
def test_any_address_has_a_first_page_on_its_own_site(pieces):
    assert place_of(f"{SITE}/{''.join(pieces)}").first.startswith(SITE)


def test_the_pages_of_the_board_are_not_the_threads():
    crumb = pager(3, "forumdisplay.php?fid=2&page={}".format).replace("li", "span")
    posts = read(page(PROSILVER, [1, 2], before=crumb))
    assert [p["position"] for p in posts] == [1, 2]


def test_the_title_is_not_the_sites_name():
    html = page(PROSILVER, [1], title="Ice", before="<h2>Ice</h2>")
    html = html.replace("<h1>Ice", '<h1><a href="./index.php">Spokes</a>')
    assert read(html.replace("Ice - Spokes", "Ice / Spokes"))[0]["title"] == "Ice"
