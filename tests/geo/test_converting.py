import json

import pytest
import shapely
from lxml import etree

import gleanery
from gleanery.errors import UsageError
from gleanery.export import write_records
from tests.geo.reading import collection, feature, gml, lake, point, read

RING = [[0, 0], [4, 0], [4, 4], [0, 4], [0, 0]]
HOLE = [[1, 1], [1, 2], [2, 2], [1, 1]]
LINE = [[1e-07, 2], [179.5, -89]]
SHAPES = {
    "Point": [51.4, 35.7],
    "LineString": LINE,
    "Polygon": [RING, HOLE],
    "MultiPoint": LINE,
    "MultiLineString": [LINE, HOLE],
    "MultiPolygon": [[RING, HOLE], [[[9, 9], [10, 9], [10, 10], [9, 9]]]],
}
FIELDS = {"title": "دریاچه <&> ]]>", "code": "007", "count": 12, "share": 0.25, "open": True}
FORMATS = ["geojson", "kml", "gml"]


def converted(folder, content, format, ontology="geo"):
    (folder / "in").write_text(content)
    model, path = gleanery.load_ontology(ontology), folder / f"out.{format}"
    write_records(gleanery.extract(model, folder / "in"), model, output=path)
    return path


def sample():
    features = [feature(coordinates, type, **FIELDS) for type, coordinates in SHAPES.items()]
    mixed = {"type": "GeometryCollection", "geometries": [f["geometry"] for f in features[:2]]}
    return [*features, {**features[0], "geometry": mixed}, {**features[0], "geometry": None}]


@pytest.mark.parametrize("format", FORMATS)
def test_gdal_reads_back_the_same(tmp_path, format):
    raw = pytest.importorskip("pyogrio.raw")
    path = converted(tmp_path, collection(*sample()), format)
    options = {"DOWNLOAD_SCHEMA": "NO"} if format == "gml" else {}
    meta, _, geometries, columns = raw.read(path, force_2d=True, **options)
    assert meta["crs"] == "EPSG:4326"
    wanted = [f["geometry"] and shapely.from_geojson(json.dumps(f["geometry"])) for f in sample()]
    assert shapely.from_wkb(geometries).tolist() == wanted
    found = {name: column.tolist()[0] for name, column in zip(meta["fields"], columns, strict=True)}
    assert {name: repr(found[name]) for name in FIELDS} == {n: repr(v) for n, v in FIELDS.items()}


@pytest.mark.parametrize("format", FORMATS)
def test_gdal_reads_back_heights_among_mixed_types(tmp_path, format):
    raw = pytest.importorskip("pyogrio.raw")
    content = collection(feature([1, 2, 3]), feature([[1, 2, 3], [4, 5, 6]], "LineString"))
    geometries = shapely.from_wkb(raw.read(converted(tmp_path, content, format))[2])
    assert shapely.get_coordinates(geometries, include_z=True)[:, 2].tolist() == [3, 3, 6]


@pytest.mark.parametrize("format", FORMATS)
def test_gleanery_reads_back_the_same(tmp_path, format):
    features = [*sample(), feature([1, 2, 3], **{"odd name: №1": "a\r\nb", "big": 2**40})]
    records = list(gleanery.extract("geo", converted(tmp_path, collection(*features), format)))
    assert [r["geometry"] for r in records] == [f["geometry"] for f in features]
    assert [r["attributes"] for r in records] == [f["properties"] for f in features]


@pytest.mark.parametrize("format", FORMATS)
def test_layers_and_names_are_kept(tmp_path, format):
    content = gml(lake(point()), lake(point(), "Neva").replace("a:Lake", "a:River"))
    records, _ = read(converted(tmp_path, content, format).read_bytes())
    assert [(r["layer"], r["name"]) for r in records] == [("Lake", "Ladoga"), ("River", "Neva")]


@pytest.mark.parametrize("format", FORMATS)
def test_any_class_with_a_geometry_is_written(tmp_path, format):
    ontology = tmp_path / "lakes.yaml"
    ontology.write_text(
        "classes: {Lake: {from: geodata, properties: {name: title, fee: money, spot: geometry}}}"
    )
    path = converted(tmp_path, collection(feature(name="Ladoga", fee="€5")), format, ontology)
    (record,), _ = read(path.read_bytes())
    assert (record["layer"], record["name"]) == ("Lake", "Ladoga")
    assert record["attributes"]["fee.currency"] == "EUR"
    assert record["geometry"]["coordinates"] == [51.4, 35.7]


@pytest.mark.parametrize("format", FORMATS)
def test_no_records_make_a_valid_file_and_no_geometry_an_error(tmp_path, format):
    path = tmp_path / f"out.{format}"
    write_records([], gleanery.load_ontology("geo"), output=path)
    assert len((json.loads if format == "geojson" else etree.fromstring)(path.read_bytes())) <= 2
    with pytest.raises(UsageError, match="type geometry"):
        write_records([], gleanery.load_ontology("product"), output=path)


def test_geojson_rings_are_wound_as_its_standard_asks(tmp_path):
    across = [[179, 0], [-179, 0], [-179, 1], [179, 1], [179, 0]]
    backwards = [[RING[::-1], HOLE[::-1]], [across[::-1]]]
    converted(tmp_path, collection(feature(backwards, "MultiPolygon")), "geojson")
    (written,) = json.loads((tmp_path / "out.geojson").read_text())["features"]
    assert written["geometry"]["coordinates"] == [[RING, HOLE], [across]]


def test_kml_keeps_what_its_heights_count_from(tmp_path):
    line = "<altitudeMode>absolute</altitudeMode><coordinates>5,52,900 6,52,950</coordinates>"
    view = "<LookAt><altitudeMode>relativeToGround</altitudeMode></LookAt>"
    converted(
        tmp_path, f"<kml><Placemark>{view}<LineString>{line}</LineString></Placemark></kml>", "kml"
    )
    written = etree.parse(tmp_path / "out.kml")
    assert written.findtext(".//{*}LineString/{*}altitudeMode") == "absolute"
