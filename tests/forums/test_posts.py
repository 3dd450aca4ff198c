import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gleanery
from gleanery.api import outcomes
from gleanery.documents import Document
from gleanery.pipeline import Pipeline
from tests.forums.markup import CARDS, CUSTOM, PROSILVER, STOCK, page, post, read, save, text

BOTH = pytest.mark.parametrize("theme", [PROSILVER, CARDS], ids=["stock", "learned"])
OPENING = """<div class="question"><p class="asked">Asked by <a href="/people/1">Opal</a> on
<span>February 27, 2021, 08:00</span></p><div class="story"><p>Which tyres hold on ice?</p>
<p>I ride twelve miles every morning.</p></div></div>"""


def bodies(posts):
    return [p["body"] for p in posts]


@pytest.mark.parametrize("name", CUSTOM)
def test_a_forum_with_no_known_engine_is_learned(name):
    posts = read(page(CUSTOM[name], range(1, 7)))
    wanted = map(post, range(1, 7))
    assert [(p["author"], p["date"], p["body"]) for p in posts] == [
        (p["author"], p["iso"], p["body"]) for p in wanted
    ]


def test_rank_count_and_link_are_learned_too():
    second = read(page(CARDS, range(1, 7)))[1]
    assert (second["author_rank"], second["author_posts"]) == ("Senior Member", 1202)
    assert second["link"] == "https://spokes.example/threads/winter.7/#s9002"


@BOTH
def test_quotes_stay_in_the_body_and_lend_it_neither_name_nor_date(theme):
    quote = "<blockquote><cite>Opal wrote: May 5, 2019, 10:00</cite>Studs rattle.</blockquote>"
    posts = read(page(theme, [1, *(post(n, body=quote + text(n)) for n in range(2, 6))]))
    assert [(p["author"], p["date"]) for p in posts] == [
        (post(n)["author"], post(n)["iso"]) for n in range(1, 6)
    ]
    assert posts[0]["quotes"] == []
    assert posts[1]["quotes"] == [{"author": "Opal", "text": "Studs rattle."}]
    assert posts[1]["body"].endswith(f"10:00\nStuds rattle.\n{text(2)}")
    assert not any("Ride on" in body for body in bodies(posts))


@pytest.mark.parametrize(
    ("markup", "author"),
    [
        ("<blockquote>Studs rattle.</blockquote>", None),
        *(
            (f"<blockquote><cite>{heading}</cite>Studs rattle.</blockquote>", "Opal")
            for heading in (
                "<span>(03-01-2021, 01:15 AM)</span>Opal Wrote:",
                "On Mon, 1 Mar 2021 at 10:15, Opal wrote:",
                "В 01.03.2021 в 10:15, Opal сказал:",
                "Opal (01 марта 2021 - 10:15) писал:",
                "۲ ساعت قبل، Opal گفته است:",
            )
        ),
        ("<blockquote>@Opal said:<br>Studs rattle.</blockquote>", "Opal"),
        ('<blockquote><p><a class="PostMention">Opal</a> Studs rattle.</p></blockquote>', "Opal"),
        (
            '<p class="citation">Opal, on 01 March 2021 - 01:15 AM, said:</p>'
            '<div class="blockquote"><div class="quote">Studs rattle.</div></div>',
            "Opal",
        ),
        (
            '<p><a class="plugin-mentions-user">@Opal</a> said in <a href="/post/3">Tyres</a>:</p>'
            "<blockquote>Studs rattle.</blockquote>",
            "Opal",
        ),
        ('<blockquote data-quote="Opal">Studs rattle.</blockquote>', "Opal"),
        ("<blockquote><cite>Опал писал(а):</cite>Studs rattle.</blockquote>", "Опал"),
        ("<blockquote><cite>نگار نوشته است:</cite>Studs rattle.</blockquote>", "نگار"),
        (
            '<div class="quoteheader">Quote from: Opal B on May 5, 2019</div>'
            '<div class="quote">Studs rattle.</div>',
            "Opal B",
        ),
        (
            '<div class="bbcode_quote"><div class="bbcode_postedby">Originally Posted by '
            "<strong>Opal</strong></div><div>Studs rattle.</div></div>",
            "Opal",
        ),
        (
            '<aside class="quote"><div class="title">Opal:</div>'
            "<blockquote>Studs rattle.</blockquote></aside>",
            "Opal",
        ),
    ],
)
def test_a_quote_is_listed_with_its_author(markup, author):
    (only,) = read(page(STOCK["vbulletin-4"], [post(1, body=f"{markup}They do.")]))
    assert only["quotes"] == [{"author": author, "text": "Studs rattle."}]


