import json

import pytest
from pytest import approx

import gleanery
from gleanery.geo.shapes import box_of
from tests.commands import run
from tests.geo.reading import collection, feature, kml, only, placemark, read, zipped


def test_every_placemark_has_its_own_folder_and_fields():
    typed = '<SchemaData schemaUrl="#s"><SimpleData name="depth">230</SimpleData></SchemaData>'
    plain = '<Data name="code"><value>007</value></Data>'
    records, _ = read(
        kml(
            '<name>Map</name><Schema id="s"><SimpleField name="depth" type="int"/></Schema>'
            f"<Folder><name>Lakes</name>{placemark(extra=f'<ExtendedData>{typed}</ExtendedData>')}"
            f"<Folder><name>Ponds</name>{placemark(extra=f'<ExtendedData>{plain}</ExtendedData>')}"
            f"</Folder></Folder>{placemark(extra='<description>a <b>bold</b> one</description>')}"
        )
    )
    assert [(record["layer"], record["attributes"]) for record in records] == [
        ("Lakes", {"depth": 230}),
        ("Ponds", {"code": "007"}),
        ("Map", {"description": "a <b>bold</b> one"}),
    ]


@pytest.mark.parametrize(
    "text", ["1,2 3,4", "\n\t1,2,0\n\t3,4,0\n", "1, 2 3, 4", "1 , 2 , 0   3 ,4, 0", "1,2,0, 3,4,0,"]
)
def test_odd_spacing_in_kml(text):
    line = f"<Placemark><LineString><coordinates>{text}</coordinates></LineString></Placemark>"
    assert only(kml(line))["geometry"]["coordinates"] == [[1, 2], [3, 4]]


def test_a_table_in_a_description_gives_fields_and_its_tags_are_not_words(tmp_path):
    rows = "<tr><th>Field</th><th>Value</th></tr><tr><td>DEPTH</td><td>230</td></tr>"
    rows += "<tr><td>Owner:</td><td>&lt;Null&gt;</td></tr>"
    html = f"<table><tr><td>Deep &amp; cold</td></tr><tr><td><table>{rows}</table></table>"
    content = kml(placemark(extra=f"<description><![CDATA[{html}]]></description>"))
    assert only(content)["attributes"] == {"description": html, "DEPTH": "230", "Owner": None}
    (tmp_path / "a.kml").write_text(content)
    run("extract", "geo", tmp_path / "a.kml", "--db", tmp_path / "a.db")
    with gleanery.Store(tmp_path / "a.db") as store:
        assert not store.search("table")
        assert store.search("cold")[0]["@snippet"].startswith("Deep & cold Field")


def test_a_track_and_mixed_geometries():
    track = "<gx:Track><gx:coord>1 2 9</gx:coord><gx:coord>3 4 9</gx:coord></gx:Track>"
    spot = "<Point><coordinates>1,2</coordinates></Point>"
    record = only(kml(f"<Placemark><MultiGeometry>{track}{spot}</MultiGeometry></Placemark>"))
    assert record["geometry"]["geometries"] == [
        {"type": "LineString", "coordinates": [[1, 2, 9], [3, 4, 9]]},
        {"type": "Point", "coordinates": [1, 2]},
    ]


def test_every_kml_of_a_kmz_is_read():
    members = {"doc.kml": kml(placemark("a")), "b/b.kml": kml(placemark("b")), "c.kml": "<kml><"}
    records, faults = read(zipped(members))
    assert [record["name"] for record in records] == ["a", "b"]
    assert faults.startswith("c.kml: line 1")


ONE = json.dumps(feature(name="a"))


@pytest.mark.parametrize(
    ("content", "count"),
    [
        (ONE, 1),
        (f"[{ONE},{ONE}]", 2),
        (f"{ONE}\n{ONE}\n", 2),
        (f"\x1e{ONE}\n\x1e{ONE}\n", 2),
        (f'\ufeff{{"features":[{ONE}],"type":"FeatureCollection"}}', 1),
        (f'{{"status":"ok","data":{{"type":"FeatureCollection","features":[{ONE}]}}}}', 1),
        ('{"type":"Point","coordinates":[51.4,35.7]}', 1),
        (collection(feature(["51.4", "35.7"])), 1),
        (collection(*[feature(note="é" * 50)] * 2500), 2500),
    ],
    ids=range(9),
)
def test_forms_of_geojson(content, count):
    records, faults = read(content)
    assert ([r["geometry"]["coordinates"] for r in records], faults) == ([[51.4, 35.7]] * count, "")


