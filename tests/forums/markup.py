"""Pages in the markup of each engine, and of forums that run none."""

from html import escape
from pathlib import Path

import yaml

import gleanery

THEMES = yaml.safe_load(Path(__file__).with_name("themes.yaml").read_bytes())
STOCK, CUSTOM = THEMES["stock"], THEMES["custom"]
PROSILVER, CARDS = STOCK["phpbb-prosilver"], CUSTOM["cards"]

NAMES = ["marta_k", "Old Tom", "Иван77", "zed", "نگار", "pixelfox", "Quill"]
WORDS = """chain gravel spoke saddle brake puncture hill lantern mudguard cassette valve ferry
rain pannier tandem bearing detour cobble""".split()


def text(n):
    """Different for each post."""
    return (
        " ".join(WORDS[(n * 5 + step * step) % len(WORDS)] for step in range(9 + n % 7)) + f" {n}."
    )


def post(n, **changed):
    day = 1 + (n - 1) // 20
    return {
        "n": n,
        "id": 9000 + n,
        "author": NAMES[n % len(NAMES)],
        "user": 40 + n % len(NAMES),
        "rank": "Moderator" if n % len(NAMES) == 1 else "Senior Member",
        "posts": f"{1200 + n % len(NAMES):,}",
        "date": f"March {day}, 2021, {(n - 1) % 20 + 1:02}:15",
        "iso": f"2021-03-{day:02}T{(n - 1) % 20 + 1:02}:15",
        "unix": 1614556800 + 3600 * n,
        "body": text(n),
        **changed,
    }


def page(theme, posts, *, title="Winter tyres", head="", before="", after="", url=None):
    frame, item = theme
    posts = [post(p) if isinstance(p, int) else p for p in posts]
    listed = frame.format("".join(item.format(**p) for p in posts))
    canonical = f'<link rel="canonical" href="{escape(url)}">' if url else ""
    return (
        f'<!doctype html><html><head><meta charset="utf-8"><title>{title} - Spokes</title>'
        f'{canonical}{head}</head><body><nav><a href="/">Home</a> <a href="/faq">FAQ</a></nav>'
        f"<h1>{title}</h1>{before}{listed}{after}<footer>Be kind.</footer></body></html>"
    )


def read(html, url="https://spokes.example/threads/winter.7/", ontology="forum"):
    return gleanery.Extractor(ontology).extract(html, url=url)


def save(folder, **pages):
    for name, html in pages.items():
        (folder / f"{name}.html").write_text(html, encoding="utf-8")
    return folder