@pytest.mark.parametrize("line", ["Error:", "The manual says to use 5 Nm."])
def test_a_first_line_that_is_no_heading_stays_in_the_quote(line):
    (only,) = read(page(PROSILVER, [post(1, body=f"<blockquote>{line}<br>Why?</blockquote>")]))
    assert only["quotes"] == [{"author": None, "text": f"{line}\nWhy?"}]


def test_a_lone_post_leaves_out_the_profile_beside_it():
    item = (
        '<table><tr><td><a class="user">{author}</a></td><td>{date}</td></tr><tr><td><div>Рядовой'
        "</div><div>Группа: Пользователи</div><div>Сообщений: {posts}</div></td>"
        '<td class="message"><span>{body}</span></td></tr></table>'
    )
    assert bodies(read(page(("{}", item), [1]))) == [text(1)]


def test_two_posts_with_one_button_are_no_list_of_topics():
    button = '<a href="?only={user}">Only this writer</a><div class="said">'
    theme = CARDS[0], CARDS[1].replace('<div class="said">', button)
    assert bodies(read(page(theme, [1, 2]))) == [text(1), text(2)]


@BOTH
def test_paragraphs_are_kept_and_a_word_is_a_post(theme):
    posts = [1, post(2, body="<p>One thing.</p><p>Another.</p>"), post(3, body="Yes"), 4]
    assert bodies(read(page(theme, posts))) == [text(1), "One thing.\nAnother.", "Yes", text(4)]


@BOTH
def test_a_thread_of_one_post(theme):
    (only,) = read(page(theme, [1]))
    assert (only["author"], only["body"], only["is_topic"]) == (post(1)["author"], text(1), True)
    assert only["date"] == post(1)["iso"]


def test_the_first_post_in_its_own_markup():
    posts = read(page(CUSTOM["the writer under the text"], range(2, 6), before=OPENING))
    assert [p["is_topic"] for p in posts] == [True, False, False, False, False]
    assert (posts[0]["author"], posts[0]["date"]) == ("Opal", "2021-02-27T08:00")
    assert posts[0]["body"] == "Which tyres hold on ice?\nI ride twelve miles every morning."


@BOTH
def test_a_post_that_is_printed_twice_is_one(theme):
    assert bodies(read(page(theme, [1, 1, 2, 3]))) == [text(1), text(2), text(3)]


def test_the_same_words_said_again_are_two_posts():
    thanks = [post(n, author="zed", body="Thanks") for n in (2, 3)]
    assert len(read(page(PROSILVER, [1, *thanks]))) == 3


def test_replies_within_replies_are_found():
    item = """<div class="c"><div class="h"><a href="/u/{user}">{author}</a> <i>{date}</i></div>
    <div class="b">{body}</div><div class="kids">{kids}</div></div>"""
    nested = item.format(**post(2, kids=item.format(**post(3, kids=""))))
    posts = [post(1, kids=nested), *(post(n, kids="") for n in (4, 5, 6))]
    assert bodies(read(page(("<main>{}</main>", item), posts))) == list(map(text, range(1, 7)))


def test_guests_have_names_without_links():
    frame, item = CARDS
    item = item.replace('<a href="/people/{user}">{author}</a>', "<b>{name}</b>")
    names = [f'<a href="/people/{n}">m{n}x</a>' if n % 2 else f"guest{n}" for n in range(1, 7)]
    posts = read(page((frame, item), [post(n, name=name) for n, name in enumerate(names, 1)]))
    assert [p["author"] for p in posts] == ["m1x", "guest2", "m3x", "guest4", "m5x", "guest6"]


