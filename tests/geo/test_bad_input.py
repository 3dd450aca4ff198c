import json
import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gleanery
from gleanery.export import write_records
from gleanery.geo.shapes import box_of
from tests.crawler.sites import Site
from tests.geo.reading import URN, collection, feature, gml, kml, lake, only, placemark, point, read

NAMES = ["first", "second", "third"]
FILES = {
    "gml": gml(*(lake(point(), name) for name in NAMES)),
    "kml": kml("\n".join(map(placemark, NAMES))),
    "geojson": collection(*(feature(name=name) for name in NAMES)),
    "lines": "\n".join(json.dumps(feature(name=name)) for name in NAMES),
    "gpx": "<gpx>{}</gpx>".format(
        "\n".join(f'<wpt lat="1" lon="2"><name>{name}</name></wpt>' for name in NAMES)
    ),
}


@pytest.mark.parametrize("format", FILES)
def test_a_truncated_file_keeps_its_whole_features_and_tells_the_line(format):
    content = FILES[format].partition("third")[0]
    records, faults = read(content)
    assert [record["name"] for record in records] == NAMES[:2]
    assert faults.startswith(f"line {content.count(chr(10)) + 1}: malformed")


@pytest.mark.parametrize("number", [0, 1, 2])
@pytest.mark.parametrize("kept", [slice(20), slice(19), slice(-1), slice(40, None)])
def test_a_bad_line_of_a_sequence_costs_only_itself(number, kept):
    lines = FILES["lines"].splitlines()
    lines[number] = lines[number][kept]
    records, faults = read("\n".join(lines))
    assert [record["name"] for record in records] == NAMES[:number] + NAMES[number + 1 :]
    assert faults.startswith(f"line {number + 1}:")


@pytest.mark.parametrize("huge", ["1e999", "9" * 400 + ".5"], ids=len)
def test_json_that_no_output_could_hold_is_mended(huge):
    content = collection(feature(name="a", sizes=[1])).replace('"a"', r'"a\ud800\ud83d\ude00"')
    attributes = only(content.replace("1\n", f"{huge}\n", 1))["attributes"]
    assert attributes == {"name": "a\ufffd\U0001f600", "sizes": [None]}


@pytest.mark.parametrize(
    ("members", "is_partial"),
    [
        ({"totalFeatures": 5}, True),
        ({"numberMatched": 1}, False),
        ({"numberMatched": 5, "links": []}, False),
        ({"properties": {"exceededTransferLimit": True}}, True),
    ],
)
def test_a_json_reply_that_lacks_features_is_partial(members, is_partial):
    records, faults = read(collection(feature(), **members))
    assert (len(records), "is partial" in faults) == (1, is_partial)


@pytest.mark.parametrize(
    ("arcs", "used", "words"),
    [
        ([[[70, 20], [80, 30]], *[[[500, 300], [510, 310]]] * 2], [0], "projected"),
        ([[[1, 2], [3, 4]]], [0, -1] * 51, "more than 100 times"),
    ],
)
def test_a_topology_that_cannot_be_placed(arcs, used, words):
    objects = {"a": {"type": "LineString", "arcs": used}}
    record = only(json.dumps({"type": "Topology", "arcs": arcs, "objects": objects}))
    assert record["geometry"] is None and words in record["@warnings"]["geometry"]


