"""Whole runs: `phone` on made-up shops in three languages, and the tablets in every form."""

import json
from pathlib import Path

import pytest

import gleanery
from gleanery.ontology.save import save_ontology
from gleanery.records import properties_of

EXAMPLES = Path(__file__).parents[1] / "examples"
SHOPS = {
    "en": (
        "<table>{}</table>",
        "<tr><th>{}<td>{}",
        "Brand=Nokia|2G bands=GSM 900 / 1800|OS=Android 1{n}|Dimensions=14{n} x 70 x 8.5 mm"
        "|Weight=15{n} g|Display type=IPS LCD|Screen size=6.{n} inches|Alert types=Vibration; MP3"
        "|Battery=Li-Ion 4{n}00 mAh|Talk time=Up to 1{n} h|Stand-by=Up to 30{n} h",
    ),
    "ru": (
        "<dl>{}</dl>",
        "<dt>{}<dd>{}",
        "Производитель=Нокиа|Стандарт связи=GSM 900, GSM 1800|Операционная система=Android 1{n}"
        "|Габариты=14{n}х70х8,5 мм|Вес=15{n} г|Тип экрана=IPS|Диагональ=6,{n} дюйма"
        "|Тип мелодий=вибрация и MP3|Аккумулятор=4{n}00 мАч|Время разговора=1{n} ч"
        "|Время ожидания=30{n} ч",
    ),
    "fa": (
        "<ul>{}</ul>",
        "<li><b>{}:</b> <span>{}</span>",
        "برند=نوکیا|شبکه=GSM ۹۰۰ و ۱۸۰۰|سیستم عامل=اندروید ۱{n}|ابعاد=۱۴{n} × ۷۰ × ۸٫۵ میلی‌متر"
        "|وزن=۱۵{n} گرم|نوع صفحه نمایش=IPS|اندازه صفحه نمایش=۶٫{n} اینچ|نوع زنگ=ویبره، MP3"
        "|ظرفیت باتری=۴{n}۰۰ میلی‌آمپر ساعت|زمان مکالمه=۱{n} ساعت|زمان انتظار=۳۰{n} ساعت",
    ),
}
NAMES = {1: "Aster", 2: "Birch Pro", 3: "Cedar Mini"}


def page(language, title, body):
    return (
        f'<!doctype html><html lang="{language}"><meta charset="utf-8"><title>{title}</title>'
        f'<nav><a href="/">Home</a> <a href="/about">About</a></nav><h1>{title}</h1>{body}'
    )


def phones_of_shop(tmp_path, language):
    frame, row, specifications = SHOPS[language]
    for n, name in NAMES.items():
        filled = specifications.format(n="۰۱۲۳"[n] if language == "fa" else n)
        rows = "".join(row.format(*entry.split("=")) for entry in filled.split("|"))
        html = page(language, name, frame.format(rows))
        (tmp_path / f"{n}.html").write_text(html, encoding="utf-8")
    about = page(language, "About us", "<p>Since 2004. Parcels of up to 500 g ship free.</p>")
    (tmp_path / "about.html").write_text(about, encoding="utf-8")
    return [properties_of(record) for record in gleanery.extract("phone", tmp_path)]


def test_a_page_of_another_kind_is_no_phone(tmp_path):
    assert [phone["name"] for phone in phones_of_shop(tmp_path, "en")] == list(NAMES.values())


@pytest.mark.parametrize("language", SHOPS)
def test_each_language_gives_the_same_phones(tmp_path, language):
    assert phones_of_shop(tmp_path, language)[: len(NAMES)] == [
        {
            "brand": "Nokia",
            "name": name,
            "network": ["GSM 900", "GSM 1800"],
            "os": f"Android 1{n}",
            "size": {"length": 140 + n, "width": 70, "thickness": 8.5},
            "weight": 150 + n,
            "display_type": "IPS",
            "display_size": float(f"6.{n}"),
            "ringtone": ["Vibration", "MP3"],
            "battery": 4000 + 100 * n,
            "talk_time": 10 + n,
            "standby_time": 300 + n,
        }
        for n, name in NAMES.items()
    ]


@pytest.mark.parametrize("suffix", [None, ".yaml", ".ttl", ".owl"])
def test_the_tablets_come_out_the_same_in_every_form(tmp_path, suffix):
    path = EXAMPLES / "tablets.ontology.xml"
    if suffix:
        save_ontology(gleanery.load_ontology(path), path := tmp_path / f"tablets{suffix}")
    lines = (EXAMPLES / "tablets.expected.jsonl").read_text(encoding="utf-8").splitlines()
    records = gleanery.extract(path, str(EXAMPLES / "tablet-*.html"))
    assert list(map(properties_of, records)) == [properties_of(json.loads(line)) for line in lines]
