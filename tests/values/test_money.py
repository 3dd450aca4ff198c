import pytest

from gleanery.values import Conventions
from tests.values.recognising import best, readings, score


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("$19.99", 19.99, "USD"), ("19.99 USD", 19.99, "USD"), ("19.9900", 19.99, None),
        ("US $1,299", 1299, "USD"), ("$19.99 CAD", 19.99, "CAD"), ("R$ 1.299,90", 1299.9, "BRL"),
        ("1.299,50 €", 1299.5, "EUR"), ("1\u00a0299,50 zł", 1299.5, "PLN"), ("24,- €", 24, "EUR"),
        ("CHF 1’299.50", 1299.5, "CHF"), ("12 990 Ft", 12990, "HUF"), ("1.299,00 TL", 1299, "TRY"),
        ("1,5 млн руб.", 1_500_000, "RUB"), ("12 руб. 50 коп.", 12.5, "RUB"), ("990р.", 990, "RUB"),
        ("۱۲۰٬۰۰۰ تومان", 120_000, "IRT"), ("۱۲۰,۰۰۰ ريال", 120_000, "IRR"),
        ("۱۲۰/۰۰۰ تومان", 120_000, "IRT"), ("۲ میلیون و ۵۰۰ هزار تومان", 2_500_000, "IRT"),
        ("₹1,23,456", 123_456, "INR"), ("¥1,200", 1200, None), ("99¢", 0.99, "USD"),
        ("$24 99", 24.99, "USD"), ("24€99", 24.99, "EUR"), ("$24⁹⁹", 24.99, "USD"),
        ("$1.2m", 1_200_000, "USD"), ("five million dollars", 5_000_000, "USD"),
        ("Qty 2 $5", 5, "USD"), ("$5 10 reviews", 5, "USD"), ("Free", 0, None),
        ("15 т.р.", 15_000, "RUB"), ("15тр", 15_000, "RUB"), ("1,5 т. руб.", 1500, "RUB"),
        ("50-70к ₽", 50_000, "RUB"), ("2к квартира 900 ₽", 900, "RUB"),
    ],
)  # fmt: skip
def test_a_price_is_read(text, amount, currency):
    assert best("money", text).value == {"amount": amount, "currency": currency}


@pytest.mark.parametrize(
    ("text", "current"),
    [
        ("Was $30 Now $20", 20), ("$30 $20", 20), ("Price: $30 $20", 20),
        ("Save $5! $20", 20), ("$5 off $20", 20),
        ("4 payments of $5.00, or $20.00", 20), ("$2/mo or $20", 20), ("$20 + $3 shipping", 20),
        ("$20 - $40", 20), ("20-40 €", 20), ("statt 30 € nur 20 €", 20), ("$20-40k", 20_000),
        ("Старая цена: 30 ₽ Цена: 20 ₽", 20), ("تخفیف ۵ تومان قیمت ۲۰ تومان", 20),
    ],
)  # fmt: skip
def test_the_current_price_wins(text, current):
    assert best("money", text, name="price").value["amount"] == current


@pytest.mark.parametrize("text", ["Was $30 Now $20", "$20 $30", "$20 (RRP $30)"])
def test_a_regular_price_is_the_former_one(text):
    assert best("money", text, name="regular_price").value["amount"] == 30


@pytest.mark.parametrize("text", ["Save $5", "$5/month", "Delivery: $5"])
def test_a_lone_amount_that_is_not_the_price_scores_less(text):
    assert 0 < score("money", text, name="price") <= 0.5


@pytest.mark.parametrize("text", ["4.5 out of 5 stars", "20%", "720p", "12/03/2020", "Model A52"])
def test_other_numbers_are_no_price(text):
    assert readings("money", text) == []


@pytest.mark.parametrize(
    ("text", "of_site", "currency"),
    [("$5", "CAD", "CAD"), ("$5", "EUR", "USD"), ("5 kr", "NOK", "NOK"), ("5", "IRT", "IRT")],
)
def test_a_shared_sign_means_the_currency_of_the_site(text, of_site, currency):
    assert best("money", text, Conventions(currency=of_site)).value["currency"] == currency


