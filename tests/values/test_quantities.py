import pytest

from gleanery.values import Conventions
from tests.values.recognising import best, readings, score


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [
        ("9400 g", "kg", 9.4), ("1,5 кг", "g", 1500), ("۱۸۰ گرم", "g", 180),
        ("1 lb 2 oz", "oz", 18), ("5.29 oz (150 g)", "g", 150), ("2 x 500 g", "g", 500),
        ("6 ft 7 in", "in", 79), ("6′7″", "in", 79), ("6' 7", "in", 79), ("1m85", "cm", 185),
        ("6.1″", "mm", 154.94), ("۶٫۱ اینچ", "in", 6.1), ("120x60x9 mm", "cm", 12),
        ("2-3 kg", "g", 2000), ("3 530 км", "km", 3530), ("۳۵۳۰ كيلومتر", "km", 3530),
        ("45k miles", "mi", 45_000), ("120 тыс. км", "km", 120_000), ("3.5-liter V6", "ml", 3500),
        ("Li-Ion 5000 мА·ч", "mAh", 5000), ("۵۰۰۰ میلی‌آمپر ساعت", "mAh", 5000),
        ("54,5 м²", "m2", 54.5), ("۸۵ متر", "m2", 85), ("1 acre", "sq ft", 43560),
        ("-40 °F", "°C", -40), ("1 TB", "GB", 1024), ("12 V", None, 12),
        ("Fjord 12 128 GB", "GB", 128), ("۲ کیلو و نیم", "g", 2500),
        ("от -10 до +40 °C", "°C", -10), ("-20…-5 °C", "°C", -20), ("минус 5 °C", "°C", -5),
        ("۵- درجه", "°C", -5), ("۵-۷ درجه", "°C", 5),
        ("۱ متر و ۸۵", "cm", 185), ("полтора-два часа", "min", 90), ("two-three days", "d", 2),
        ("3/16 in", "in", 0.1875), ('1 5/16"', "in", 1.3125), ("54/32/9 м²", "m2", 54),
        ("2 hours and a half mile", "h", 2), ("2 с половиной кг", "g", 2500),
    ],
)  # fmt: skip
def test_a_quantity_is_converted(text, unit, value):
    assert best("quantity", text, unit=unit).value == value


@pytest.mark.parametrize("text", ["60 km/h", "5 kg", "54 m²", "$20", "3 reviews"])
def test_another_dimension_is_not_read(text):
    assert readings("quantity", text, unit="km") == []


@pytest.mark.parametrize("text", ["5G", "1st", "2001г."])
def test_what_only_looks_like_a_weight_scores_little(text):
    assert score("quantity", text, unit="g") < 0.5


@pytest.mark.parametrize("text", ["2·5 kg", "3/7 kg", "1.2.5 kg"])
def test_the_end_of_a_longer_figure_is_never_given_silently(text):
    assert "only the end of a longer figure" in best("quantity", text, unit="kg").warning


def test_a_bare_number_takes_the_unit_of_its_label_or_warns():
    labelled = best("quantity", "9400", Conventions(unit="g"), unit="kg")
    assert (labelled.value, labelled.warning) == (9.4, None)
    assert best("quantity", "9.4", unit="kg").warning == "no unit is given; read as kg"


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("3:30 ч:мин", 210), ("4:30 (mm:ss)", 4.5), ("5:30 h on 2G, 4:00 h on 3G", 330),
        ("۶ ساعت و نیم", 390), ("یک ساعت و ربع", 75), ("two and a half hours", 150),
        ("1 hour and a half", 90), ("one hour and a half", 90), ("два с половиной часа", 150),
        ("PT1H30M", 90), ("P0DT0H45M", 45), ("P1DT1H", 1500), ("1 hr 30 mins", 90), ("1h30", 90),
        ("1 hour and 30 minutes", 90), ("1½ hours", 90), ("1h30m", 90), ("01:30:00", 90),
        ("1:30 h", 90), ("half an hour", 30), ("an hour", 60), ("20-25 min", 20),
        ("1 час 20 минут", 80), ("полтора часа", 90), ("полчаса", 30), ("۱ ساعت و ۲۰ دقیقه", 80),
        ("1 Std. 20 Min.", 80), ("1 h 20 min", 80), ("1 godz. 20 min", 80), ("1 saat 20 dk", 80),
        ("Prep: 10 min Cook: 20 min Total: 30 min", 30),
    ],
)  # fmt: skip
def test_a_duration_is_read(text, minutes):
    assert best("duration", text, name="total_time", unit="min").value == minutes


def test_a_duration_is_in_seconds_by_default_and_a_bare_clock_warns():
    found = best("duration", "3:45")
    assert found.value == 225
    assert "minutes and seconds" in found.warning


@pytest.mark.parametrize("text", ["2 hours ago", "3:14 pm", "2016-06-08 11:10:44", "1980s", "PT0M"])
def test_a_moment_is_no_duration(text):
    assert score("duration", text) <= 0.2


def test_the_first_of_two_alternatives_beats_a_conversion():
    assert best("quantity", "179 g or 180 g (6.31 oz)", unit="g").value == 179
