# ruff: noqa: E501 (a sentence reads best on one line)
"""The relations of the built-in `facts`."""

import pytest

from tests.prose.reading import read, rows

FACTS = {
    "Occupation": [
        ("Norda chief executive Jane Roe resigned.", ["Jane Roe|Norda|chief executive"]),
        ("Jane Roe, the president of Norda Inc., resigned.", ["Jane Roe|Norda|president"]),
        ("French President Paul Girard spoke.", ["Paul Girard|France|president"]),
        ("Jane Roe will become director of Norda Inc.", ["Jane Roe|Norda|director|planned"]),
        ("Ждут отставки мэра Москвы Юрия Лужкова.", ["Юрий Лужков|Москва|мэр"]),
        ("По словам генерального директора «Велоры» Анны Ковальской, всё готово.", ["Анна Ковальская|Велора|генеральный директор"]),
        ("Пришли Иван Петров, глава Минфина Олег Сидоров и другие.", ["Олег Сидоров|Минфин|глава"]),
        ("Иван Петров назначен директором «Газпрома».", ["Иван Петров|Газпром|директор"]),
        ("علی کریمی، مدیرعامل شرکت نوردا گفت که می‌ماند.", ["علی کریمی|نوردا|مدیرعامل"]),
        ("حسن رضایی رئیس‌جمهور ایران به سفر رفت.", ["حسن رضایی|ایران|رئیس‌جمهور"]),
    ],
    "Ownership": [
        ("Velora is owned by Norda Inc.", ["Norda|Velora"]),
        ("Норда владеет заводом «Ромашка».", ["Норда|Ромашка"]),
        ("«Ромашка» принадлежит Ивану Петрову.", ["Иван Петров|Ромашка"]),
        ("شرکت ولورا متعلق به گوگل است.", ["گوگل|ولورا"]),
    ],
    "Deal": [
        ("Norda Inc. signed a contract with Velora Ltd.", ["Norda Velora"]),
        ("«Норда» и «Ромашка» заключили сделку.", ["Норда Ромашка"]),
        ("گوگل شرکت ولورا را خرید.", ["گوگل ولورا"]),
    ],
    "Meeting": [
        ("Jane Roe met Paul Girard and Anna Berg in Oslo.", ["Jane Roe Paul Girard Anna Berg"]),
        ("Иван Петров встретится с Анной Ковальской.", ["Иван Петров Анна Ковальская|planned"]),
        ("علی کریمی با مریم احمدی دیدار کرد.", ["علی کریمی مریم احمدی"]),
        ("علی کریمی با مریم احمدی دیدار نکرد.", ["علی کریمی مریم احمدی|denied"]),
    ],
    "BasedIn": [
        ("Norda is a bicycle maker. It is headquartered in Oslo.", ["Norda|Oslo"]),
        ("Oslo-based Norda Inc. grew.", ["Norda|Oslo"]),
        ("Штаб-квартира «Ромашки» находится в Казани.", ["Ромашка|Казань"]),
        ("دفتر مرکزی شرکت نوردا در تهران است.", ["نوردا|تهران"]),
    ],
    "Founded": [
        ("Norda was founded in 1990 by Jane Roe and Paul Girard.", ["Norda|Jane Roe", "Norda|Paul Girard"]),
        ("Norda, a rival of Velora, was founded by Jane Roe.", ["Norda|Jane Roe"]),
        ("Компания «Норда» была основана Иваном Петровым.", ["Норда|Иван Петров"]),
        ("علی کریمی شرکت نوردا را در سال ۱۳۸۰ تأسیس کرد.", ["نوردا|علی کریمی"]),
    ],
    "BornIn": [
        ("Jane Roe is a poet. She was born in Leeds.", ["Jane Roe|Leeds"]),
        ("Jane Roe met Anna Berg. She was born in Leeds.", []),
        ("Jane Roe met Paul Girard. He was born in Lyon.", ["Paul Girard|Lyon"]),
        ("Иван Петров — поэт. Он родился в Казани.", ["Иван Петров|Казань"]),
        ("علی کریمی شاعر است. او در شیراز به دنیا آمد.", ["علی کریمی|شیراز"]),
    ],
    "BornOn": [
        ("Jane Roe (born 3 May 1961) is a poet.", ["Jane Roe|1961-05-03"]),
        ("Jane Roe (May 3, 1901 – June 4, 1980) was a poet.", ["Jane Roe|1901-05-03"]),
        ("Иван Петров родился 3 мая 1961 года.", ["Иван Петров|1961-05-03"]),
        ("علی کریمی در ۱۵ فروردین ۱۳۵۰ به دنیا آمد.", ["علی کریمی|1971-04-04"]),
    ],
}  # fmt: skip


@pytest.mark.parametrize(
    ("kind", "text", "expected"), [(kind, *row) for kind, table in FACTS.items() for row in table]
)
def test_a_relation_is_found_in_each_language(kind, text, expected):
    assert rows(read("facts", text), kind) == expected
