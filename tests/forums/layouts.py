"""Whole thread pages in the layouts of many engines, and what is wrong in the posts read from them.

A layout is a template in `layouts/`. Its first line gives the page's address, the stock wrapper
that reads it if there is one, and how exact its dates are. The members, their words and the rest
of the page are made up here.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from random import Random

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from persiantools.digits import en_to_fa
from persiantools.jdatetime import JalaliDate

from gleanery.documents import Document

FOLDER = Path(__file__).with_suffix("")
PHRASES = yaml.safe_load(Path(__file__).with_name("phrases.yaml").read_bytes())
LAYOUTS = sorted(path.stem for path in FOLDER.glob("[a-z]*.html"))
NOW = datetime(2021, 5, 28, 23, tzinfo=UTC)
_TEMPLATES = Environment(loader=FileSystemLoader(FOLDER), undefined=StrictUndefined)


class Moment:
    """`long`, `weekday`, `numeric`, `day` and `age` spell it as the language's packs do."""

    def __init__(self, at, language):
        self.at, self._language = at, language
        self.iso, self.unix = at.isoformat(), int(at.timestamp())

    def __getitem__(self, style):
        at, phrases = self.at, PHRASES[self._language]
        day = JalaliDate(at.date()) if self._language == "fa" else at
        if at.date() == NOW.date() and style in ("long", "numeric", "age"):
            style = "today"
        text = phrases[style].format(
            year=day.year,
            number=day.month,
            month=phrases["months"][day.month - 1],
            day=day.day,
            weekday=phrases["weekdays"][at.weekday()],
            hour=at.hour,
            hour12=(at.hour - 1) % 12 + 1,
            minute=at.minute,
            half=phrases.get("halves", ("AM", "PM"))[at.hour >= 12],
            days=(NOW - at).days,
        )
        return en_to_fa(text) if self._language == "fa" else text


@dataclass
class Post:
    n: int
    id: int
    name: str
    uid: int | None
    """None for a guest."""
    rank: str
    count: int
    joined: Moment
    date: Moment
    lines: list[str]
    quote: "Post | None"
    signature: str | None
    edited: Moment | None
    file: str | None

    @property
    def text(self):
        return "<br><br>".join(self.lines)

    @property
    def paragraphs(self):
        return "".join(f"<p>{line}</p>" for line in self.lines)


def thread(language, size, seed):
    """Members write more than once; some posts quote, are edited, or are a guest's."""
    phrases, random, posts = PHRASES[language], Random(f"{language} {size} {seed}"), []
    at = datetime(2021, 4, 13 + seed % 9, 9, 15, tzinfo=UTC)
    for n in range(1, size + 1):
        member = random.randrange(len(phrases["names"]))
        is_guest = n > 2 and random.random() < 0.15
        sentences = random.sample(phrases["sentences"], random.choice((1, 1, 2, 3, 6)))
        lines = [" ".join(sentences[at : at + 2]) for at in range(0, len(sentences), 2)]
        lines[-1] += f" ({n})"
        at += timedelta(hours=random.randrange(1, 40), minutes=random.randrange(60))
        if n == size > 2:
            at = NOW - timedelta(hours=5)
        is_short = n > 1 and random.random() < 0.15
        posts.append(
            Post(
                n,
                9000 + 7 * n,
                phrases["guest_name"] if is_guest else phrases["names"][member],
                None if is_guest else 40 + member,
                phrases["words"]["guest"] if is_guest else phrases["ranks"][member],
                (3, 87, 1202, 15, 640, 20311)[member],
                Moment(datetime(2009 + member, 4, 14 + member, 8, tzinfo=UTC), language),
                Moment(at, language),
                [phrases["short"][n % 3]] if is_short else lines,
                random.choice(posts) if posts and random.random() < 0.35 else None,
                None if is_guest else (*phrases["signatures"], None)[member % 3],
                Moment(at + timedelta(hours=2), language) if random.random() < 0.2 else None,
                f"tread{n}.jpg" if random.random() < 0.15 else None,
            )
        )
    return posts


@cache
def source_of(layout):
    return (FOLDER / f"{layout}.html").read_text(encoding="utf-8")


def facts_of(layout):
    return yaml.safe_load(source_of(layout).partition("\n")[0].strip("{#}").join("{}"))


def page_of(layout, language, posts):
    phrases, url = PHRASES[language], f"https://spokes.example{facts_of(layout)['path']}"
    html = _TEMPLATES.get_template(f"{layout}.html").render(
        phrases, posts=posts, t=phrases["words"], language=language, now=Moment(NOW, language)
    )
    return Document(url, html.encode(), url, fetched_at=NOW)


def mistakes(layout, language, posts, records):
    """Each as the post's number, the field and what was read. Only what a layout shows counts."""
    if len(records) != len(posts):
        return [(0, "posts", len(records))]
    return [
        (post.n, name, record[name])
        for post, record in zip(posts, records, strict=True)
        for name, is_right in _checks(layout, language, post, record).items()
        if not is_right
    ]


def _checks(layout, language, post, record):
    source, facts, body = source_of(layout), facts_of(layout), record["body"] or ""
    quote = post.quote if "p.quote" in source else None
    own = body.rpartition(quote.lines[0])[2] if quote and quote.lines[0] not in post.text else body
    own = own.replace(PHRASES[language]["words"]["expand"], "").split()
    words = " ".join(post.lines).split()
    date = post.date.iso[: {"day": 10, "month": 7}.get(facts.get("exact"), 16)]
    checks = {
        "author": record["author"] == post.name,
        "date": (record["date"] or "").startswith(date) or facts.get("exact") == "none",
        "body": own[-len(words) :] == words if quote else own == words,
        "quotes": [(q["author"], q["text"]) for q in record["quotes"]]
        == ([(quote.name if "p.quote.name" in source else None, quote.lines[0])] if quote else []),
        "position": (record["position"], record["is_topic"]) == (post.n, post.n == 1),
        "title": record["title"] == PHRASES[language]["title"],
    }
    if post.uid:
        checks["author_rank"] = record["author_rank"] == (post.rank if "p.rank" in source else None)
        shown = post.count if "p.count" in source else None
        checks["author_posts"] = record["author_posts"] == shown
    if "p.id" in source and not (post.n == 1 and "posts[0]" in source):
        checks["link"] = str(post.id) in (record["link"] or "")
    return checks