def test_a_crown_with_no_country_is_not_guessed():
    found = best("money", "199 kr")
    assert found.value["currency"] is None
    assert "SEK or NOK" in found.warning


def test_the_span_holds_in_a_text_with_invisible_marks():
    text = "قیمت:\u200f  ۱۲۰٬۰۰۰\u200e تومان."
    found = best("money", text)
    assert text[found.start : found.end] == "۱۲۰٬۰۰۰\u200e تومان"


@pytest.mark.parametrize(
    "text",
    ["۲ میلیون و نیم تومان", "دو میلیون و نیم تومان", "۲ و نیم میلیون تومان",
     "2 с половиной млн руб.", "two and a half million dollars"],
)  # fmt: skip
def test_a_half_is_half_of_the_scale_beside_it(text):
    assert best("money", text).value["amount"] == 2_500_000


def test_a_code_says_which_dollar_a_sign_means():
    assert best("money", "12 $ CAD").value == {"amount": 12, "currency": "CAD"}


def test_a_discount_in_front_is_not_the_price():
    assert best("money", "-500 ₽ 1 599 ₽").value["amount"] == 1599


def test_thousands_left_unsaid_are_warned_of():
    assert best("money", "۲ میلیون و ۵۰۰ تومان").warning == "the last 500 may stand for 500000"


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("4 payments of £10.00 or £40.00", 40), ("945 ₽/кг 189 ₽/шт", 189),
        ("12 cuotas sin interés de $ 50 $ 600", 600), ("$12.50 in 4 installments $50", 50),
        ("500 ₽ × 4 платежа 2 000 ₽", 2000), ("月々3,000円 72,000円", 72000),
        ("Unit price $0.25 Price $3.99", 3.99), ("100 g = 0,99 € 2,49 €", 2.49),
        ("Grundpreis: 0,99 € 2,49 €", 2.49), ("Цена за 100 г: 94 ₽ Цена за шт: 189 ₽", 189),
    ],
)  # fmt: skip
def test_an_instalment_or_a_unit_price_is_not_the_price(text, amount):
    assert best("money", text, name="price").value["amount"] == amount


@pytest.mark.parametrize(
    ("text", "language", "amount", "currency"),
    [
        ("1,5 M€", "fr", 1_500_000, "EUR"), ("45-55 k€", "fr", 45_000, "EUR"),
        ("2 Mds €", "fr", 2_000_000_000, "EUR"), ("2,5 MSEK", "sv", 2_500_000, "SEK"),
        ("1,5 millones de euros", "es", 1_500_000, "EUR"), ("3억 5,000만원", "ko", 350e6, "KRW"),
        ("4,5 mil. Kč", "cs", 4_500_000, "CZK"), ("R$ 450 mil", "pt", 450_000, "BRL"),
        ("KD 3.750", "en", 3.75, "KWD"), ("45,900 DT", "fr", 45.9, "TND"),
        ("5 m €12", "en", 12, "EUR"),
    ],
)  # fmt: skip
def test_a_scale_and_a_currency_are_read_together(text, language, amount, currency):
    found = best("money", text, Conventions(language))
    assert (found.value, found.warning) == ({"amount": amount, "currency": currency}, None)


@pytest.mark.parametrize(
    "text",
    [
        "De R$ 30 por R$ 24", "Van € 30 voor € 24", "£20 (£24 inc VAT)", "20円（税込24円）",
        "£24 (£29 inc delivery)", "£24 £29 inc VAT", "Unit price £48/kg £24", "48 € le kg 24 €",
        "Ušetříte 6 Kč 24 Kč", "Aylık 8 TL 24 TL",
    ],
)  # fmt: skip
def test_the_price_is_what_a_shopper_pays(text):
    assert best("money", text, name="price").value["amount"] == 24
