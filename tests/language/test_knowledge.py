import pytest

from gleanery.language.folding import phrase
from gleanery.language.labels import equivalents, kind_of
from gleanery.language.lexicons.gazetteer import find_places, opens_a_name
from gleanery.language.lexicons.names import gender_of
from gleanery.language.lexicons.word_classes import word_class
from gleanery.language.tables import DATA, table
from gleanery.language.units import find_unit, unit_problem


@pytest.mark.parametrize("name", sorted(path.stem for path in DATA.glob("*.txt")))
def test_every_table_loads(name):
    assert table(name)


@pytest.mark.parametrize(
    ("label", "same"),
    [
        ("price", "цена"), ("Price", "قیمت"), ("talk_time", "время разговора"),
        ("datePosted", "опубликовано"), ("authors", "نویسنده"), ("color", "farbe"),
        ("вес", "weight"),
    ],
)  # fmt: skip
def test_a_label_is_known_across_languages(label, same):
    assert same in equivalents(label)


def test_a_label_comes_first_and_brings_no_mere_relatives():
    assert equivalents("Flux_Capacity") == ("flux capacity",)
    assert equivalents("cost")[0] == "cost"
    assert "старая цена" not in equivalents("price")


def test_every_label_is_found_in_the_form_in_which_pages_are_read():
    for name, labels in table("labels").items():
        assert set(equivalents(name)) == {name, *map(phrase, labels)}


@pytest.mark.parametrize(
    ("label", "kind"),
    [
        ("call_sign", "code"), ("attendance", "many"), ("homeTeam", "name"), ("Judges", "person"),
        ("categories", "category"), ("date_of_last_inspection", "date"), ("max_depth", "measure"),
        ("number_of_rooms", "few"), ("number_of_trees", "many"), ("case_number", "code"),
        ("население", "many"), ("نویسنده", "person"), ("дата осмотра", "date"),
        ("flux", None), ("", None),
    ],
)  # fmt: skip
def test_a_name_tells_the_kind_of_value(label, kind):
    assert kind_of(label) == kind


def test_a_name_has_one_kind():
    names = [name for row in table("kinds").values() for name in row]
    assert sorted(names) == sorted(set(map(phrase, names)))


def test_every_label_has_russian_and_persian():
    for name in table("labels").keys() - {"isbn"}:
        letters = "".join(equivalents(name))
        assert any("а" <= letter <= "я" for letter in letters), name
        assert any("ا" <= letter <= "ی" for letter in letters), name


@pytest.mark.parametrize("name", ["Isfahan", "ИСФАХАН", "اصفهان"])
def test_a_city_is_found_in_three_languages(name):
    city = find_places(name)[0]
    assert (city.name, city.kind, city.country) == ("Isfahan", "city", "IR")
    assert (city.latitude, city.longitude) == pytest.approx((32.65, 51.67), abs=0.05)


def test_namesakes_come_largest_first():
    assert [place.country for place in find_places("Paris")[:2]] == ["FR", "US"]
    assert find_places("Nowhere At All") == []
    assert opens_a_name("Нижний")
    assert not opens_a_name("Нижн")


@pytest.mark.parametrize(
    ("name", "spelling", "member"),
    [
        ("Country Name", "США", "United States"), ("country", "ایران", "Iran"),
        ("city", "москва", "Moscow"), ("Company Name", "سامسونگ", "Samsung"),
        ("month", "января", "January"), ("month", "فروردین", "Farvardin"),
    ],
)  # fmt: skip
def test_a_word_class_gives_the_english_name(name, spelling, member):
    assert word_class(name)[spelling] == member


def test_a_pronoun_is_no_country():
    assert "us" not in word_class("country")
    assert word_class("planet") is None


def test_given_names_have_a_gender():
    assert list(map(gender_of, ["JANE", "Пётр", "مريم", "Cart"])) == [
        "female",
        "male",
        "female",
        None,
    ]


def test_a_unit_is_found_by_dimension_or_refused_with_a_way_out():
    assert find_unit("m").dimension == "length"
    assert find_unit("m", "time").symbol == "min"
    assert find_unit("W").dimension == "power"
    assert unit_problem("км") is None
    assert unit_problem("kilogrm") == "unknown unit 'kilogrm'; did you mean 'kg'?"
    assert "use one of: ms, s, min, h" in unit_problem("kg", "time")
