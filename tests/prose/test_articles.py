# ruff: noqa: E501 (a sentence reads best on one line)
import pytest

from gleanery.errors import SourcesError
from tests.prose.reading import read, rows

FIRST = "Norda Cycles was founded by Jane Roe, who had raced for ten years and could find no frame that she liked."
SECOND = "The first workshop was a shed behind the station, and the first customers were her own rivals on the road."
PAGE = f"""<!doctype html><html lang=en><title>A shed by the station</title>
<meta name=author content="Anna Berg"><meta property=article:published_time content=2024-03-05>
<nav><a href=/>Home</a> <a href=/news>News</a></nav>
<article><h1>A shed by the station</h1><div id=story><p>{FIRST}<p>{SECOND}<script>track()</script></div>
<p>{SECOND.replace("first", "second")}</article>
<aside class=more><p>Velora was founded by Paul Girard.</aside><footer>All rights reserved</footer>"""


def test_an_article_has_its_text_and_none_of_the_frame():
    (article,) = read("article", PAGE)
    assert [article[name] for name in ("title", "author", "date", "language")] == [
        "A shed by the station",
        "Anna Berg",
        "2024-03-05",
        "en",
    ]
    assert f"{FIRST}\n{SECOND}" in article["body"]
    assert not any(word in article["body"] for word in ("Home", "rights", "Velora", "track"))


@pytest.mark.parametrize(
    "selector",
    [
        "#story",
        "#story, #story p",
        "//div[@id='story']",
        "//*[@id='story']/p/text()",
        "(//div | //div/p)",
    ],
)
def test_the_sources_selector_says_what_the_text_is(selector):
    (article,) = read("article", PAGE, content_selector=selector)
    assert article["body"] == f"{FIRST}\n{SECOND}"


def test_facts_come_only_from_the_informative_part():
    assert rows(read("facts", PAGE), "Founded") == ["Norda Cycles|Jane Roe"]
    assert rows(read("facts", PAGE, content_selector=".more"), "Founded") == ["Velora|Paul Girard"]
    assert read("facts", PAGE, content_selector="#absent") == []


@pytest.mark.parametrize(("selector", "language"), [("//div[", "XPath"), ("div >>> [", "CSS")])
def test_a_faulty_selector_is_named(selector, language):
    with pytest.raises(SourcesError, match=f"not valid {language}"):
        read("article", PAGE, content_selector=selector)


def test_a_jalali_dateline_is_converted():
    body = "<p>این نوشته درباره کارگاه دوچرخه‌سازی است که سال‌ها پیش در کنار ایستگاه راه‌آهن ساخته شد.</p>"
    page = (
        f"<html><h1>کارگاه</h1><article><span class=date>۱۵ فروردین ۱۴۰۳</span>{body * 4}</article>"
    )
    (article,) = read("article", page)
    assert (article["date"], article["language"]) == ("2024-04-03", "fa")


def test_wrapped_lines_of_a_text_file_are_joined():
    text = "A heading\r\nThe bicycle maker of the north, Norda, was founded by Jane\r\nRoe in a shed.\r\n\r\nMore."
    (article,) = read("article", text)
    assert article["body"].split("\n") == [
        "A heading",
        "The bicycle maker of the north, Norda, was founded by Jane Roe in a shed.",
        "More.",
    ]


def test_a_short_page_keeps_its_paragraphs_and_a_list_of_links_is_no_article():
    page = f"<title>Shed</title><article><h1>Shed</h1><time>2024-03-05</time><p>{FIRST}<p>It sold."
    assert read("article", page)[0]["body"] == f"{FIRST}\nIt sold."
    assert read("article", "<ul><li><a href=1>A shed</a><li><a href=2>A station</a></ul>") == []


BYLINES = [
    ("<h1>{}</h1><p>By Anna Berg, March 5, 2024</p>", "", "Anna Berg"),
    ("<h1>{}</h1><div><a href=/author/7>Anna Berg</a> · Published 5 March 2024 · Updated 6 March 2024</div>", "", "Anna Berg"),
    ("<h2>{}</h2><div>5 марта 2024</div>", "<p>Автор: Анна Белова</p>", "Анна Белова"),
    ("<div>تاریخ انتشار: ۱۵ اسفند ۱۴۰۲</div><h1>{}</h1><div class=author>خبرنگار: مریم احمدی</div>", "", "مریم احمدی"),
]  # fmt: skip


