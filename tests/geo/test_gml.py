from math import dist

import pytest
from pytest import approx
from shapely.geometry import shape

from gleanery.errors import UsageError
from gleanery.geo.shapes import box_of
from tests.geo.reading import NAMESPACES, URN, gml, lake, only, point, read

SQUARE = [[0, 0], [2, 0], [2, 2], [0, 2], [0, 0]]


def ring(numbers):
    return f"<gml:LinearRing><gml:posList>{numbers}</gml:posList></gml:LinearRing>"


def polygon(numbers, marks=""):
    return f"<gml:Polygon {marks}><gml:exterior>{ring(numbers)}</gml:exterior></gml:Polygon>"


def envelope(system, marks=""):
    return f'<gml:boundedBy><gml:Envelope srsName="{system}" {marks}/></gml:boundedBy>'


def geometry_of(markup):
    record = only(gml(lake(markup), head=envelope("EPSG:4326")))
    assert "@warnings" not in record
    return record["geometry"]


@pytest.mark.parametrize(
    ("system", "position", "expected"),
    [
        ("EPSG:4326", "51.4 35.7", (51.4, 35.7)),
        ("http://www.opengis.net/gml/srs/epsg.xml#4326", "51.4 35.7", (51.4, 35.7)),
        (URN, "35.7 51.4", (51.4, 35.7)),
        ("urn:x-ogc:def:crs:EPSG:6.11.2:4326", "35.7 51.4", (51.4, 35.7)),
        ("urn:EPSG:geographicCRS:4326", "35.7 51.4", (51.4, 35.7)),
        ("http://www.opengis.net/def/crs/EPSG/0/4258", "52 5", (5, 52)),
        ("http://www.opengis.net/def/crs/OGC/1.3/CRS84", "51.4 35.7", (51.4, 35.7)),
        ("urn:ogc:def:crs:OGC:1.3:CRS84", "51.4 35.7", (51.4, 35.7)),
        ("CRS:84", "51.4 35.7", (51.4, 35.7)),
        ("EPSG:32639", "500000 0", (51, 0)),
        ("EPSG:900913", "111319.49 0", (1, 0)),
        ("EPSG:102067", "-743000 -1043000", (14.419, 50.087)),
        ("osgb:BNG", "530000 180000", (-0.128, 51.504)),
        ("urn:adv:crs:ETRS89_UTM32*DE_DHHN92_NH", "500000 5761038.2", (9, 52)),
        # The register puts northing first in this one.
        ("urn:ogc:def:crs:EPSG::3035", "3210000 4321000", (10, 52)),
        ("EPSG:3035", "4321000 3210000", (10, 52)),
    ],
)
def test_the_form_of_the_systems_name_gives_the_axis_order(system, position, expected):
    assert geometry_of(point(position, system))["coordinates"] == approx(expected, abs=2e-3)


def test_a_system_is_inherited_from_the_nearest_that_names_one():
    bare = point("10 20", None)
    multi = f'<gml:MultiPoint srsName="{URN}"><gml:pointMember>{bare}</gml:pointMember>'
    multi += "</gml:MultiPoint>"
    features = lake(bare), lake(bare, extra=envelope(URN)), lake(multi), lake(bare)
    records, _ = read(gml(*features, head=envelope("EPSG:4326")))
    found = [record["geometry"]["coordinates"] for record in records]
    assert found == [[10, 20], [20, 10], [[20, 10]], [10, 20]]


def test_a_dimension_is_inherited():
    line = "<gml:LineString><gml:posList>1 2 3 4 5 6</gml:posList></gml:LineString>"
    record = only(gml(lake(line), head=envelope("EPSG:4326", 'srsDimension="3"')))
    assert record["geometry"]["coordinates"] == [[1, 2, 3], [4, 5, 6]]


def test_a_geometry_without_a_system_takes_the_files_only_one_even_from_further_on():
    (first, _), _ = read(gml(lake(point("10 20", None)), lake(point(system=URN))))
    assert first["geometry"]["coordinates"] == [20, 10]
    assert URN in first["@warnings"]["geometry"]