@pytest.mark.parametrize("sort_keys", [True, False])
def test_a_legacy_crs_counts_before_or_after_the_features(sort_keys):
    crs = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::3035"}}
    whole = {"features": [feature([4321000, 3210000])], "crs": crs}
    assert only(json.dumps(whole, sort_keys=sort_keys))["geometry"]["coordinates"] == approx(
        [10, 52]
    )


@pytest.mark.parametrize(
    ("properties", "name"),
    [
        ({"alt_name": "b", "NAME": "a"}, "a"),
        ({"STATE_NAME": "a", "code": "b"}, "a"),
        ({"Название": "a"}, "a"),
        ({"نام": "a"}, "a"),
        ({"tags": {"name": "a"}}, "a"),
        ({"name": None, "name_en": "a"}, "a"),
        ({"kind": "b", "kind.title": "c", "siteName": {"spelling": {"text": "a"}}}, "a"),
        ({"code": "b", "filename": "c"}, None),
    ],
)
def test_a_name_is_taken_from_the_attributes(properties, name):
    assert only(collection(feature(**properties)))["name"] == name


def test_topojson():
    topology = {
        "type": "Topology",
        "transform": {"scale": [0.5, 0.5], "translate": [10, 20]},
        "arcs": [[[0, 0], [2, 0], [0, 2]], [[0, 0], [2, 2]]],
        "objects": {
            "plots": {
                "type": "GeometryCollection",
                "geometries": [{"type": "Polygon", "arcs": [[0, -2]], "id": 7}],
            },
            "well": {"type": "Point", "coordinates": [2, 4]},
        },
    }
    records, _ = read(json.dumps(topology))
    assert [(r["layer"], r["id"], r["geometry"]["coordinates"]) for r in records] == [
        ("plots", "7", [[[10, 20], [11, 20], [11, 21], [10, 20]]]),
        ("well", None, [11, 22]),
    ]


def test_gpx():
    run = '<trkseg><trkpt lat="1" lon="2"/><trkpt lat="3" lon="4"/></trkseg>'
    records, _ = read(
        '<gpx xmlns="http://www.topografix.com/GPX/1/1"><wpt lat="35.9" lon="52.1"><ele>5610</ele>'
        '<name>Damavand</name></wpt><rte><rtept lat="1" lon="2"/><rtept lat="3" lon="4"/></rte>'
        f"<trk><name>Walk</name>{run * 2}</trk></gpx>"
    )
    assert [(r["layer"], r["name"], r["geometry"]["coordinates"]) for r in records] == [
        ("waypoints", "Damavand", [52.1, 35.9, 5610]),
        ("routes", None, [[2, 1], [4, 3]]),
        ("tracks", "Walk", [[[2, 1], [4, 3]]] * 2),
    ]


@pytest.mark.parametrize(
    ("markup", "coordinates"),
    [
        ("<georss:point>45 -71</georss:point>", [-71, 45]),
        ("<georss:line>1 2 3 4</georss:line>", [[2, 1], [4, 3]]),
        ("<georss:box>1 2 3 4</georss:box>", [[[2, 1], [2, 3], [4, 3], [4, 1], [2, 1]]]),
        (
            "<georss:where><gml:Point><gml:pos>45 -71</gml:pos></gml:Point></georss:where>",
            [-71, 45],
        ),
        ("<geo:Point><geo:lat>45</geo:lat><geo:long>-71</geo:long></geo:Point>", [-71, 45]),
        (
            "<geo:lat>45</geo:lat><geo:long>-71</geo:long><georss:point>45 -71</georss:point>",
            [-71, 45],
        ),
    ],
)
@pytest.mark.parametrize(
    "feed",
    ["<rss {}><channel><item>{}</item></channel></rss>", "<feed {}><entry>{}</entry></feed>"],
)
def test_georss(feed, markup, coordinates):
    namespaces = (
        'xmlns:georss="http://www.georss.org/georss" xmlns:gml="http://www.opengis.net/gml" '
        'xmlns:geo="http://www.w3.org/2003/01/geo/wgs84_pos#"'
    )
    record = only(feed.format(namespaces, f"<title>Quake</title>{markup}"))
    assert (record["name"], record["geometry"]["coordinates"]) == ("Quake", coordinates)


