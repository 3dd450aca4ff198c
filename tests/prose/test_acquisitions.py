# ruff: noqa: E501 (a sentence reads best on one line)
"""One plain rule for each language, on sentences as the news has them."""

import pytest

from tests.prose.reading import read, rows

ACQUISITION = """
classes:
  Acquisition:
    properties: {buyer: organization, target: organization, price: money}
    rules:
      - "{buyer} ... (buy|acquire|purchase) ... {target} (... for {price})?"
      - "{buyer} ... (купить|покупать|приобрести) ... {target} (... за {price})?"
      - "{buyer} ... {target} را (... {price})? ... (خریدن|خریداری)"
      - "{target} ... توسط {buyer} ... خریداری"
"""

ENGLISH = [
    ("Norda bought BlueOak.", ["Norda|BlueOak"]),
    ("Acme acquired Globex for $5 million.", ["Acme|Globex|5000000 USD"]),
    ("Norda Inc. has acquired BlueOak Ltd. for €1.2bn in cash.", ["Norda|BlueOak|1200000000 EUR"]),
    ("Norda bought BlueOak in 2019, and has owned it for 5 years.", ["Norda|BlueOak"]),
    ("Chipmaker Nvidia bought London-based startup Velora on Monday.", ["Nvidia|Velora"]),
    ("Google bought the Israeli security firm Wiz.", ["Google|Wiz"]),
    ("Palo Alto Networks acquired Red Kite Systems.", ["Palo Alto Networks|Red Kite Systems"]),
    ("In May, Norda bought BlueOak.", ["Norda|BlueOak"]),
    ("BlueOak was bought by Norda.", ["Norda|BlueOak"]),
    ("BlueOak was acquired last year by its rival Norda.", ["Norda|BlueOak"]),
    ("BlueOak, acquired by Norda in 2019, makes bikes.", ["Norda|BlueOak"]),
    ("BlueOak was bought last year, Reuters said.", []),
    ("Norda, which supplies frames to Fjordline, bought BlueOak.", ["Norda|BlueOak"]),
    ("Norda, the largest maker of racing and touring bicycles in the far north, bought BlueOak.", ["Norda|BlueOak"]),
    ("Norda (NYSE: NRD) acquired BlueOak.", ["Norda|BlueOak"]),
    ("Norda bought Fjordline's BlueOak unit.", ["Norda|BlueOak"]),
    ("Norda bought a factory from Fjordline.", []),
    ("Norda bought BlueOak from Fjordline.", ["Norda|BlueOak"]),
    ("Norda bought BlueOak and Velora.", ["Norda|BlueOak", "Norda|Velora"]),
    ("Norda bought BlueOak and Velora bought Ridgeco.", ["Norda|BlueOak", "Velora|Ridgeco"]),
    ("Norda told Reuters it had bought BlueOak.", ["Norda|BlueOak"]),
    ("Norda is growing. The company bought BlueOak.", ["Norda|BlueOak"]),
    ("Norda sued Velora. It bought BlueOak.", []),
    ("Jane Roe bought a house in Paris.", []),
    ("Norda bought a firm that supplies Velora.", []),
    ("Norda not only bought BlueOak, it renamed it.", ["Norda|BlueOak"]),
    ("Norda completed its deal to buy BlueOak.", ["Norda|BlueOak"]),
    ("Norda did not comment, but bought BlueOak.", ["Norda|BlueOak"]),
    ("Norda bought BlueOak and will not cut jobs.", ["Norda|BlueOak"]),
    ("Norda bought BlueOak but denied plans to cut jobs.", ["Norda|BlueOak"]),
    ("In May Norda bought BlueOak.", ["Norda|BlueOak"]),
    ("Norda bought BlueOak for about €40m.", ["Norda|BlueOak|40000000 EUR"]),
    ("Shares of Norda rose as investors bought Apple stock.", []),
    ("Norda grew after buying BlueOak.", ["Norda|BlueOak"]),
    ("Did Norda buy BlueOak?", ["Norda|BlueOak|planned"]),
    ("Why did Norda buy BlueOak?", ["Norda|BlueOak"]),
    ("Neither Norda nor Velora bought BlueOak.", ["Velora|BlueOak|denied"]),
    ("Norda will buy BlueOak.", ["Norda|BlueOak|planned"]),
    ("Norda To Buy BlueOak In Record Deal", ["Norda|BlueOak|planned"]),
    ("Norda said on Tuesday it would acquire BlueOak.", ["Norda|BlueOak|planned"]),
    ("Norda is in talks to buy BlueOak.", ["Norda|BlueOak|planned"]),
    ("Norda has agreed to buy BlueOak.", ["Norda|BlueOak|planned"]),
    ("Norda is considering buying BlueOak.", ["Norda|BlueOak|planned"]),
    ("If Norda buys BlueOak, prices will rise.", ["Norda|BlueOak|planned"]),
    ("BlueOak will be acquired by Norda.", ["Norda|BlueOak|planned"]),
    ("Norda did not buy BlueOak.", ["Norda|BlueOak|denied"]),
    ("Norda won't buy BlueOak.", ["Norda|BlueOak|denied"]),
    ("Norda hasn’t bought BlueOak.", ["Norda|BlueOak|denied"]),
    ("Norda has no plans to buy BlueOak.", ["Norda|BlueOak|denied"]),
    ("Norda denied that it had bought BlueOak.", ["Norda|BlueOak|denied"]),
    ("A spokesman denied reports that Norda had bought BlueOak.", ["Norda|BlueOak|denied"]),
    ("It is not true that Norda bought BlueOak.", ["Norda|BlueOak|denied"]),
    ("Norda reportedly bought BlueOak, but both firms denied it.", ["Norda|BlueOak|denied"]),
]  # fmt: skip
RUSSIAN = [
    ("Microsoft купила Activision Blizzard.", ["Microsoft|Activision Blizzard"]),
    ("«Яндекс» купил сервис «Едадил» за 1,5 млрд рублей.", ["Яндекс|Едадил|1500000000 RUB"]),
    ("Компания «Норда» приобрела ООО «Ромашка».", ["Норда|Ромашка"]),
    ("«Норда» купила «Ромашку».", ["Норда|Ромашка"]),
    ("Норда купила Велору.", ["Норда|Велора"]),
    ("Сбербанк приобрёл 75% акций Рамблера.", ["Сбербанк|Рамблер"]),
    ("«Газпром» купил у «Лукойла» компанию «Ромашка».", ["Газпром|Ромашка"]),
    ("«Норда», которая поставляет рамы «Фьорду», купила «Ромашку».", ["Норда|Ромашка"]),
    ("Компания «Ромашка» была куплена «Газпромом».", ["Газпром|Ромашка"]),
    ("Компанию «Велора» купила корпорация «Ромашка».", ["Ромашка|Велора"]),
    ("«Ромашку» купил Сбербанк.", ["Сбербанк|Ромашка"]),
    ("«Норда» купит «Ромашку».", ["Норда|Ромашка|planned"]),
    ("«Норда» планирует приобрести «Ромашку».", ["Норда|Ромашка|planned"]),
    ("«Норда» может купить «Ромашку».", ["Норда|Ромашка|planned"]),
    ("«Норда» смогла купить «Ромашку».", ["Норда|Ромашка"]),
    ("«Норда» не покупала «Ромашку».", ["Норда|Ромашка|denied"]),
    ("«Норда» отказалась покупать «Ромашку».", ["Норда|Ромашка|denied"]),
    ("«Норда» опровергла сообщения о том, что купила «Ромашку».", ["Норда|Ромашка|denied"]),
]
PERSIAN = [
    ("مایکروسافت شرکت نوکیا را خرید.", ["مایکروسافت|نوکیا"]),
    ("شرکت نوردا شرکت ولورا را خریداری کرد.", ["نوردا|ولورا"]),
    ("شرکت آلفا شرکت بتا را خرید.", ["آلفا|بتا"]),
    ("دیجی‌کالا استارتاپ فیدیبو را به مبلغ ۱۲ میلیارد تومان خرید.", ["دیجی‌کالا|فیدیبو|12000000000 IRT"]),
    ("به گزارش ایسنا، شرکت آمریکایی اپل شرکت «ولورا» را خریده است.", ["اپل|ولورا"]),
    ("شركت نوردا شركت ولورا را خريد.", ["نوردا|ولورا"]),
    ("شرکت ولورا توسط گوگل خریداری شد.", ["گوگل|ولورا"]),
    ("گوگل شرکت ولورا را خواهد خرید.", ["گوگل|ولورا|planned"]),
    ("گوگل شرکت ولورا را می‌خرد.", ["گوگل|ولورا|planned"]),
    ("گوگل قصد دارد شرکت ولورا را بخرد.", ["گوگل|ولورا|planned"]),
    ("گوگل شرکت ولورا را نخرید.", ["گوگل|ولورا|denied"]),
    ("گوگل شرکت ولورا را نمی‌خرد.", ["گوگل|ولورا|denied"]),
    ("گوگل شرکت ولورا را نخواهد خرید.", ["گوگل|ولورا|denied"]),
    ("گوگل شرکت ولورا را خریداری نکرده است.", ["گوگل|ولورا|denied"]),
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), [*ENGLISH, *RUSSIAN, *PERSIAN])
def test_who_bought_whom(text, expected):
    assert rows(read(ACQUISITION, text), "Acquisition") == expected