@pytest.mark.parametrize(
    ("own", "others"),
    [(None, []), (None, [URN, "EPSG:3857"]), ("EPSG:1", []), ("Amersfoort", [URN])],
)
def test_a_system_is_never_guessed_and_can_be_given(own, others):
    content = gml(lake(point("500000 0", own)), *(lake(point(system=name)) for name in others))
    record = read(content)[0][0]
    assert record["geometry"] is None
    assert "--crs" in record["@warnings"]["geometry"]
    assert read(content, crs="EPSG:32639")[0][0]["geometry"]["coordinates"] == approx([51, 0])


def test_an_unknown_crs_option_is_refused():
    with pytest.raises(UsageError, match="EPSG:1"):
        read(gml(), crs="EPSG:1")


@pytest.mark.parametrize(
    ("markup", "type", "coordinates"),
    [
        (
            "<gml:Point><gml:coord><gml:X>1</gml:X><gml:Y>2</gml:Y></gml:coord></gml:Point>",
            "Point",
            [1, 2],
        ),
        (
            '<gml:LineString><gml:coordinates decimal="," cs=" " ts=";">1,5 2;3 4'
            "</gml:coordinates></gml:LineString>",
            "LineString",
            [[1.5, 2], [3, 4]],
        ),
        (
            "<gml:Polygon><gml:outerBoundaryIs><gml:LinearRing><gml:coordinates>0,0 2, 0\n2,2 0,2"
            "</gml:coordinates></gml:LinearRing></gml:outerBoundaryIs></gml:Polygon>",
            "Polygon",
            [SQUARE],
        ),
        (
            "<gml:Surface><gml:patches><gml:PolygonPatch><gml:exterior><gml:Ring><gml:curveMember>"
            "<gml:Curve><gml:segments><gml:LineStringSegment><gml:posList>0 0 2 0 2 2</gml:posList>"
            "</gml:LineStringSegment></gml:segments></gml:Curve></gml:curveMember><gml:curveMember>"
            '<gml:OrientableCurve orientation="-"><gml:baseCurve><gml:LineString><gml:posList>'
            "0 0 0 2 2 2</gml:posList></gml:LineString></gml:baseCurve></gml:OrientableCurve>"
            "</gml:curveMember></gml:Ring></gml:exterior></gml:PolygonPatch></gml:patches></gml:Surface>",
            "Polygon",
            [SQUARE],
        ),
        (
            "<gml:MultiSurface><gml:surfaceMembers>"
            f"{polygon('0 0 2 0 2 2 0 2 0 0')}</gml:surfaceMembers></gml:MultiSurface>",
            "MultiPolygon",
            [[SQUARE]],
        ),
        (polygon("0 0 7 2 0 7 2 2 7 0 2 7 0 0 7"), "Polygon", [[[*p, 7] for p in SQUARE]]),
    ],
)
def test_geometries(markup, type, coordinates):
    assert geometry_of(markup) == {"type": type, "coordinates": coordinates}


@pytest.mark.parametrize(
    ("segment", "length"),
    [
        ("<gml:Arc><gml:posList>1 0 0 1 -1 0</gml:posList></gml:Arc>", 3.14),
        ("<gml:Arc><gml:posList>1 0 0 -1 0 1</gml:posList></gml:Arc>", 4.71),
        ("<gml:Circle><gml:posList>1 0 0 1 -1 0</gml:posList></gml:Circle>", 6.28),
        (
            '<gml:ArcByCenterPoint><gml:pos>0 0</gml:pos><gml:radius uom="km">111</gml:radius>'
            "<gml:startAngle>0</gml:startAngle><gml:endAngle>90</gml:endAngle></gml:ArcByCenterPoint>",
            1.57,
        ),
    ],
)
def test_arcs_become_lines_along_them(segment, length):
    line = geometry_of(f"<gml:Curve><gml:segments>{segment}</gml:segments></gml:Curve>")
    assert all(dist(p, (0, 0)) == approx(1, abs=0.01) for p in line["coordinates"])
    assert shape(line).length == approx(length, abs=0.01)