def test_a_bottomless_attribute_can_still_be_written(tmp_path):
    deep = "[" * 700 + "]" * 700
    record = only(collection(feature(a="deep")).replace('"deep"', deep))
    write_records([record], None, output=tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text("utf-8").count("[") == 700 + 1  # and the point


def test_a_kml_point_with_decimal_commas_is_not_placed():
    assert only(kml(placemark(coordinates="31,5 60,8")))["geometry"] is None


@pytest.mark.parametrize(
    ("geometry", "words"),
    [
        (point("1 x"), "'x' is not a number"),
        (point("1 NaN"), "not a finite number"),
        (point("35.7 151.4"), "swapped"),
        (point("151.4 35.7", URN), "--crs EPSG:4326"),
        (point("500000 4000000"), "another coordinate system"),
        ("<gml:LineString><gml:posList>1 2 3</gml:posList></gml:LineString>", "3 coordinates"),
        ("<gml:LineString><gml:posList>1,5 2,5</gml:posList></gml:LineString>", "decimal"),
    ],
)
def test_a_broken_geometry_is_reported_with_its_place(geometry, words, caplog):
    with caplog.at_level(logging.WARNING):
        (good, bad), faults = read(gml(lake(point()), lake(geometry)))
    assert good["geometry"] and not bad["geometry"] and not faults
    assert words in bad["@warnings"]["geometry"]
    assert "file: line 4: " in caplog.text


def test_longitudes_past_180_come_round_and_a_crossing_is_kept_short():
    record = only(collection(feature([[179, 60], [181, 61]], "LineString")))
    assert record["geometry"]["coordinates"] == [[179, 60], [-179, 61]]
    assert box_of(record["geometry"]).as_geojson() == [179, 60, -179, 61]


@pytest.mark.parametrize(
    ("near", "found"), [((0, -179.999), "strait"), ((89.999, 77), "pole"), ((0, 0), None)]
)
def test_data_across_180_or_at_a_pole_is_found_from_the_right_side_only(tmp_path, near, found):
    strait = [[[179, -1], [-179, -1], [-179, 1], [179, 1], [179, -1]]]
    content = collection(feature(strait, "Polygon", name="strait"), feature([0, 90], name="pole"))
    (tmp_path / "a.json").write_text(content)
    list(gleanery.extract("geo", tmp_path / "a.json", db=tmp_path / "db"))
    with gleanery.Store(tmp_path / "db") as store:
        assert [record["name"] for record in store.search(near=near)] == [found] * bool(found)


@pytest.mark.parametrize("padding", [0, 200_000])
@pytest.mark.parametrize(
    ("declared", "actual", "name"),
    [
        ("UTF-8", "cp1251", "Ладожское озеро в Карелии"),
        ("windows-1251", "utf-8", "Ладожское озеро"),
        ("windows-1251", "cp1251", "Ладога"),
        ("windows-1256", "cp1256", "درياچه"),
        ("UTF-8", "utf-16", "دریاچه"),
        ("UTF-16", "utf-8", "Ladoga"),
        ("no-such", "utf-8", "Ladoga"),
    ],
)
def test_the_bytes_decide_the_encoding(declared, actual, name, padding):
    content = gml(lake(point(), name), head=" " * padding).replace(
        "?>", f' encoding="{declared}"?>'
    )
    assert only(("\n" + content).encode(actual))["name"] == name


def test_stray_ampersands_and_controls_are_text_wherever_the_chunks_end():
    mark = placemark(
        "a & b &amp; c&nbsp;\x0b&#x1F;&#11;", extra="<description><![CDATA[&x]]></description>"
    )
    records, faults = read(kml("".join(mark + " " * (n % 7) for n in range(4000))))
    found = {(record["name"], record["attributes"]["description"]) for record in records}
    assert (len(records), found, faults) == (4000, {("a & b & c&nbsp;", "&x")}, "")


def test_no_entity_is_expanded():
    content = '<!DOCTYPE kml [<!ENTITY big "boom">]>' + kml(placemark("&big;"))
    records, faults = read(content)
    assert not records
    assert "entities are never expanded" in faults


def test_reading_fetches_nothing():
    site = Site({})
    try:
        far = f"{site.url}/x"
        instance = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'
        root = f'a:Things {instance} xsi:schemaLocation="a {far}"'
        linked = f'<gml:MultiPoint><gml:pointMember xlink:href="{far}#p"/></gml:MultiPoint>'
        content = gml(lake(linked), lake(point(system=far)), root=root)
        records, _ = read(content.replace("?>", f'?><!DOCTYPE a SYSTEM "{far}">'))
        assert [far in record["@warnings"]["geometry"] for record in records] == [True, True]
        assert only(kml(f"<NetworkLink><Link><href>{far}</href></Link></NetworkLink>{placemark()}"))
        assert not site.requests
    finally:
        site.close()


@pytest.mark.parametrize(
    "content",
    ['{"name": "x"}', "<html><p>gml</p></html>", "<rss><channel/></rss>", "<a/>", "", "PK\3\4"],
)
def test_other_documents_are_not_geodata(content):
    assert read(content) == ([], "is not geodata")


@given(
    st.sampled_from([*FILES.values()]),
    st.integers(0, 900),
    st.integers(0, 9),
    st.text('<>/"[]{},:-.e019 &é', max_size=4),
)
def test_any_damage_gives_records_or_a_fault(content, at, length, insert):
    records, _ = read(content[:at] + insert + content[at + length :])
    for record in records:
        if box := box_of(record["geometry"]):
            assert -90 <= box.south <= box.north <= 90


@pytest.mark.parametrize("format", ["gml", "kml", "gpx"])
def test_the_features_just_before_a_wrong_tag_are_kept(format):
    records, faults = read(FILES[format].replace("third", "third<br>"))
    assert [record["name"] for record in records] == NAMES[:2]
    assert "tag mismatch: br" in faults


def test_a_namespace_with_a_space_is_no_fault_and_hides_none():
    content = FILES["gml"].replace("urn:app", "https:gis.example/My Map/WFSServer")
    records, faults = read(content.replace("second", "s" * 200_000))
    assert (len(records), faults) == (3, "")
    assert "tag mismatch" in read(content.replace("third", "<br>"))[1]


def test_mapserver_may_have_swapped_the_axes():
    def warnings(geometry):
        content = gml(lake(geometry)).replace("urn:app", "http://mapserver.gis.umn.edu/mapserver")
        return only(content).get("@warnings")

    assert warnings(point())["geometry"].endswith(f"--crs {URN}")
    assert not warnings(point(system=URN))
    assert not warnings(point("535000 3950000", "EPSG:32639"))
    assert not warnings(point("51.4,35.7").replace("gml:pos", "gml:coordinates"))
