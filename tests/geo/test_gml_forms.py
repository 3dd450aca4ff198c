"""Features that are read by an earlier one's form are just what the parser would give."""

import random

import pytest

from gleanery.geo.formats.gml import feed, forms
from tests.geo.reading import URN, gml, read

COUNT = 700  # the first 64 kB are parsed at once


def at(chance, size=2):
    return " ".join(f"{chance.uniform(20, 40):.4f}" for _ in range(size))


def ring(chance, side, size=2):
    first, *rest = (at(chance, size) for _ in range(chance.randint(3, 5)))
    positions = f"<gml:posList>{first}\n{' '.join(rest)} {first}</gml:posList>"
    return f"<gml:{side}><gml:LinearRing>{positions}</gml:LinearRing></gml:{side}>"


def point(chance):
    position = at(chance) if chance.random() < 0.95 else chance.choice(["1", "5 x", "1,5 2,5", ""])
    marks = f'gml:id="g{chance.random()}" srsName="{URN}"'
    return f"<gml:Point {marks}><gml:pos>{position}</gml:pos></gml:Point>"


def surface(chance):
    rings = ring(chance, "exterior", chance.choice([2, 3])) + ring(chance, "interior")
    member = f"<gml:surfaceMember><gml:Polygon>{rings}</gml:Polygon></gml:surfaceMember>"
    return (
        f'<gml:MultiSurface srsName="EPSG:3857">{member * chance.randint(1, 2)}</gml:MultiSurface>'
    )


def far_point(chance):
    """Some lie outside their zone, and some outside any place."""
    east = chance.choices([5e5, 4e6, 1e12], [100, 1, 1])[0] + chance.random()
    height = chance.choice(["", " 12", " nan"]) if chance.random() < 0.03 else ""
    marks = f'gml:id="g{chance.random()}" srsName="http://www.opengis.net/def/crs/EPSG/0/32639"'
    return f"<gml:Point {marks}><gml:pos>{east} 4e6{height}</gml:pos></gml:Point>"


def old_line(chance):
    positions = " ".join(at(chance).replace(" ", ",") for _ in range(chance.randint(1, 4)))
    coordinates = f"<gml:coordinates>{positions}</gml:coordinates>"
    return f'<gml:LineString srsName="EPSG:4326">{coordinates}</gml:LineString>'


def curve(chance):
    kind = chance.choice(["Arc", "LineStringSegment"])
    segment = f"<gml:{kind}><gml:posList>{at(chance, 6)}</gml:posList></gml:{kind}>"
    return f'<gml:Curve srsName="{URN}"><gml:segments>{segment * 2}</gml:segments></gml:Curve>'


def box(chance):
    corners = (f"<gml:{end}Corner>{at(chance)}</gml:{end}Corner>" for end in ("lower", "upper"))
    return f'<gml:Envelope srsName="{URN}">{"".join(corners)}</gml:Envelope>'


ODD = [
    "",
    " \n",
    "a &amp; b",
    "a > b",
    "x\r\ny",
    "<![CDATA[</a:Lake>]]>",
    "<!-- </a:Lake> -->",
    "a <b>bold</b> one",
    "Ладога",
]
EXTRA = [
    "<a:note/>",
    '<a:kind xlink:href="https://codes.example/lake"/>',
    '<a:kind xlink:href="https://codes.example/lake"></a:kind>',
    '<a:same xlink:href="#nowhere"/>',
    "<a:depth>3</a:depth>",
    '<a:twin><a:Lake gml:id="inner"><a:name>Inner</a:name></a:Lake></a:twin>',
]


def lakes(geometry):
    chance = random.Random(1)
    for n in range(COUNT):
        name = chance.choice(ODD) if chance.random() < 0.1 else f" Lake {n} "
        extra = chance.choice(EXTRA) if chance.random() < 0.1 else ""
        tag = "a:Pond" if 500 < n < 560 or n % 97 == 0 else "a:Lake"
        yield (
            f"<{tag}\n gml:id=\"l{n}\" id='{n}'>\n<a:name>{name}</a:name>{extra}"
            f'<a:depth uom="m">{n % 50}</a:depth><a:at>{geometry(chance)}</a:at></{tag}>'
        )


def printed(content):
    """A fault keeps its own line, but the parser has not seen where the last member opened."""
    records, faults = read(content)
    return [record.to_dict(evidence=True) for record in records], faults.partition(" in tag")[0]


@pytest.mark.parametrize(
    ("geometry", "has_form"),
    [*((g, True) for g in (point, far_point, surface, old_line)), (curve, False), (box, False)],
)
@pytest.mark.parametrize("layout", ["members", "one holder", "cut short"])
def test_forms_give_what_the_parser_gives(monkeypatch, geometry, has_form, layout):
    content = gml("\n".join(lakes(geometry))) if layout == "one holder" else gml(*lakes(geometry))
    if layout == "cut short":
        content = content[: content.rindex("</a:member>")]
    by_form, features = [], forms.Form.features
    monkeypatch.setattr(
        forms.Form, "features", lambda f, run: by_form.extend(run) or features(f, run)
    )
    found = printed(content)
    assert len(found[0]) == COUNT
    assert (len(by_form) > COUNT / 8) is has_form
    monkeypatch.setattr(feed.Feed, "note", lambda *_: None)
    assert found == printed(content)