@pytest.mark.parametrize(("head", "foot", "author"), BYLINES)
def test_a_page_without_metadata_is_read_by_its_byline_and_not_its_frame(head, foot, author):
    title = "A shed by the station"
    page = f"""<!doctype html><meta charset=utf-8><title>{title}</title>
    <header><h1>Cycle Times</h1><span class=date>25 December 2025</span></header>
    <div>{head.format(title)}<p>{FIRST} {SECOND}<p>{SECOND} {FIRST}</p>{foot}</div>
    <aside><time datetime=2020-01-01>An older story</time></aside>"""
    (article,) = read("article", page)
    assert (article["title"], article["author"], article["date"]) == (title, author, "2024-03-05")


STORY = f"<p>{FIRST} {SECOND}</p><p>{SECOND} {FIRST}</p>"
TEASER = "<li><a href=/2>Lifeboat crew is honoured</a> <time datetime=2020-01-01>1 Jan</time> <span class=byline>by <a rel=author href=/author/2>Idris Vane</a></span>"
COMMENT = '<div id=comments><div><b class=comment-author>Paul Girard</b><time datetime=2024-04-01>1 April</time><p>Good.</div></div><script type=application/ld+json>{"@type":"Comment","datePublished":"2024-04-01"}</script>'


@pytest.mark.parametrize(
    ("head", "author"),
    [
        ("<div>Tuesday March 5, 2024 by Anna Berg</div>", "Anna Berg"),
        ("<div class=author><a href=/p/7>Anna Berg</a><div>Senior Reporter, Cycle Times</div></div><p>5 March 2024", "Anna Berg"),
        ("<p>By Anna Berg and Jane Roe, Political Correspondent<p>Published 5 March 2024", "Anna Berg and Jane Roe"),
        ("<p>Автор: Анна Белова, специальный корреспондент<p>5 марта 2024", "Анна Белова"),
        ("<p>5 March 2024<p>Photo by Jane Roe", None),
    ],
)  # fmt: skip
def test_the_author_and_the_date_are_not_a_teasers_or_a_comments(head, author):
    page = f"""<!doctype html><meta charset=utf-8><title>A shed</title><main><ul>{TEASER * 2}</ul>
    <div><h1>A shed</h1>{head}{STORY}</div>{COMMENT}</main>"""
    (article,) = read("article", page)
    assert (article["author"], article["date"]) == (author, "2024-03-05")


def test_a_body_goes_on_after_an_advert_and_stops_at_the_next_story():
    lines = [f"In year {n} of the shed: {(FIRST, SECOND)[n % 2]}" for n in range(7)]
    box = '<div class=row><div class="text article__body">{}</div></div>'.format
    first, second, other = (
        box("".join(f"<p>{line}</p>" for line in part))
        for part in (lines[:4], lines[4:6], lines[6:])
    )
    page = f"""<!doctype html><title>A shed</title><h1>A shed</h1>{first}
    <div class=ad>Advertisement</div>{second}<h1>Another story</h1>{other}"""
    assert read("article", page)[0]["body"].split("\n") == lines[:6]


def test_an_emoji_drawn_as_an_image_stays_in_an_article():
    page = f'<!doctype html><meta charset=utf-8><article><p>{FIRST} <img class=emoji alt="🚲" src=b.svg> {SECOND}</article>'
    assert read("article", page)[0]["body"] == f"{FIRST} 🚲 {SECOND}"


@pytest.mark.parametrize(
    ("line", "author"),
    [
        ("Von Petra Klein | 03.04.2024", "Petra Klein"),
        ("Door Jan de Vries op 3 april 2024", "Jan de Vries"),
        ("Par Marie Dupont, publié le 3 avril 2024", "Marie Dupont"),
        ("Von Bad Ems nach Rom", None),
    ],
)
def test_a_byline_in_another_language_is_told_from_a_comments(line, author):
    comment = "<div id=kommentare><b class=author>Uwe Lang</b><p>Endlich.</div>"
    text = f"<div><p>{FIRST} {SECOND}<p>{SECOND} {FIRST}</div>"
    (article,) = read(
        "article", f"<html><article><h1>A shed</h1><p>{line}</p>{text}</article>{comment}"
    )
    assert article["author"] == author