def test_the_evidence_is_the_sentence_and_its_parse():
    (fact,) = read(ACQUISITION, "Prices rose.\n\nIt was a Monday. Norda Inc. then bought BlueOak.")
    (proof,) = fact.evidence["buyer"]
    assert (proof.text, proof.path) == ("Norda Inc.", "paragraph 2, sentence 2")
    assert proof.context == "Norda Inc. then bought BlueOak."
    assert [(part["match"], part["text"]) for part in proof.parse["parts"]] == [
        ("{buyer}", "Norda Inc."),
        ("...", "then"),
        ("buy", "bought"),
        ("{target}", "BlueOak"),
    ]


def test_the_parse_of_a_passive_names_the_roles_as_the_record_does():
    (fact,) = read(ACQUISITION, "BlueOak was bought by Norda.")
    parts = {part["match"]: part["text"] for part in fact.evidence["buyer"][0].parse["parts"]}
    assert (parts["{buyer}"], parts["{target}"]) == ("Norda", "BlueOak")


def test_a_fact_told_twice_is_one_record_with_both_sentences():
    text = "Norda Cycles Inc. bought BlueOak. Norda acquired BlueOak Ltd for $3 million."
    (fact,) = read(ACQUISITION, text)
    assert rows([fact], "Acquisition") == ["Norda Cycles|BlueOak|3000000 USD"]
    assert [proof.text for proof in fact.evidence["buyer"]] == ["Norda Cycles Inc.", "Norda"]