def written_by_gdal(folder, name, **options):
    import numpy
    import shapely
    from pyogrio.raw import write

    points = shapely.to_wkb(shapely.points([[500000, 0], [500000, 1000]]))
    columns = [numpy.array(["Ладожское озеро", "Онежское озеро"], object), numpy.array([230, 0])]
    masks = [None, numpy.array([False, True])]
    options = {"crs": "EPSG:32639", "geometry_type": "Point", "field_mask": masks, **options}
    write(folder / name, points, columns, ["name", "depth"], **options)
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("kind", ["gpkg", "shp", "shp without cpg"])
def test_formats_of_the_extra(tmp_path, kind):
    pytest.importorskip("pyogrio")
    if kind == "gpkg":
        content = written_by_gdal(tmp_path, "lakes.gpkg")["lakes.gpkg"]
    else:
        files = written_by_gdal(tmp_path, "lakes.shp", encoding="cp1251")
        content = zipped({f"a/{n}": c for n, c in files.items() if kind == "shp" or "cpg" not in n})
    (first, second), faults = read(content)
    assert (first["layer"], first["name"], faults) == ("lakes", "Ладожское озеро", "")
    assert first["geometry"]["coordinates"] == approx([51, 0])
    assert [repr(r["attributes"]["depth"]) for r in (first, second)] == ["230", "None"]


def test_a_shapefile_without_a_prj_is_not_placed(tmp_path):
    pytest.importorskip("pyogrio")
    files = written_by_gdal(tmp_path, "lakes.shp")
    del files["lakes.prj"]
    assert "--crs" in read(zipped(files))[0][0]["@warnings"]["geometry"]
    assert read(zipped(files), crs="32639")[0][0]["geometry"]["coordinates"] == approx([51, 0])


def test_a_shapefile_need_not_be_zipped(tmp_path):
    pytest.importorskip("pyogrio")
    written_by_gdal(tmp_path, "lakes.shp")
    assert [record["layer"] for record in gleanery.extract("geo", tmp_path)] == ["lakes"] * 2


def test_without_the_extra_the_message_names_it(monkeypatch):
    monkeypatch.setattr("gleanery.geo.formats.gdal.find_spec", lambda _: None)
    assert "'pyogrio' extra" in read(zipped({"a.shp": b""}))[1]


@pytest.mark.parametrize(("written", "id"), [("lakes.fid--7a1b", None), (7.0, "7"), (0, "0")])
def test_an_id_stays_the_same_from_round_to_round(written, id):
    assert only(collection(feature() | {"id": written}))["id"] == id


SPOT = "<Point><coordinates>2.5,1</coordinates></Point>"


@pytest.mark.parametrize(
    "content",
    [
        f'<kml><Document xsi:schemaLocation="a b"><Placemark>{SPOT}</Placemark></Document></kml>',
        kml(f"<Placemark><GeometryCollection>{SPOT}</GeometryCollection></Placemark>"),
        '<gpx><wpt lat="1" lon="2,5"/></gpx>',
        '<rss xmlns:geo="http://www.w3.org/2003/01/geo/wgs84_pos#">'
        '<item><geo:Point geo:lat="1" geo:long="2.5"/></item></rss>',
        json.dumps(feature([2.5, 1]) | {"features": ["wifi"]}),
    ],
)
def test_habits_of_exporters(content):
    assert box_of(only(content)["geometry"]) == (2.5, 1, 2.5, 1)


def test_an_undeclared_prefix_does_not_hide_that_a_file_is_cut():
    records, faults = read(f'<kml><Document xsi:a="b">{placemark()}<Placemark>')
    assert len(records) == 1 and "malformed" in faults


def test_xml_that_is_too_deep_is_refused_with_the_limit():
    assert read("<kml>" + "<Folder>" * 3000)[1].endswith("2,048 deep, the limit")


@pytest.mark.parametrize(
    "schema",
    [
        '<Schema name="S_lakes" parent="Placemark"><SimpleField name="depth" type="int"/></Schema>',
        "<Schema><name>S_lakes</name><parent>Placemark</parent>"
        "<SimpleField><name>depth</name><type>int</type></SimpleField></Schema>",
    ],
)
def test_a_schema_of_old_kml_may_name_its_own_placemarks(schema):
    custom = placemark(extra="<depth>230</depth>").replace("Placemark", "S_lakes")
    records, faults = read(kml(f"<name>Map</name>{schema}{custom}{placemark('Onega')}"))
    assert [(r["name"], r["layer"]) for r in records] == [("Ladoga", "Map"), ("Onega", "Map")]
    assert records[0]["attributes"] == {"depth": 230} and records[0]["geometry"] and not faults
