"""Parsing only a page's slices gives what the whole page would."""

from dataclasses import replace

import pytest

from gleanery.documents import Document
from gleanery.ontology import load_ontology, parse_ontology
from gleanery.wrappers.replay.landmarks import with_cut
from gleanery.wrappers.replay.replayer import Replayer
from gleanery.wrappers.verify import Verifier
from gleanery.wrappers.wdml.reader import read_wdml
from gleanery.wrappers.wdml.writer import write_wdml

ONTOLOGY = parse_ontology("""
classes:
  Bike:
    properties:
      {name: title, price: money, weight: number, sku: text, image: image, colours: {many: true}}
""")
WRAPPER = """<WDML><wrapper id="w"><page><mark select=".buy"/><mark select="#page"/>
<record bind="Bike">
  <field bind="name" filled="1"><find select="head > title"/></field>
  <field bind="price" filled="1"><find select=".buy .sale"/><find select=".buy b"/></field>
  <field bind="weight" filled="0.5"><find label="Weight" reach="2"/></field>
  <field bind="sku" filled="1"><find data="ld:Product" path="sku"/></field>
  <field bind="image"><find select='meta[property="og:image"]' attribute="content"/></field>
  <field bind="colours" filled="1"><find select="li.colour"/></field>
</record></page></wrapper></WDML>"""
MENU = "<p><a href='/'>A link in the menu</a></p>" * 40


def html(number):
    weight = f"<tr><th>Weight<td>{number + 9}" if number % 2 else ""
    return f"""<!doctype html><title>Bike {number}</title>
    <meta content="https://s.example/{number}.jpg" property="og:image">
    <script type="application/ld+json">{{"@type": "Product", "sku": "S{number}"}}</script>
    <div id="page"><h1>Heading {number}</h1>{MENU}
    <table><tr><td><div class="buy"><div><b>${number}99</b></div></div><td>Beside it</table>
    {MENU}<table class="specs"><tr><th>Gears<td>3{weight}</table>
    <ul id="colours"><li class="colour">red<li class="colour">blue</ul>{MENU}</div>"""


def page(text):
    return Document("p.html", text.encode())


def printed(replay):
    return replay and [record.to_dict(evidence=True) for record in replay.records()]


@pytest.fixture(scope="module")
def wrapper():
    return with_cut(read_wdml(WRAPPER, "w")[0], ONTOLOGY, [page(html(n)) for n in range(1, 5)])


@pytest.mark.parametrize("number", [7, 8])
def test_a_further_page_is_read_from_its_slices_alone(wrapper, number):
    replayer, document = Replayer(wrapper, ONTOLOGY), page(html(number))
    replay = replayer.replay(document)
    assert replay.is_cut
    assert "tree" not in vars(document)
    assert "menu" not in replay.page.root.html
    assert replay.records()[0]["sku"] == f"S{number}"
    assert printed(replay) == printed(replayer.replay(document, whole=True))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('class="specs"', 'class="data"'),
        ("<h1>", "<p>Weight: 12</p><h1>"),
        ("<h1>", '<p><i class="buy"><s class="sale">$1</s></i></p><h1>'),
        ("<h1>", '<ol><li class="new colour">green</ol><h1>'),
        ("<h1>", '<!-- <div class="buy"><b>$1</b></div> --><h1>'),
        ("<h1>", """<script>old = '<div class="buy"><b>$1</b></div>'</script><h1>"""),
        ("<div><b>", "<div><!-- </div></div> --><b>"),
        ("<h1>", '<p class="ad buy"><b>$1</b></p><h1>'),
        ("<b>$899</b>", ""),
        ("<td>3", "<td>3<tr><th>Weight"),
        ('<li class="colour">blue</ul>', '<li class="colour">blue'),
    ],
)
def test_a_page_that_the_cut_cannot_vouch_for_is_parsed_whole(wrapper, old, new):
    replayer, document = Replayer(wrapper, ONTOLOGY), page(html(8).replace(old, new))
    replay = replayer.replay(document)
    assert not replay.is_cut
    assert printed(replay) == printed(replayer.replay(document, whole=True))


