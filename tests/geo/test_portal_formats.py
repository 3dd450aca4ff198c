"""Esri JSON, Overpass JSON and CSV, as portals give them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.documents import Document
from gleanery.geo.detect import reader_for
from tests.geo.reading import collection, feature, only, read

SQUARE = [[0, 0], [0, 4], [4, 4], [4, 0], [0, 0]]
HOLE = [[1, 1], [2, 1], [2, 2], [1, 1]]
ISLAND = [[x + 10, y] for x, y in SQUARE]


def esri(geometry, **reply):
    features = [{"attributes": {"NAME": "Well"}, "geometry": geometry}]
    return json.dumps({"features": features, **reply})


def test_esri_features_have_ids_dates_and_a_system():
    fields = [
        {"name": "N", "type": "esriFieldTypeOID"},
        {"name": "AT", "type": "esriFieldTypeDate"},
    ]
    well = {"attributes": {"N": 7, "AT": 1709640000000}, "geometry": {"x": 1113194.9079, "y": 0}}
    reply = {"spatialReference": {"wkid": 102100}, "fields": fields, "features": [well]}
    record = only(json.dumps(reply))
    assert (record["id"], record["attributes"]["AT"]) == ("7", "2024-03-05T12:00:00+00:00")
    assert record["geometry"]["coordinates"] == pytest.approx([10, 0])


@pytest.mark.parametrize(
    ("geometry", "type", "coordinates"),
    [
        ({"x": 1, "y": 2, "z": 3, "m": 4}, "Point", [1, 2, 3]),
        ({"points": [[1, 2], [3, 4]]}, "MultiPoint", [[1, 2], [3, 4]]),
        ({"hasM": True, "paths": [[[1, 2, 9], [3, 4, 9]]]}, "LineString", [[1, 2], [3, 4]]),
        ({"rings": [SQUARE, HOLE]}, "Polygon", [SQUARE, HOLE]),
        ({"rings": [SQUARE, ISLAND, HOLE]}, "MultiPolygon", [[SQUARE, HOLE], [ISLAND]]),
        ({"rings": [HOLE]}, "Polygon", [HOLE]),
    ],
)
def test_esri_geometries(geometry, type, coordinates):
    assert only(esri(geometry))["geometry"] == {"type": type, "coordinates": coordinates}


def test_an_esri_feature_may_have_no_place_and_a_reply_may_be_cut_short():
    assert only(esri({"x": "NaN", "y": "NaN"}))["geometry"] is None
    assert "is partial" in read(esri(None, exceededTransferLimit=True))[1]


def test_features_may_start_after_long_metadata():
    whole = json.loads(collection(feature(name="Well")))
    assert only(json.dumps({"about": "x" * 200_000, **whole}))["name"] == "Well"
    assert reader_for(Document("a", json.dumps({"about": "x" * 200_000}).encode())) is None


def test_overpass_ways_and_relations_take_their_shapes_from_later_nodes():
    corners = [*SQUARE[:4], *HOLE[:3]]
    nodes = [{"type": "node", "id": n, "lon": x, "lat": y} for n, (x, y) in enumerate(corners)]
    ways = {1: [0, 1, 2], 2: [2, 3, 0], 3: [4, 5, 6, 4]}
    members = [{"type": "way", "ref": n} for n in ways]
    elements = [
        {"type": "relation", "id": 1, "members": members, "tags": {"type": "multipolygon"}},
        {"type": "way", "id": 4, "nodes": ways[3], "tags": {"building": "yes", "name": "Shed"}},
        {"type": "way", "id": 5, "nodes": ways[3], "tags": {"highway": "primary"}},
        {
            "type": "way",
            "id": 6,
            "nodes": [98, 99],
            "center": {"lat": 2, "lon": 1},
            "tags": {"a": "b"},
        },
        {"type": "way", "id": 7, "nodes": [98, 99], "tags": {"a": "b"}},
        *({"type": "way", "id": n, "nodes": some} for n, some in ways.items()),
        *nodes,
    ]
    records, faults = read(json.dumps({"elements": elements, "remark": "runtime error: timeout"}))
    assert [(r["id"], r["geometry"] and r["geometry"]["type"]) for r in records] == [
        ("relation/1", "Polygon"),
        ("way/4", "Polygon"),
        ("way/5", "LineString"),
        ("way/6", "Point"),
        ("way/7", None),
    ]
    assert (len(records[0]["geometry"]["coordinates"]), records[1]["name"]) == (2, "Shed")
    assert "out geom" in records[-1]["@warnings"]["geometry"]
    assert "is partial" in faults


@pytest.mark.parametrize(
    "content",
    [
        "name,lng,lat\nWell,51.4,35.7\n",
        '\ufeff"name", "Latitude_WGS84", "Longitude_WGS84"\r\n"Well", 35.7, 51.4',
        "Колодцы\nназвание;Широта;Долгота\nWell;35,7;51,4\n".encode("cp1251"),
        "name\tعرض جغرافیایی\tطول جغرافیایی\nWell\t۳۵٫۷\t۵۱٫۴\n".encode("utf-16"),
        "sep=;\rname;X;Y\rWell;51.4;35.7\r",
        "name,end_lat,end_lon,lat,lon\nWell,1,2,35.7,51.4\n",
        "name,lat,long\nWell,35°42′N,51°24′E\n",
        "name,shape\nWell,POINT (51.4 35.7)\n",
        'name;geo_point_2d;note\nWell;35.7, 51.4;"<p>two\nlines</p>"\n',
        'name,geom\nWell,"{""type"":""Point"",""coordinates"":[51.4,35.7]}"\n',
    ],
    ids=lambda content: ascii(content[:30]),
)
def test_a_table_with_coordinates(content):
    record = only(content)
    assert (record["name"], record["geometry"]["coordinates"]) == ("Well", [51.4, 35.7])


def test_a_tables_bad_rows_are_named_and_the_rest_are_read():
    records, faults = read("name,lat,lon\na,1,2\nb,,\nc,x,2\nd,e,1,2\nf,3,4\n")
    assert [(r["name"], bool(r["geometry"]), "@warnings" in r) for r in records] == [
        ("a", True, False),
        ("b", False, False),
        ("c", False, True),
        ("f", True, False),
    ]
    assert faults.startswith("line 5: 4 cells under 3 names")


def test_a_projected_table_needs_its_system_named():
    table = "name,easting,northing\nWell,155000,463000\n"
    assert "--crs" in only(table)["@warnings"]["geometry"]
    place = only(table, crs="EPSG:28992")["geometry"]["coordinates"]
    assert place == pytest.approx([5.387, 52.155], abs=1e-3)


@pytest.mark.parametrize(
    "text",
    ["name,price\nLamp,5\n", "We sailed a long way, to latitude 50.\nIt took 3, maybe 4 days."],
)
def test_other_text_is_not_geodata(text):
    assert reader_for(Document("a", text.encode())) is None


def test_atom_entries_have_plain_texts():
    entry = """<title type="html">St Mary&amp;#8217;s</title><g:point>52 5</g:point>
        <content type="xhtml"><div><p>10</p><p>5 km</p></div></content>"""
    namespaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:g="http://www.georss.org/georss"'
    record = only(f"<feed {namespaces}><entry>{entry}</entry></feed>")
    assert (record["name"], record["attributes"]["content"]) == ("St Mary’s", "10\n5 km")


_KEYS = "x y rings paths points type id nodes members ref lat lon geometry tags center wkid"
_VALUES = st.recursive(
    st.none() | st.integers(-3, 3) | st.sampled_from(["way", "node", "relation"]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(_KEYS.split()), inner)
    ),
    max_leaves=15,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sampled_from(_KEYS.split()), _VALUES, st.sampled_from(["way", "relation", "node"]))
def test_a_strange_element_is_still_a_record(key, value, type):
    assert len(read(esri({"x": None, key: value}))[0]) == 1
    element = {key: value, "type": type, "tags": {"type": "multipolygon"}}
    assert len(read(json.dumps({"osm3s": {}, "elements": [element]}))[0]) == 1