@BOTH
@pytest.mark.parametrize("where", ["inline", "beside"])
def test_posts_hidden_by_the_style_sheet_are_left_out(theme, where, tmp_path):
    rules = ".k3 {display: none} @media (max-width: 40em) { .k1 {display: none} }"
    (tmp_path / "a.css").write_text(rules)
    head = f"<style>{rules}</style>" if where == "inline" else "<link rel=stylesheet href=a.css>"
    item = theme[1].replace('class="', 'class="k{kind} ', 1)
    posts = [post(n, kind=3 if n in (2, 5) else 1) for n in range(1, 7)]
    save(tmp_path, thread=page((theme[0], item), posts, head=head))
    found = gleanery.extract("forum", tmp_path / "thread.html")
    assert bodies(found) == [text(1), text(3), text(4), text(6)]


TOPICS = (
    "<table><tr><th>Topic</th><th>Replies</th><th>Last post</th></tr>{}</table>",
    """<tr><td><a href="/x/{id}">{body}</a><br>A question about the weather, number {n}</td><td>{n}
    </td><td>{date} by <a href="/people/{user}">{author}</a></td></tr>""",
)
TEASERS = (
    "<div>{}</div>",
    """<div class="item"><h3><a href="/threads/about.{id}/">On thing {n}</a></h3><p>{body}</p>
    <a href="/people/{user}">{author}</a> <span>{date}</span></div>""",
)
DECLARED = '<script type="application/ld+json">{"@type": "NewsArticle"}</script>'
ARTICLE = f"""<title>Ice</title><article><h1>Ice</h1>
<p class="byline"><a href="/author/opal">Opal</a>
March 3, 2021</p><p>{text(1)}</p><p>{text(2)}</p><p>{text(3)}</p></article>"""


@pytest.mark.parametrize(
    ("html", "status"),
    [
        (page(TOPICS, range(1, 9), after="<p>Powered by phpBB</p>"), "rejected"),
        (page(TEASERS, range(1, 9)), "rejected"),
        (page(TEASERS, [1], after='<a href="/reply">Reply</a>'), "rejected"),
        (ARTICLE, "rejected"),
        (f'{DECLARED}{ARTICLE}<a href="#respond">Leave a reply</a>', "rejected"),
        ('<html><body><div id="app"></div><script src="a.js"></script></body>', "script shell"),
    ],
    ids=[
        "topics",
        "topics with teasers",
        "one topic",
        "an article",
        "one that invites replies",
        "a shell",
    ],
)
def test_pages_without_posts_give_none_and_say_why(html, status, tmp_path):
    (outcome,) = outcomes(gleanery.load_ontology("forum"), [save(tmp_path, page=html)])
    assert (outcome.records, outcome.status) == ([], status)
    assert outcome.reason


@pytest.mark.parametrize(
    ("dates", "first"),
    [
        (["03/04/2021", "13/04/2021"], "2021-04-03"),
        (["03/04/2021", "03/14/2021"], "2021-03-04"),
        (["11/03/2021", "02/04/2021"], "2021-03-11"),
    ],
)
def test_day_and_month_are_settled_by_the_other_posts(dates, first):
    posts = read(page(PROSILVER, [post(n, date=date) for n, date in enumerate(dates, 1)]))
    assert (posts[0]["date"], "@warnings" in posts[0]) == (first, False)


def test_a_date_that_nothing_settles_is_flagged():
    (only,) = read(page(PROSILVER, [post(1, date="03/04/2021")]))
    assert "ambiguous" in only["@warnings"]["date"]


@settings(max_examples=25)
@given(st.sampled_from(sorted(CUSTOM)), st.integers(0, 3000), st.integers(0, 400))
def test_damaged_markup_is_never_a_fault(name, start, length):
    html = page(CUSTOM[name], range(1, 5))
    document = Document("-", (html[:start] + html[start + length :]).encode())
    (outcome,) = Pipeline(gleanery.load_ontology("forum")).run([document])
    assert "fault" not in (outcome.reason or "")


