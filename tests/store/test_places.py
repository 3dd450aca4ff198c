import random

import numpy as np
import pytest
import shapely
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pyproj import Geod

from gleanery.store.store import Store
from tests.store.storing import page, save, thing

GEOD = Geod(ellps="WGS84")
CENTRES = [(180, 0), (-180, 65), (0, 90), (120, -90), (51.4, 35.7)]


def feature(name, kind, coordinates, **values):
    return thing(
        "Feature", name=name, geometry={"type": kind, "coordinates": coordinates}, **values
    )


def square(x, y, half):
    return [[x + a * half, y + b * half] for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))]


def scattered():
    """Features around longitude 180 and the poles, each with its shape in unbroken longitudes."""
    chance = random.Random(1)
    for number in range(150):
        x, y = CENTRES[number % len(CENTRES)]
        spread = 80 if abs(y) == 90 else 1
        x += chance.uniform(-spread, spread) * (2 if spread > 1 else 1)
        path = [
            (
                x + chance.uniform(-spread, spread),
                np.clip(y + chance.uniform(-1, 1), -90, 90).item(),
            )
            for _ in range(3)
        ]
        wrapped = [[(a + 180) % 360 - 180, b] for a, b in path]
        kind, written, shape = [
            ("Point", wrapped[0], shapely.Point(path[0])),
            ("LineString", wrapped, shapely.LineString(path)),
            ("Polygon", [[*wrapped, wrapped[0]]], shapely.Polygon(path)),
        ][number % 3]
        yield feature(str(number), kind, written, note=["odd", "even"][number % 2]), shape


def brute_force(latitude, longitude, shape):
    if shape.area and any(
        shapely.intersects_xy(shape, longitude + t, latitude) for t in (0, 360, -360)
    ):
        return 0
    corners = shapely.get_coordinates(shape)
    least = GEOD.inv(longitude, latitude, *corners[0])[2]
    for start, end in zip(corners, corners[1:], strict=False):  # noqa: RUF007
        for _ in range(7):
            points = np.linspace(start, end, 21).clip([-999, -90], [999, 90])
            metres = GEOD.inv([longitude] * 21, [latitude] * 21, *points.T.tolist())[2]
            best = int(np.argmin(metres))
            start, end = points[max(best - 1, 0)], points[min(best + 1, 20)]
        least = min(least, metres[best])
    return least


def crowded():
    """So many points that a search cuts its circle into areas, and that no word is rare."""
    chance = random.Random(2)
    for number in range(4500):
        x, y = CENTRES[number % len(CENTRES)]
        x += chance.uniform(-1, 1) * (180 if abs(y) == 90 else 1)
        y = y - np.sign(y) * chance.random() if abs(y) == 90 else y + chance.uniform(-1, 1)
        point = [(x + 180) % 360 - 180, float(y)]
        note = ["odd", "even"][number % 2]
        yield feature(f"p{number}", "Point", point, note=note), shapely.Point(point)


def test_a_search_by_radius_equals_brute_force(db):
    features = [*scattered(), *crowded()]
    save(db, page("g.example/a", *(record for record, _ in features)))

    @settings(max_examples=15, suppress_health_check=list(HealthCheck))
    @given(
        st.integers(0, len(CENTRES) - 1),
        st.floats(-1, 1),
        st.floats(-1, 1),
        st.sampled_from([0, 1000, 30_000, 200_000]),
        st.sampled_from([None, "odd"]),
    )
    def check(area, across, up, radius, word):
        x, y = CENTRES[area]
        longitude = (x + across * (180 if abs(y) == 90 else 1) + 180) % 360 - 180
        latitude = max(-90, min(90, y + up))
        distances = {
            record["name"]: brute_force(latitude, longitude, shape)
            for record, shape in features[area :: len(CENTRES)]
            if word in (None, record["note"])
        }
        found = store.search(word, near=(latitude, longitude), radius=radius, limit=999)
        expected = {
            name: metres for name, metres in distances.items() if round(metres, 2) <= radius
        }
        assert {r["name"]: r["@distance"] for r in found} == pytest.approx(expected, abs=0.5)
        assert [r["@distance"] for r in found] == sorted(r["@distance"] for r in found)

    with Store(db) as store:
        check()


@pytest.mark.parametrize("near_ones", [0, 2])
def test_a_common_word_is_found_in_a_dense_circle_that_nearly_lacks_it(db, near_ones):
    crowd = [
        feature(f"hut {n}", "Point", [(n % 50 - 25) / 320, (n // 50 - 25) / 320])
        for n in range(2500)
    ]
    lakes = [
        feature(f"lake {n}", "Point", [0.01 if n < near_ones else 50, n / 60]) for n in range(2100)
    ]
    save(db, page("g.example/a.kml", *crowd, *lakes))
    with Store(db) as store:
        found = store.search("lake", near=(0, 0), radius=9000)
    assert [record["name"] for record in found] == ["lake 0", "lake 1"][:near_ones]


def test_polygons_holes_poles_and_longitude_180(db):
    save(
        db,
        page(
            "g.example/a",
            feature("county", "Polygon", [square(10.5, 50, 1)]),
            feature("park", "Polygon", [square(10, 50, 0.1)]),
            feature("ring road", "Polygon", [square(10, 50, 0.5), square(10, 50, 0.2)]),
            feature("reef", "Polygon", [[[179, 0], [-179, 0], [-179, 1], [179, 1], [179, 0]]]),
            feature("cap", "Polygon", [[[0, 80], [120, 80], [-120, 80], [0, 80]]]),
            feature("band", "Polygon", [[[-180, -90], [180, -90], [180, -80], [-180, -80]]]),
            feature("nowhere", "Polygon", []),
        ),
    )
    with Store(db) as store:

        def names(*near, **options):
            return [record["name"] for record in store.search(near=near, **options)]

        assert names(50, 10) == ["park", "county"]
        assert names(50, 10, radius=20_000) == ["park", "county", "ring road"]
        assert names(0.5, 180) == names(0.5, -179.5) == names(0.5, 179.5) == ["reef"]
        assert names(0.5, 0) == []
        assert names(85, -30) == names(90, 0) == ["cap"]
        assert names(-85, 77) == ["band"]
        assert len(names(0, 0, radius=float("inf"))) == 6


def test_documents_are_ranked_by_occurrences_or_by_their_nearest_record(db):
    def lake(name, x):
        return feature(name, "Point", [x, 35.7])

    save(
        db,
        page("g.example/near", lake("Lake", 51.4), lake("Hill", 52)),
        page("g.example/rich", lake("Lake lake", 51.401), lake("Twin lakes", 51.5)),
        page("g.example/date-line", lake("East", 179), lake("West", -179)),
    )
    with Store(db) as store:
        rich, near = store.search("lake", by="document")
        assert rich.to_dict() == {
            "@source": "https://g.example/rich",
            "@score": 3,
            "@distance": None,
            "matches": 2,
            "extent": [51.401, 35.7, 51.5, 35.7],
        }
        near, rich = store.search("lake", near="35.7,51.4", by="document")
        assert (near["@distance"], rich["@distance"]) == pytest.approx((0, 90.5), abs=0.1)
        assert store.search("west", by="document")[0]["extent"] == [179, 35.7, -179, 35.7]
        assert len(store.search(near="تهران", radius=5000)) == 2
        assert len(store.search(utm="39N 536200 3950700")) == 2
