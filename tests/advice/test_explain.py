"""`gleanery explain`"""

import html
import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.commands import run

ONTOLOGY = """
classes:
  Kettle:
    properties:
      name: title
      price: money
      volume: {type: quantity, unit: l}
      finish: text
"""
PAGE = """<title>{0} - Steam</title><link rel=stylesheet href=/a.css><script>alert(1)</script>
<style>@import "/b.css"; p {{ background: u\\72l(/c.png), url(/d.png) }}</style>
<h1 onclick="alert(2)">{0}</h1><img src="/e.png" alt="photo"><iframe src="/f"></iframe>
<p>Price: ${1}<br>Shipping: $5</p><p>Volume: 1.{1} l<br>Coating: {2}</p>
<a href="javascript:alert(3)">&lt;script&gt;alert(4)&lt;/script&gt;</a>"""


@pytest.fixture
def site(tmp_path):
    (tmp_path / "kettle.yaml").write_text(ONTOLOGY)
    (tmp_path / "pages").mkdir()
    for name, price, coating in [("Swan", 25, "Enamel"), ("Heron\x1b[2J", 40, "Brushed")]:
        (tmp_path / "pages" / f"{price}.html").write_text(PAGE.format(name, price, coating))
    return tmp_path


def test_it_gives_the_slot_its_clues_and_the_runners_up(site):
    done = run("explain", "kettle.yaml", "pages", cwd=site)
    price = done.stdout.partition("  price:")[2].partition("\n\n")[0]
    assert done.returncode == 0
    assert 'after "Price" (2 of 2 pages)' in price
    assert re.search(r"chosen +9\d% +\$25 \| \$40\n .*is called so \+\d", price)
    assert re.search(r"runner-up .* \$5 .*\n.*is called so -\d", price)
    assert "\x1b" not in done.stdout


def test_a_missing_property_gets_the_label_that_would_help(site):
    finish = run("explain", "kettle.yaml", "pages", cwd=site).stdout.partition("  finish:")[2]
    assert re.search("not found|left out", finish.splitlines()[0])
    assert 'add that label to its `labels`: "Coating" (Enamel)' in finish


def test_the_report_shows_the_page_inert_with_its_values_marked(site):
    assert run("explain", "kettle.yaml", "pages", "-o", "r.html", cwd=site).returncode == 0
    text = (site / "r.html").read_text()
    (frame,) = LexborHTMLParser(text).css("iframe")
    page = LexborHTMLParser(frame.attributes["srcdoc"])
    marks = {mark.attributes["data-name"]: mark.text() for mark in page.css("mark")}
    assert marks == {"name": "Swan", "price": "$25", "volume": "1.25 l"}
    assert not frame.attributes["sandbox"]
    assert not page.css("script, link, img, iframe, [href], [src], [onclick]")
    assert "<script>alert(4)</script>" in page.body.text()
    assert not re.search(r"url\(|@import|\\72", html.unescape(text))


def test_unreadable_input_is_an_error_with_its_name(site):
    done = run("explain", "kettle.yaml", "nowhere", cwd=site)
    assert done.returncode == 1
    assert "nowhere" in done.stderr


def test_a_fact_is_explained_by_its_sentence_and_parse_tree(tmp_path):
    (tmp_path / "deals.yaml").write_text(
        "classes:\n  Acquisition:\n    properties: {buyer: organization, target: organization}\n"
        '    rules: ["{buyer} buy {target}"]\n'
    )
    (tmp_path / "news.txt").write_text("Norda Ltd bought Kestrel Inc in the spring.")
    lines = run("explain", "deals.yaml", "news.txt", cwd=tmp_path).stdout.splitlines()
    tree = lines[lines.index("    in: Norda Ltd bought Kestrel Inc in the spring.") + 1 :]
    assert "  Acquisition (stated)" in lines
    assert tree[0].endswith(": Norda Ltd bought Kestrel Inc")
    assert any(line.startswith("        ") and line.endswith(": Kestrel Inc") for line in tree)
