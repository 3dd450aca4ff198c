import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.decoding import encoding_of
from gleanery.documents import Document

RUSSIAN = "Горный велосипед с лёгкой рамой, доставка по всей стране за три дня"
PERSIAN = "دوچرخه کوهستان با بدنه سبک و ارسال به سراسر کشور در سه روز"
FRENCH = "Vélo très léger à 300 €, expédié dès demain"
JAPANESE = "軽いフレームのマウンテンバイクを全国に配送します"


@pytest.mark.parametrize(
    ("text", "actual", "header", "meta"),
    [
        (RUSSIAN, "cp1251", None, "windows-1251"),
        (RUSSIAN, "cp1251", "windows-1251", None),
        (RUSSIAN, "cp1251", None, None),
        (RUSSIAN, "cp1251", None, "utf-8"),
        (RUSSIAN, "cp1251", "utf-8", "windows-1251"),
        (RUSSIAN, "cp1251", None, "no-such"),
        (RUSSIAN, "koi8-r", None, "KOI8-R"),
        (RUSSIAN, "koi8-r", None, None),
        (RUSSIAN, "koi8-r", "koi8-r", "windows-1251"),
        (RUSSIAN, "cp866", None, None),
        (RUSSIAN, "utf-8", None, "windows-1251"),
        (RUSSIAN, "utf-8", "iso-8859-1", "utf-16"),
        (RUSSIAN, "utf-8-sig", None, "koi8-r"),
        (RUSSIAN, "utf-16", "utf-8", "windows-1251"),
        (RUSSIAN, "utf-16-le", None, None),
        (RUSSIAN, "utf-16-be", None, None),
        (RUSSIAN, "utf-32", None, None),
        (PERSIAN, "cp1256", None, "windows-1256"),
        (PERSIAN, "cp1256", None, None),
        (PERSIAN, "cp1256", None, "utf-8"),
        ("£1.95", "cp1252", None, "iso-8859-1"),
        (PERSIAN, "utf-8", "windows-1256", None),
        (FRENCH, "cp1252", None, "iso-8859-1"),
        (FRENCH, "cp1252", "utf-8", None),
        (JAPANESE, "shift_jis", None, None),
        (JAPANESE, "euc_jp", None, "euc-jp"),
        (JAPANESE, "iso2022_jp", None, "iso-2022-jp"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_text_is_right(text, actual, header, meta):
    page = (f'<meta charset="{meta}">' if meta else "") + f"<title>t</title><p>{text}</p>"
    content_type = header and f"text/html; charset={header}"
    document = Document("a", page.encode(actual), content_type=content_type)
    assert document.kind == "html"
    assert document.tree.css_first("body").text() == text


def test_valid_utf8_is_not_copied():
    content = f"<p>{RUSSIAN}".encode()
    assert Document("a", content).markup is content


def test_a_stray_byte_does_not_change_the_encoding():
    content = f"<p>{RUSSIAN}".encode()
    assert Document("a", content[:-1]).markup.decode() == f"<p>{RUSSIAN[:-1]}\ufffd"
    assert encoding_of(content[:-1]) == "utf-8"


def test_a_byte_order_mark_pasted_before_legacy_text():
    content = codecs.BOM_UTF8 + f"<p>{RUSSIAN}".encode("cp1251")
    assert Document("a", content).markup.decode() == f"<p>{RUSSIAN}"


@pytest.mark.parametrize(("actual", "given"), [("cp855", "ibm855"), ("utf-8-sig", "cp1251")])
def test_the_override_beats_all_but_a_byte_order_mark(actual, given):
    content = f"<meta charset=koi8-r>{RUSSIAN}".encode(actual)
    assert Document("a", content, encoding=given).tree.text() == RUSSIAN


@given(st.sampled_from([b"", b"<meta charset=gbk>", codecs.BOM_UTF16, b"<\0"]), st.binary())
def test_any_bytes_give_utf8_with_no_mark(start, rest):
    assert not Document("a", start + rest).markup.decode().startswith("\ufeff")
