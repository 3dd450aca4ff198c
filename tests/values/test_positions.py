import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.errors import UsageError
from gleanery.values.places.positions import find_place, read_coordinates, read_utm


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("35.7,51.4", (35.7, 51.4)),
        (" (-33.9, +18.4) ", (-33.9, 18.4)),
        ("35.7 51.4", (35.7, 51.4)),
        ("35 51", (35, 51)),
        ("35,51", (35, 51)),
        ("35,7 51,4", (35.7, 51.4)),
        ("35,7; 51,4", (35.7, 51.4)),
        ("−35.7,−51.4", (-35.7, -51.4)),
        ("۳۵٫۷، ۵۱٫۴", (35.7, 51.4)),
        ("35°42′N 51°24′E", (35.7, 51.4)),
        ("35°42'36\"S, 51°24'36\"W", (-35.71, -51.41)),
        ("35°42'36\" 51°24'36\"", (35.71, 51.41)),
        ("35 42 36 N 51 24 36 E", (35.71, 51.41)),
        ("N35 42.6 E051 24.6", (35.71, 51.41)),
        ("51.4°E 35.7°N", (35.7, 51.4)),
        ("-0°30', 0:30:00", (-0.5, 0.5)),
        ("55°45′ с. ш. 37°36′ в. д.", (55.75, 37.6)),
    ],
)
def test_coordinates_are_read_as_people_write_them(text, expected):
    assert read_coordinates(text) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("read", "text", "advice"),
    [
        (read_coordinates, "139.7,35.6", r"did you mean 35.6,139.7\?"),
        (read_coordinates, "200,200", "-90 to 90"),
        (read_coordinates, "35N 51N", "one of E and W"),
        (read_coordinates, "35°72'N 51°E", "below 60"),
        (read_utm, "39S 535000 3950000", '"39 south" or "39 north"'),
        (read_utm, "61N 535000 3950000", "1 to 60"),
        (read_utm, "39N 3950000 535000", "easting comes first"),
        (read_utm, "39 535000 3950000", "hemisphere"),
        (find_place, "Nowhereville", "latitude and longitude"),
    ],
)
def test_a_wrong_position_is_refused_with_the_way_out(read, text, advice):
    with pytest.raises(UsageError, match=advice):
        read(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("39N 500000 0", (0, 51)),
        ("39 north 535000 3950000", (35.69, 51.39)),
        ("34 south 260000mE 6240000mN", (-33.95, 18.40)),
        ("34H 260000 6240000", (-33.95, 18.40)),
    ],
)
def test_utm_is_converted(text, expected):
    assert read_utm(text) == pytest.approx(expected, abs=0.01)


def test_a_place_is_found_in_three_languages_and_within_a_country():
    assert find_place("Tehran") == find_place("Тегеран") == find_place("تهران")
    assert (find_place("Paris").country, find_place("Paris, US").country) == ("FR", "US")


@given(st.text("0123456789 .,;:°'\"-NSEW", max_size=24))
def test_any_text_is_a_position_in_range_or_is_refused(text):
    try:
        latitude, longitude = read_coordinates(text) or (0, 0)
    except UsageError:
        return
    assert abs(latitude) <= 90
    assert abs(longitude) <= 180