def test_a_solid_is_its_footprint():
    faces = {
        "floor": "0 0 0 2 0 0 2 2 0 0 2 0 0 0 0",
        "wall": "0 0 0 2 0 0 2 0 5 0 0 5 0 0 0",
        "roof": "0 0 5 3 0 5 3 2 6 0 2 6 0 0 5",
    }
    links = "".join(f'<gml:surfaceMember xlink:href="#{id}"/>' for id in faces)
    solid = f"<gml:Solid><gml:exterior><gml:Shell>{links}</gml:Shell></gml:exterior></gml:Solid>"
    held = "".join(f"<a:face>{polygon(f, f'gml:id={id!r}')}</a:face>" for id, f in faces.items())
    record = only(gml(lake(solid, extra=held), head=envelope("EPSG:4326")))
    assert (record["geometry"]["type"], shape(record["geometry"]).area) == ("Polygon", 6)


def test_a_geometry_is_found_by_a_link_backwards_or_forwards():
    linked = '<a:Buoy gml:id="{0}"><a:at xlink:href="#p"/><a:in xlink:href="#l1"/></a:Buoy>'
    records, _ = read(gml(linked.format("a"), lake(point(id="p")), linked.format("b")))
    assert [record["geometry"]["coordinates"] for record in records] == [[51.4, 35.7]] * 3
    assert records[0]["attributes"] == {"in": "#l1"}


def test_links_in_a_circle_end():
    loop = '<gml:CompositeCurve gml:id="c"><gml:curveMember xlink:href="#c"/></gml:CompositeCurve>'
    assert "more than 100 times" in only(gml(lake(loop)))["@warnings"]["geometry"]


def test_nested_attributes_are_flattened():
    extra = (
        '<a:depth uom="m">230</a:depth><a:fish>pike</a:fish><a:fish>perch</a:fish><a:owner/>'
        "<a:address><a:Address><a:town>Sortavala</a:town></a:Address></a:address>"
        '<a:stringAttribute name="ice"><a:value>winter</a:value></a:stringAttribute>'
    )
    record = only(gml(lake(point(), extra=extra)))
    assert (record["name"], record["layer"], record["id"]) == ("Ladoga", "Lake", "l1")
    assert record["attributes"] == {
        "name": "Ladoga",
        "depth": "230",
        "depth.uom": "m",
        "fish": ["pike", "perch"],
        "owner": None,
        "address.town": "Sortavala",
        "ice": "winter",
    }


NO_ID = f"<a:Lake><a:name>Ladoga</a:name><a:at>{point()}</a:at></a:Lake>"


@pytest.mark.parametrize(
    ("content", "count"),
    [
        (f"<a:X {NAMESPACES}><gml:featureMembers>{NO_ID * 2}</gml:featureMembers></a:X>", 2),
        (f"<a:X {NAMESPACES}><a:data><a:lakes>{NO_ID * 2}</a:lakes></a:data></a:X>", 2),
        (f'<a:X gml:id="x" {NAMESPACES}>{lake(point()) * 2}</a:X>', 2),
        (
            gml(
                f"<wfs:FeatureCollection><wfs:member>{NO_ID}</wfs:member></wfs:FeatureCollection>",
                NO_ID,
            ),
            2,
        ),
        (lake(point()).replace("<a:Lake", f"<a:Lake {NAMESPACES}"), 1),
        (gml(f"<a:Layer>{f'<gml:featureMember>{NO_ID}</gml:featureMember>' * 2}</a:Layer>"), 2),
        (NO_ID.replace("<a:Lake", f"<a:Lake {NAMESPACES}"), 1),
    ],
)
def test_features_are_found_however_they_are_held(content, count):
    records, faults = read(content)
    found = [(r["layer"], r["name"], r["geometry"]["coordinates"]) for r in records]
    assert (found, faults) == ([("Lake", "Ladoga", [51.4, 35.7])] * count, "")


