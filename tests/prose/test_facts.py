# ruff: noqa: E501 (a sentence reads best on one line)
"""The relations of the built-in `facts`."""

import pytest

from tests.prose.reading import read, rows

FACTS = {
    "Occupation": [
        ("Norda chief executive Jane Roe resigned.", ["Jane Roe|Norda|chief executive|former"]),
        ("Jane Roe, the president of Norda Inc., resigned.", ["Jane Roe|Norda|president|former"]),
        ("French President Paul Girard spoke.", ["Paul Girard|France|president"]),
        ("Jane Roe will become director of Norda Inc.", ["Jane Roe|Norda|director|planned"]),
        ("Ждут отставки мэра Москвы Юрия Лужкова.", ["Юрий Лужков|Москва|мэр"]),
        ("По словам генерального директора «Велоры» Анны Ковальской, всё готово.", ["Анна Ковальская|Велора|генеральный директор"]),
        ("Пришли Иван Петров, глава Минфина Олег Сидоров и другие.", ["Олег Сидоров|Минфин|глава"]),
        ("Иван Петров назначен директором «Газпрома».", ["Иван Петров|Газпром|директор"]),
        ("علی کریمی، مدیرعامل شرکت نوردا گفت که می‌ماند.", ["علی کریمی|نوردا|مدیرعامل"]),
        ("حسن رضایی رئیس‌جمهور ایران به سفر رفت.", ["حسن رضایی|ایران|رئیس‌جمهور"]),
        ("Maria Keller, chief executive of the Swiss drugmaker Novagen, left.", ["Maria Keller|Novagen|chief executive"]),
        ("Jane Roe, 54, is a professor of economics at Leeds University.", ["Jane Roe|Leeds University|professor of economics"]),
        ("Jane Roe, head of research at Norda and a former director of Velora, left.", ["Jane Roe|Norda|head of research", "Jane Roe|Velora|director|former"]),
        ("A spokeswoman for Boeing, Jane Roe, confirmed it.", ["Jane Roe|Boeing|spokeswoman"]),
        ("Jane Roe, who heads the Office for Trade, declined to comment.", ["Jane Roe|Office for Trade"]),
        ("Police questioned the director of Norda, Jane Roe said.", []),
        ("The president of Norda Inc. met director Jane Roe.", []),
        ("Министр промышленности и торговли России Денис Мальцев уехал.", ["Денис Мальцев|Россия|министр промышленности и торговли"]),
        ("Посол Франции в России Пьер Дюбуа прибыл.", ["Пьер Дюбуа|Франция|посол"]),
        ("Анна Белова — директор крупного московского издательства «Парус».", ["Анна Белова|Парус|директор"]),
        ("Вице-президент и финансовый директор компании «Вектор» Павел Громов ушёл.", ["Павел Громов|Вектор|финансовый директор", "Павел Громов|Вектор|вице-президент"]),
        ("Профессор Высшей школы экономики, член Общественной палаты Николай Зуев ушёл.", ["Николай Зуев|Общественная палата|член", "Николай Зуев|Высшая школа экономики|профессор"]),
        ("По словам руководителя отдела продаж банка «Заря» Петра Климова, всё готово.", ["Петр Климов|Заря|руководитель отдела продаж"]),
        ("Исполняющий обязанности губернатора Курской области Олег Седов уехал.", ["Олег Седов|Курская область|исполняющий обязанности губернатора"]),
        ("Ранее компанию «Вектор» возглавлял Сергей Лапин.", ["Сергей Лапин|Вектор|former"]),
        ("Кандидат в президенты Франции Анри Морель выступил.", []),
        ("Сын президента Казахстана Ержан Алиев купил клуб.", []),
        ("В интервью газете «Труд» академик Иван Петров назвал это ошибкой.", []),
        ("استاندار خراسان رضوی، علی کریمی، به سفر رفت.", ["علی کریمی|خراسان رضوی|استاندار"]),
        ("«ینس برگستروم» دبیرکل پیشین ناتو سخنرانی کرد.", ["ینس برگستروم|ناتو|دبیرکل|former"]),
    ],
    "Ownership": [
        ("Компания «Север», принадлежащая Олегу Ветрову, выросла.", ["Олег Ветров|Север"]),
        ("Norda, the parent company of Velora, made a loss.", ["Norda|Velora"]),
        ("Velora is owned by Norda Inc.", ["Norda|Velora"]),
        ("Норда владеет заводом «Ромашка».", ["Норда|Ромашка"]),
        ("«Ромашка» принадлежит Ивану Петрову.", ["Иван Петров|Ромашка"]),
        ("شرکت ولورا متعلق به گوگل است.", ["گوگل|ولورا"]),
    ],
    "Deal": [
        ("Norda Inc. signed a contract with Velora Ltd.", ["Norda Velora"]),
        ("«Норда» и «Ромашка» заключили сделку.", ["Норда Ромашка"]),
        ("گوگل شرکت ولورا را خرید.", ["گوگل ولورا|گوگل|ولورا"]),
    ],
    "Meeting": [
        ("Jane Roe met Paul Girard.", ["Jane Roe Paul Girard"]),
        ("Jane Roe and Paul Girard held talks in Oslo.", ["Jane Roe Paul Girard"]),
        ("Jane Roe met Paul Girard and Anna Berg in Oslo.", ["Jane Roe Paul Girard Anna Berg"]),
        ("Иван Петров встретится с Анной Ковальской.", ["Иван Петров Анна Ковальская|planned"]),
        ("علی کریمی با مریم احمدی دیدار کرد.", ["علی کریمی مریم احمدی"]),
        ("علی کریمی با مریم احمدی دیدار نکرد.", ["علی کریمی مریم احمدی|denied"]),
    ],
    "BasedIn": [
        ("Norda, a Berlin-based maker of batteries, grew.", ["Norda|Berlin"]),
        ("Norda is a bicycle maker. It is headquartered in Oslo.", ["Norda|Oslo"]),
        ("Oslo-based Norda Inc. grew.", ["Norda|Oslo"]),
        ("Штаб-квартира «Ромашки» находится в Казани.", ["Ромашка|Казань"]),
        ("دفتر مرکزی شرکت نوردا در تهران است.", ["نوردا|تهران"]),
    ],
    "Founded": [
        ("Основанная Иваном Петровым компания «Норда» выросла.", ["Норда|Иван Петров"]),
        ("شرکت نوردا توسط علی کریمی و مریم احمدی تأسیس شد.", ["نوردا|علی کریمی", "نوردا|مریم احمدی"]),
        ("Norda was founded in 1990 by Jane Roe and Paul Girard.", ["Norda|Jane Roe", "Norda|Paul Girard"]),
        ("Norda, a rival of Velora, was founded by Jane Roe.", ["Norda|Jane Roe"]),
        ("Компания «Норда» была основана Иваном Петровым.", ["Норда|Иван Петров"]),
        ("علی کریمی شرکت نوردا را در سال ۱۳۸۰ تأسیس کرد.", ["نوردا|علی کریمی"]),
    ],
    "BornIn": [
        ("Born in Vienna, Austria, Jane Roe began as a poet.", ["Jane Roe|Vienna"]),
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
