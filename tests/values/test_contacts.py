import pytest

from tests.values.recognising import best, readings, score


@pytest.mark.parametrize(
    "number",
    [
        "(512) 555-0100", "512.555.0100 ext. 12", "+1 512 555 0100", "1-800-EXAMPLE",
        "020 7946 0958", "+49 (0)30 123456-78", "01 99 00 12 34", "8 (495) 123-45-67",
        "+7 916 123 45 67", "۰۹۱۲ ۱۲۳ ۴۵۶۷", "۰۲۱-۱۲۳۴۵۶۷۸",
    ],
)  # fmt: skip
def test_a_phone_is_kept_as_written(number):
    found = best("phone", f"Austin, TX 78701 {number}, daily")
    assert found.value == number
    assert found.score >= 0.8


@pytest.mark.parametrize(
    "text",
    [
        "78701-1234", "978-0-14-303943-3", "9780143039433", "2020-01-05 10:02", "1 200 000",
        "1998-2004", "192.168.10.20", "900/1800/1900", "$1234567",
    ],
)  # fmt: skip
def test_other_digits_are_no_phone(text):
    assert readings("phone", text) == []


def test_a_phone_beats_a_fax():
    assert best("phone", "Fax: 512-555-0199 Tel: 512-555-0100").value == "512-555-0100"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("12 Elm St, Austin, TX 78701 (512) 555-0100", "12 Elm St, Austin, TX 78701"),
        ("12 Elm St\n Austin, TX 78701-1234\nPhone: 555-0100", "12 Elm St, Austin, TX 78701-1234"),
        ("Address: 12 Telephone Road (Map)", "12 Telephone Road"),
        ("г. Тверь, ул. Мира, д. 5 Тел: 8 (495) 123-45-67", "г. Тверь, ул. Мира, д. 5"),
        ("آدرس: تهران، خیابان آزادی، پلاک ۱۲ تلفن: ۰۲۱-۱۲۳۴۵۶۷۸", "تهران، خیابان آزادی، پلاک ۱۲"),
        ("Lindenstraße 5, 10115 Berlin", None), ("12 rue des Lilas, 75001 Paris", None),
        ("Via Verdi, 12 - Torino", None), ("P.O. Box 12, Austin, TX 78701", None),
    ],
)  # fmt: skip
def test_an_address_is_joined_and_stops_before_a_phone(text, value):
    found = best("address", text)
    assert found.value == (value or text)
    assert found.score >= 0.6


@pytest.mark.parametrize(
    "text", ["5 Stars", "500 GB Hard Drive", "Place the dish in the oven for 20 minutes"]
)
def test_other_text_is_hardly_an_address(text):
    assert score("address", text) < 0.2


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        ("url", "/p/1?a=2", "https://shop.example/p/1?a=2"),
        ("url", "8.html", "https://shop.example/bikes/8.html"),
        ("url", "//cdn.example/x", "https://cdn.example/x"),
        ("url", "www.college.edu", "http://www.college.edu"),
        ("url", "See it (https://a.example/b).", "https://a.example/b"),
        ("image", "a.jpg 480w, b.jpg 960w", "https://shop.example/bikes/b.jpg"),
        ("image", "background: url('/a.png')", "https://shop.example/a.png"),
        ("image", "/img/red bike.jpg", "https://shop.example/img/red%20bike.jpg"),
        ("email", "mailto:ann@shop.example?subject=Hi", "ann@shop.example"),
        ("email", "Write to ann [at] shop [dot] example.", "ann@shop.example"),
    ],
)
def test_a_link_is_read(kind, text, value):
    assert best(kind, text).value == value


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("url", "javascript:void(0)"), ("url", "#"), ("url", "Visit us"), ("url", "//[x"),
        ("image", "/img/blank.gif"), ("image", "data:image/gif;base64,R0lG"),
        ("email", "logo@2x.png"), ("email", "@ann"),
    ],
)  # fmt: skip
def test_what_leads_nowhere_is_no_link(kind, text):
    assert readings(kind, text) == []