def test_a_saved_reply_with_fewer_features_than_matched_is_partial():
    root = 'wfs:FeatureCollection numberMatched="40" numberReturned="1"'
    records, faults = read(gml(lake(point()), root=root))
    assert len(records) == 1
    assert "partial: it holds 1 of the service's 40" in faults


def test_a_layer_may_be_called_a_dataset():
    assert only(gml(lake(point()).replace("Lake", "lakes_dataset")))["layer"] == "lakes_dataset"


def test_decimal_commas_in_a_position():
    assert geometry_of(point("51,4 35,7"))["coordinates"] == [51.4, 35.7]


@pytest.mark.parametrize(("west", "east"), [(-170, 170), (170, -170), (-180, 180)])
def test_a_box_runs_from_its_west_to_its_east(west, east):
    corners = (
        f"<gml:lowerCorner>{west} 0</gml:lowerCorner><gml:upperCorner>{east} 9</gml:upperCorner>"
    )
    box = box_of(geometry_of(f"<gml:Envelope>{corners}</gml:Envelope>"))
    assert box.as_geojson() == [west, 0, east, 9]


def test_a_compound_system_has_heights():
    system = "urn:ogc:def:crs,crs:EPSG::4326,crs:EPSG::5773"
    positions = "<gml:posList>1 2 3 4 5 6</gml:posList>"
    line = f'<gml:LineString srsName="{system}">{positions}</gml:LineString>'
    assert geometry_of(line)["coordinates"] == [[2, 1, 3], [5, 4, 6]]


@pytest.mark.parametrize(
    ("unit", "degrees"), [("urn:ogc:def:uom:EPSG::9036", 0.009), ("mi", 0.0145), ("rod", None)]
)
def test_the_unit_of_a_radius_is_read_and_never_guessed(unit, degrees):
    inner = f'<gml:pos>0 0</gml:pos><gml:radius uom="{unit}">1</gml:radius>'
    circle = f'<gml:CircleByCenterPoint srsName="EPSG:4326">{inner}</gml:CircleByCenterPoint>'
    box = box_of(only(gml(lake(circle)))["geometry"])
    assert (box and round(box.east, 4)) == degrees


@pytest.mark.parametrize(
    ("system", "position", "is_astray"),
    [
        ("EPSG:25832", "400000 5500000", False),
        ("EPSG:25832", "5500000 400000", True),
        ("EPSG:25832", "9.1 48.7", True),
        ("EPSG:4258", "52 5", True),
        ("EPSG:25833", "1100000 7900000", False),
        ("EPSG:4167", "-176.5 -44", False),
    ],
)
def test_a_position_far_from_its_system_has_a_warning(system, position, is_astray):
    record = only(gml(lake(point(position, system))))
    assert record["geometry"]
    assert ("far outside" in str(record.get("@warnings"))) == is_astray


def test_a_text_with_markup_is_kept_whole():
    record = only(gml(lake(point(), extra="<a:note>big <b>blue</b> lake</a:note>")))
    assert record["attributes"]["note"] == "big blue lake"


def test_mapserver_features_are_read_with_or_without_a_geometry():
    box = "<gml:Box><gml:coordinates>31,60 32,61</gml:coordinates></gml:Box>"
    records, faults = read(
        '<msGMLOutput xmlns:gml="http://www.opengis.net/gml"><lakes_layer><gml:name>Lakes</gml:name>'
        f"<lakes_feature><gml:boundedBy>{box}</gml:boundedBy><name>Ladoga</name></lakes_feature>"
        f"<lakes_feature><at>{point()}</at><name>Onega</name></lakes_feature>"
        "</lakes_layer></msGMLOutput>"
    )
    assert [(r["name"], bool(r["geometry"])) for r in records] == [
        ("Ladoga", False),
        ("Onega", True),
    ]
    assert not faults