def test_a_lone_post_teaches_nothing_that_would_cut_a_longer_thread_short():
    extractor = gleanery.Extractor("forum")
    for count in (1, 2, 9):
        url = f"https://spokes.example/threads/a.{count}/"
        assert len(extractor.extract(page(CARDS, range(1, count + 1)), url=url)) == count


def test_a_thread_that_one_person_begins_with_many_posts():
    posts = [*(post(n, author="zed", user=3) for n in range(1, 10)), 11, 12]
    found = read(page(CUSTOM["two rows, no classes"], posts))
    assert [p["author"] for p in found] == ["zed"] * 9 + [post(11)["author"], post(12)["author"]]


@pytest.mark.parametrize(
    ("shown", "count"),
    [("0", 0), ("12.345", 12345), ("1 234", 1234), ("3k", 3000), ("۱٬۲۰۲", 1202)],
)
def test_a_post_count_is_a_number(shown, count):
    assert read(page(PROSILVER, [post(1, posts=shown)]))[0]["author_posts"] == count


def test_comments_under_an_article_are_replies_and_none_is_the_topic():
    story = f"<article>{''.join(f'<p>{text(n)}</p>' for n in range(20, 28))}</article>"
    html = page(CARDS, [post(n) | {"n": ""} for n in (1, 2, 3)], head=DECLARED, before=story)
    posts = read(html, url="https://spokes.example/news/ice")
    assert [(p["position"], p["is_topic"]) for p in posts] == [(2, False), (3, False), (4, False)]


@pytest.mark.parametrize(
    ("ending", "left"),
    [
        ("<br>-- <br>Opal, in Leeds", ""),
        (f"<br>{'_' * 17}<br>Ride on!", ""),
        (f"<br>{'-' * 20}<br>The answer is 35 mm.", f"\n{'-' * 20}\nThe answer is 35 mm."),
        (f"<pre>{'_' * 17}<br>total 35</pre>", f"\n{'_' * 17}\ntotal 35"),
        (f"<br>-- <br>{'It goes on. ' * 40}Done.", f"\n--\n{'It goes on. ' * 40}Done."),
        (' <img src=/e/1f44d.png alt="👍🏽"> <img src=a.png alt="A tyre">', " 👍🏽"),
        (' <img class=smilies src=/s/wink.gif alt=";)">', " ;)"),
        ("<p>This post has been edited by Opal: 1 March 2021</p>", ""),
        ("<br>--<br>One more thing.", "\n--\nOne more thing."),
        ("<br>Edited to add: 35 mm fits.", "\nEdited to add: 35 mm fits."),
    ],
)
def test_only_what_the_engine_added_is_cut_from_a_posts_end(ending, left):
    assert bodies(read(page(PROSILVER, [post(1, body=f"Studs.{ending}")]))) == [f"Studs.{left}"]


def test_an_ending_that_its_writer_repeats_is_a_signature():
    ending = f"<br>{'-' * 20}<br>Ride on!"
    posts = [post(1, body=f"Studs.{ending}"), post(2, body=f"Chains.{ending}")]
    posts[1]["author"] = posts[0]["author"]
    assert bodies(read(page(PROSILVER, posts))) == ["Studs.", "Chains."]


def test_similar_topics_beside_a_short_thread_are_no_posts():
    similar = TEASERS[0].format("".join(TEASERS[1].format(**post(n)) for n in range(10, 20)))
    assert bodies(read(page(CARDS, [1, 2], after=similar))) == [text(1), text(2)]


def test_a_persian_forum_with_solar_dates():
    item = """<div class="p"><div class="u"><a href="/member/{user}">{author}</a><br>کاربر فعال<br>
    تاریخ عضویت: ۱۳۹۰/۰۲/۰۳<br>ارسال‌ها: ۱۲{n}</div><div class="h">۱۴۰۲/۰۵/۱{n}، ۱۰:۳۰</div>
    <div class="b">{body}</div></div>"""
    second = read(page(("<div>{}</div>", item), range(1, 6)))[1]
    assert (second["date"], second["author_posts"]) == ("2023-08-03T10:30", 122)
    assert (second["author"], second["author_rank"]) == (post(2)["author"], "کاربر فعال")
