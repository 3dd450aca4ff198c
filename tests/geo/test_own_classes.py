import pytest
from pytest import approx

from gleanery.ontology import Property
from gleanery.values import Context
from gleanery.values.recognisers import recognise
from tests.geo.reading import collection, feature, gml, lake, only, point, read

LAKES = """
classes:
  Lake:
    from: geodata
    properties:
      name: title
      depth: {type: quantity, unit: m}
      area: {type: quantity, unit: km2}
      population: integer
      surveyed: {type: date, labels: [survey date]}
      fish: {many: true}
      shore: geometry
"""
RIVERS = "  River: {from: geodata, properties: {name: title, course: geometry}}"


@pytest.fixture
def lakes(tmp_path):
    (tmp_path / "lakes.yaml").write_text(LAKES)
    return tmp_path / "lakes.yaml"


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ({"NAME": "Ladoga", "DEPTH": 230}, {"name": "Ladoga", "depth": 230}),
        ({"Название": "Ладога", "Глубина": "230 м"}, {"name": "Ладога", "depth": 230}),
        ({"نام": "ارومیه", "عمق": "۱۶ متر"}, {"name": "ارومیه", "depth": 16}),
        ({"max_depth": 1.125, "area_ha": 250}, {"depth": 1.125, "area": 2.5}),
        ({"depth_ft": 100}, {"depth": approx(30.48)}),
        ({"POPULATIO": 1, "SURVEY_DAT": "2020-05-01"}, {"surveyed": "2020-05-01"}),
        (
            {"fish": ["pike", "perch"], "population": 0},
            {"fish": ["pike", "perch"], "population": 0},
        ),
        ({"name": "a", "depth": None, "depth_error": 2}, {"depth": None}),
        (
            {"name": "a", "population_density": 7, "area_code": 495},
            {"population": None, "area": None},
        ),
    ],
)
def test_attributes_are_matched_by_label_and_typed(lakes, attributes, expected):
    record = only(collection(feature(**attributes)), ontology=lakes)
    assert {name: record[name] for name in expected} == expected
    assert record["shore"]["coordinates"] == [51.4, 35.7]


def test_a_unit_of_measure_is_converted_and_evidence_tells_the_place(lakes):
    record = only(gml(lake(point(), extra='<a:depth uom="km">0.230</a:depth>')), ontology=lakes)
    assert record["depth"] == 230
    assert (record.evidence["depth"][0].text, record.evidence["depth"][0].path) == (
        "0.230",
        "line 3",
    )


def test_a_feature_with_none_of_the_attributes_gives_no_record(lakes):
    assert read(collection(feature(lanes=2)), ontology=lakes) == ([], "")


def test_a_layer_goes_to_the_class_of_its_name(lakes):
    lakes.write_text(LAKES + RIVERS)
    content = gml(lake(point()), lake(point(), "Neva").replace("a:Lake", "a:rivers"))
    records, _ = read(content, ontology=lakes)
    assert [(r["@type"], r["name"]) for r in records] == [("Lake", "Ladoga"), ("River", "Neva")]


def readings(text):
    return recognise(Property("spot", "geometry"), text, Context())


@pytest.mark.parametrize(
    "text",
    [
        "35.7, 51.4",
        "GPS: 35.7000 51.4000 (approximate)",
        "35,7000; 51,4000",
        "۳۵٫۷۰۰۰، ۵۱٫۴۰۰۰",
        "35°42′00″N 51°24′00″E",
        "It lies at 51°24'E, 35°42'N, below the hills.",
        "35°42′ с. ш. 51°24′ в. д.",
        "N 35° 42.000' E 051° 24.000'",
        "Longitude: 51.4, Latitude: 35.7",
        "Широта: 35,7 Долгота: 51,4",
        "POINT (51.4 35.7)",
        "geo:35.7,51.4;u=30",
        "geo:0,0?q=35.7,51.4(Here)",
        "https://www.google.com/maps/place/X/@35.1,51.1,17z/data=!3m1!8m2!3d35.7!4d51.4",
        "https://www.google.com/maps/@35.7,51.4,15z",
        "https://www.google.com/maps/embed?pb=!1m18!1d3239.9!2d51.4!3d35.7!2m3",
        "https://maps.google.com/?q=35.7%2C+51.4&z=3",
        "https://yandex.ru/maps/?ll=50.1%2C30.1&pt=51.4,35.7,pm2rdm",
        "https://yandex.ru/map-widget/v1/?ll=51.4%2C35.7&z=12",
        "https://2gis.ru/tehran?m=51.4%2C35.7%2F16",
        "https://www.openstreetmap.org/?mlat=35.7&mlon=51.4#map=9/35.1/51.1",
        "https://www.openstreetmap.org/#map=9/35.7/51.4",
        "https://www.openstreetmap.org/export/embed.html?bbox=51.3%2C35.6%2C51.5%2C35.8",
        "https://www.bing.com/maps?cp=35.7~51.4&lvl=11",
        "https://neshan.org/maps/@35.7,51.4,15z,0p",
        "https://neshan.org/maps/places/ab#c35.7-51.4-15z-0p",
        "https://balad.ir/location?latitude=35.7&longitude=51.4",
        "https://geohack.toolforge.org/geohack.php?params=35_42_N_51_24_E_type:city",
    ],
)
def test_coordinates_and_map_links(text):
    (reading,) = readings(text)
    assert reading.value == {"type": "Point", "coordinates": approx([51.4, 35.7])}
    assert not reading.warning


@pytest.mark.parametrize(
    "text",
    [
        "3, 4",
        "1,299 2,499",
        "95.1234, 51.4000",
        "0.0000, 0.0000",
        "12.05.2020",
        "20°C, 30°C",
        "nowhere",
        "https://shop.example/?size=35.7,51.4",
    ],
)
def test_what_is_no_position(text):
    assert not readings(text)


@pytest.mark.parametrize(
    ("text", "longitude", "words"),
    [
        ("Tehran", 51.4, "centre of Tehran"),
        ("г. Казань, ул. Баумана, 5", 49.1, "centre of Kazan"),
        ("ایران، شیراز", 52.5, "centre of Shiraz"),
        ("Paris, TX", -95.6, "centre of Paris"),
        ("Smallville, Iran", 51.4, "capital of Iran"),
    ],
)
def test_a_place_name_states_its_precision(text, longitude, words):
    (reading,) = readings(text)
    assert reading.value["coordinates"][0] == approx(longitude, abs=0.1)
    assert words in reading.warning


def test_a_feature_with_fewer_values_than_are_required_is_no_record(tmp_path):
    (tmp_path / "a.yaml").write_text(LAKES.replace("{many: true}", "{many: true, required: 2}"))
    features = feature(name="Onega", fish=["pike"]), feature(name="Ladoga", fish=["pike", "eel"])
    assert only(collection(*features), ontology=tmp_path / "a.yaml")["name"] == "Ladoga"