@pytest.mark.parametrize(
    ("before", "price", "is_cut"),
    [
        ('<p><i class="old-price">$9</i></p><p>', 5, True),
        ('<p class="old-price"><i>Was</i>', None, False),
        ("<del>", None, False),
        ('<p><b class="other">Price:</b> $9<p>', 5, True),
        ("<p><span>Price:</span> $9<p>", 9, False),
        ("<p><span><b></b>Price:</span> $9<p>", 9, False),
    ],
)
def test_only_what_could_change_a_price_costs_a_whole_parse(before, price, is_cut):
    def shop(before, label="<span>Price:</span>"):
        return page(f'<h1>Bike</h1>{MENU}{before}<em id="buy">{label} $5</em>')

    text = """<WDML><wrapper id="w"><page><record bind="Bike"><field bind="price">
    <find select="span" label="Price" keep="current"/>
    <find select="u" label="Now" keep="current"/></field></record></page></wrapper></WDML>"""
    sample = [shop(""), shop("", "<u>Now</u>")]
    replayer = Replayer(with_cut(read_wdml(text, "w")[0], ONTOLOGY, sample), ONTOLOGY)
    replay = replayer.replay(shop(before, "<u>Now</u>"))
    assert replay.is_cut == is_cut
    assert replay.drafts[0].values["price"] == (price and {"amount": price, "currency": "USD"})


def test_a_hand_edit_is_not_defeated_by_the_cut(wrapper):
    text = write_wdml([wrapper]).decode()
    assert Replayer(read_wdml(text, "w")[0], ONTOLOGY).replay(page(html(7))).is_cut
    edited = read_wdml(text.replace("head > title", "h1, th"), "w")[0]
    assert Replayer(edited, ONTOLOGY).replay(page(html(7))).records()[0]["name"] == "Heading 7"


def test_no_cut_is_kept_where_it_would_save_nothing(wrapper):
    small = [page(html(n).replace(MENU, "").replace("<div><b>", f"<div>{MENU}<b>")) for n in (1, 2)]
    assert with_cut(wrapper, ONTOLOGY, small).cut is None


def test_values_in_embedded_data_need_no_slice(wrapper):
    rule = wrapper.records[0]
    only_sku = replace(wrapper, marks=(), records=(replace(rule, fields=rule.fields[3:4]),))
    cut = with_cut(only_sku, ONTOLOGY, [page(html(1))])
    assert cut.cut.landmarks == ()
    assert Replayer(cut, ONTOLOGY).replay(page(html(2))).records()[0]["sku"] == "S2"


DOUBTFUL = """<record bind="Bike"><field bind="name" doubtful="true" confidence="0.6">
<find select="#own"/><rival select=".other"/></field></record>"""
GROUPED = """<record bind="Bike" select="li.bike"><field bind="name"><find select="b"/></field>
<field bind="sku"><find select="h2.group" take="above"/></field></record>"""
BIKES = '<ul id="bikes"><li class="bike"><b>Fjord</b></li><li class="bike"><b>Dune</b></li></ul>'


@pytest.mark.parametrize(
    ("record", "body", "before", "between"),
    [
        (DOUBTFUL, '<i class="other">A</i>{}<b id="own">B</b>', '<u class="x other">Z</u>', ""),
        (GROUPED, '<h2 class="group">A</h2>{}' + BIKES, "", '<h2 class="x group">Z</h2>'),
    ],
)
def test_a_rival_and_a_heading_above_are_read_from_the_cut(record, body, before, between):
    def shop(before="", between=""):
        return page(f"{MENU}{before}{MENU}{body.format(MENU + between + MENU)}{MENU}")

    text = f'<WDML><wrapper id="w"><page>{record}</page></wrapper></WDML>'
    replayer = Replayer(with_cut(read_wdml(text, "w")[0], ONTOLOGY, [shop()]), ONTOLOGY)
    for document, is_cut, said in ((shop(), True, "A"), (shop(before, between), False, "Z")):
        replay = replayer.replay(document)
        first = replay.records()[0]
        assert replay.is_cut is is_cut
        assert first["sku"] == said or f'against "{said}"' in first["@warnings"]["name"]


def test_a_former_price_that_is_no_higher_does_not_fail_an_audit():
    """If it did, every page of such a site would be read again, and whole."""
    text = """<WDML><wrapper id="w"><page><record bind="Product">
    <field bind="name" filled="1"><find select="h1"/></field>
    <field bind="price" filled="1"><find select="b"/></field>
    <field bind="regular_price" filled="1"><find select="i"/></field>
    </record></page></wrapper></WDML>"""
    verifier = Verifier(read_wdml(text, "w")[0], load_ontology("product"))
    verdict = verifier.verify(page("<h1>Fjord</h1><p><b>$5</b><p><i>$5</i>"), audit=True)
    assert verdict.records[0]["regular_price"] is None
    assert not verdict.faults
