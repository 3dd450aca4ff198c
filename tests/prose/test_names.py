# ruff: noqa: E501 (a sentence reads best on one line)
import pytest

from gleanery.errors import UsageError
from tests.prose.reading import read, rows

PEOPLE = [
    ("Jane Roe resigned. Roe, 54, declined to comment, and Ms. Roe left.", ["Jane Roe"]),
    ("J. Roe wrote first. Later Jane Roe and Richard Roe spoke.", ["Jane Roe", "Richard Roe"]),
    ("Norda Chief Executive Tarik Ozbey met Dr. Quill.", ["Tarik Ozbey", "Quill"]),
    ("They praised Ludwig van Beethoven and Ban Ki-moon.", ["Ludwig van Beethoven", "Ban Ki-moon"]),
    ("Требуют отставки Юрия Лужкова.", ["Юрий Лужков"]),
    ("Ю. Лужков молчал. Юрию Лужкову писали, но с Лужковым не спорили.", ["Юрий Лужков"]),
    ("Он говорил с Анной Ковальской и Бараком Обамой.", ["Анна Ковальская", "Барак Обама"]),
    ("Премию дали Петру Ильичу Звягельскому.", ["Петр Ильич Звягельский"]),
    ("Александра Иванова сказала это.", ["Александра Иванова"]),
    ("Это слова директора Александра Иванова.", ["Александр Иванов"]),
    ("Иван Петров и Анна Петрова пришли.", ["Иван Петров", "Анна Петрова"]),
    ("Выступила Марин Ле Пен.", ["Марин Ле Пен"]),
    ("Стихи А.С. Пушкина читали все.", ["А. С. Пушкин"]),
    ("دکتر علی‌رضا کریم‌زاده امروز آمد. کریم‌زاده گفت که می‌ماند.", ["علی‌رضا کریم‌زاده"]),
    (
        "Вчера Жак Морель (Jacques Morel) и премьер Реджеп Тайип Эрдоган уехали.",
        ["Жак Морель", "Реджеп Тайип Эрдоган"],
    ),
    ("علی کریمی، ینس برگستروم و مریم احمدی آمدند.", ["علی کریمی", "ینس برگستروم", "مریم احمدی"]),
    ("امید به زندگی بالا رفت.", []),
]
ORGANIZATIONS = [
    ("The World Cycling Union (WCU) met. The WCU then voted.", ["World Cycling Union"]),
    ("She left the Bank of England for Norda, Inc. last year.", ["Bank of England", "Norda"]),
    ("The U.N. and the United Nations are one.", ["United Nations"]),
    ("Об этом сообщили в Министерстве внутренних дел. МВД молчит.", ["Министерство внутренних дел"]),
    ("Решение Верховного суда обжаловали в «Новой газете».", ["Верховный суд", "Новая газета"]),
    ("Вышел фильм «Долгая дорога».", []),
    ("Он работал в Институте океанологии РАН.", ["Институт океанологии РАН", "РАН"]),
    ("بانک مرکزی نرخ سود را تغییر نداد.", ["بانک مرکزی"]),
    ("به گزارش خبرنورد، هوا سرد است.", ["خبرنورد"]),
    ("دانشگاه تهران و وزارت نفت قرارداد بستند.", ["دانشگاه تهران", "وزارت نفت"]),
]  # fmt: skip
PLACES = [
    ("She moved from the U.S. to Lake Varn, and back to the United States.", ["United States", "Lake Varn"]),
    ("He lives in the village of Ostrelle, near Lyon.", ["Ostrelle", "Lyon"]),
    ("Из Нижнего Новгорода он уехал в Тверскую область.", ["Нижний Новгород", "Тверская область"]),
    ("В России, как и везде в РФ, зима.", ["Россия"]),
    ("او از شهر اصفهان به استان گیلان رفت و به اصفهان برگشت.", ["اصفهان", "گیلان"]),
    ("Angela Merkel ist gestern nach Hamburg gefahren, und die Stadt war voll.", ["Hamburg"]),
]  # fmt: skip


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        *(("Person", *row) for row in PEOPLE),
        *(("Organization", *row) for row in ORGANIZATIONS),
        *(("Location", *row) for row in PLACES),
    ],
)
def test_each_name_is_given_once_in_its_dictionary_form(kind, text, expected):
    assert rows(read("facts", text), kind) == expected


def test_paragraphs_of_one_text_may_be_in_different_languages():
    text = "Jane Roe spoke for the whole of the day.\n\nСлушали Юрия Лужкова.\n\nعلی کریمی آمد."
    assert rows(read("facts", text), "Person") == ["Jane Roe", "Юрий Лужков", "علی کریمی"]


def test_natasha_finds_a_name_that_no_list_or_ending_tells(monkeypatch):
    pytest.importorskip("natasha")
    text = "Шайбу забросил Гецлаф, а Хитли ему ассистировал."
    assert "Гецлаф" not in rows(read("facts", text), "Person")
    monkeypatch.setenv("GLEANERY_TAGGER", "natasha")
    assert "Гецлаф" in rows(read("facts", text), "Person")


def test_an_unknown_tagger_is_refused(monkeypatch):
    monkeypatch.setenv("GLEANERY_TAGGER", "best")
    with pytest.raises(UsageError, match="'builtin' or 'natasha'"):
        read("facts", "Юрий Лужков пришёл.")


@pytest.mark.parametrize(
    ("text", "kind", "names"),
    [
        ("بانک مرکزی قیمت تازه سکه را اعلام کرد.", "Organization", ["بانک مرکزی"]),
        ("کمیته بین المللی صلیب سرخ هشدار داد.", "Organization", ["کمیته بین المللی صلیب سرخ"]),
        ("ستاد مبارزه با قاچاق کالا تشکیل شد.", "Organization", ["ستاد مبارزه با قاچاق کالا"]),
        ("هلال احمر استان یزد چادر فرستاد.", "Organization", ["هلال احمر استان یزد"]),
        ("وزیر راه و شهرسازی سخنرانی کرد.", "Organization", ["وزارت راه و شهرسازی"]),
        ("به گزارش صبح‌نامه، باران بارید.", "Organization", ["صبح‌نامه"]),
        ("شهید بهرام کاویانی در اینجا زندگی کرد.", "Person", ["بهرام کاویانی"]),
        ("او با روح الله نیک پور دیدار کرد.", "Person", ["روح الله نیک پور"]),
        ("او از موسوی و کاظم زاده تشکر کرد.", "Person", ["موسوی", "کاظم زاده"]),
        ("زادروز امام هادی (ع) گرامی داشته شد.", "Person", ["امام هادی"]),
        ("باران در جنوب لبنان بارید.", "Location", ["لبنان"]),
    ],
)
def test_a_persian_name_stops_at_its_end(text, kind, names):
    assert rows(read("facts", text), kind) == names
