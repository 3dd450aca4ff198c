"""What is fuzzed: for each parser, a function of bytes and the inputs to start from.

A function parses its input and then uses the result, since a parser that lets nonsense through
fails later. It may raise a `GleaneryError`, and nothing else. Each imports its own parser, because
instrumenting all of them takes seconds.
"""

import ast
import json
import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from gleanery.documents import Document
from gleanery.ontology import parse_ontology, to_yaml
from gleanery.values import Context, PropertyReader
from tests.values.recognising import readings

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "tests/examples/rivers.html").read_bytes()
TEXT = "Norda recalled 1,200 red wheels, 28 x 1.5 GSM 900 (count 3) for $5 on 3 May 2020."


class Target(NamedTuple):
    run: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]


def wdml(data):
    from gleanery.wrappers.positional.untyped import text_ontology
    from gleanery.wrappers.replay.replayer import Replayer
    from gleanery.wrappers.wdml.reader import read_wdml

    wrappers = read_wdml(data, "a.wdml")
    ontology = text_ontology(wrappers)
    for wrapper in wrappers:
        Replayer(wrapper, ontology).replay(Document("a.html", PAGE))


def ontology(data):
    parsed = parse_ontology(data)
    to_yaml(parsed)
    for cls in parsed.concrete[:3]:
        for prop in cls.properties.values():
            PropertyReader(parsed, cls, prop).read(TEXT, Context())


def notation(data):
    """As a property's pattern, and as a class's rule."""
    from gleanery.prose import ProseExtractor

    text = data.decode(errors="replace")
    written, rule = (json.dumps(t, ensure_ascii=False) for t in (text, f"{{maker}} ({text})"))
    parsed = parse_ontology(
        "words: {colour: [red, matt black]}\nclasses:\n"
        "  A:\n    properties: {maker: organization, n: integer, x: text}\n"
        f"    rules: [{rule}]\n"
        "  B:\n    properties:\n      maker: text\n      n: {type: integer, labels: [count]}\n"
        f"      x: {{pattern: {written}}}\n"
    )
    cls = parsed.classes["B"]
    PropertyReader(parsed, cls, cls.properties["x"]).read(TEXT, Context())
    ProseExtractor(parsed).extract(Document("a.txt", TEXT.encode()))


def date(data):
    text = data.decode(errors="replace")
    for found in readings("date", text):
        assert 0 <= found.start < found.end <= len(text)
        datetime.fromisoformat(found.value + "-01-01"[len(found.value) - 4 :])


def geodata(data):
    from gleanery.geo.shapes import box_of
    from tests.geo.reading import read

    for record in read(data)[0]:
        json.dumps(record.to_dict(), allow_nan=False, ensure_ascii=False).encode()
        if box := box_of(record["geometry"]):
            assert -90 <= box.south <= box.north <= 90


def reply(data):
    """As a tree, and for where it leads."""
    from gleanery.crawler.links.policy import LinkPolicy

    url = "http://shop.example/list?page=1"
    document = Document(url, data, url)
    list(LinkPolicy().links(document))
    assert document.tree.root


def page(data):
    """What is read of a page in place of running its scripts."""
    from gleanery.documents.embedded.scripts import blocks
    from gleanery.documents.load_more import lack_of

    document = Document("a.html", b"<!doctype html>" + data)
    json.dumps([block.data for block in blocks(document)])
    lack_of(document, 3)
    assert document.tree.html


def files(*globs):
    return [path.read_bytes() for glob in globs for path in sorted(ROOT.glob(glob))]


def strings(glob, having):
    """The string literals of test files in which a regular expression is found."""
    nodes = (node for source in files(glob) for node in ast.walk(ast.parse(source)))
    texts = (node.value for node in nodes if isinstance(node, ast.Constant))
    found = {text for text in texts if isinstance(text, str) and re.search(having, text)}
    return [text.encode(errors="replace") for text in sorted(found)]


def examples(page):
    """The whole WDML files that a page of the manual shows."""
    return re.findall(rb"(?s)<WDML.*?</WDML>", (ROOT / page).read_bytes())


TARGETS = {
    "wdml": Target(
        wdml,
        lambda: (
            files("fuzz/seeds/*.wdml", "tests/**/*.wdml", "src/**/*.wdml")
            + examples("docs/wdml.md")
        ),
    ),
    "yaml": Target(
        ontology,
        lambda: (
            files("tests/ontology/files/*.yaml", "src/**/builtin/[flp]*.yaml")
            + strings("tests/ontology/*.py", "^\\s*classes:")
        ),
    ),
    "owl": Target(ontology, lambda: files("tests/ontology/files/*.[ot][wt][lx]")),
    "xml": Target(ontology, lambda: files("tests/examples/*.ontology.xml")),
    "notation": Target(
        notation,
        lambda: [
            b"{maker} ... recall {n} {is:colour}? wheel",
            *strings("tests/ontology/test_patterns.py", r"^[^\n]*[{|=*][^\n]*$"),
        ],
    ),
    "dates": Target(date, lambda: strings("tests/values/test_dates.py", ".")),
    "gml": Target(geodata, lambda: files("fuzz/seeds/*.gml")),
    "kml": Target(
        geodata, lambda: files("fuzz/seeds/*.kml", "fuzz/seeds/*.gpx", "fuzz/seeds/*.rss")
    ),
    "json": Target(geodata, lambda: files("fuzz/seeds/*json")),
    "csv": Target(geodata, lambda: strings("tests/geo/test_portal_formats.py", r"^name[,;\t]")),
    "reply": Target(reply, lambda: files("fuzz/seeds/*json", "fuzz/seeds/*.rss")),
    "page": Target(page, lambda: files("fuzz/seeds/*.html")),
}
