import io
import os
import pickle
import sys
import threading
import zipfile
from pathlib import Path

import pytest

from gleanery.documents import Document, Unreadable, count_inputs, read_inputs
from gleanery.errors import InputError, UsageError


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(b"<p>page")


def sources(*inputs):
    return [found.source for found in read_inputs(inputs)]


def test_a_folder_is_read_in_sorted_order_without_hidden_files_and_assets():
    wanted = ["p/a.html", "p/b/1.html", "p/c.html", "p/html_files/2.html"]
    save(*wanted, "p/.DS_Store", "p/.git/x.html", "p/a_files/frame.html", "p/c.files/x.css")
    assert sources("p/") == wanted
    assert count_inputs(["p"]) == 4


def test_links_are_followed_but_not_in_circles():
    save("top/p/a.html", "top/other.html", "elsewhere/b.html")
    Path("top/p/loop").symlink_to(".")
    Path("top/p/up").symlink_to("..")
    Path("top/p/more").symlink_to("../../elsewhere")
    Path("top/p/zero").symlink_to("zero")
    os.mkfifo("top/p/pipe")
    *documents, broken = read_inputs(["top/p"])
    assert [document.source for document in documents] == ["top/p/a.html", "top/p/more/b.html"]
    assert broken == Unreadable("top/p/zero", "is a link to nothing")


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("p/*.html", ["p/a.html", "p/x[1].html"]),
        ("p/**/b.*", ["p/q/b.html"]),
        ("p/**", ["p/a.html", "p/q/b.html", "p/x[1].html"]),
        ("p/x[1].html", ["p/x[1].html"]),
    ],
)
def test_globs(pattern, expected):
    save("p/a.html", "p/q/b.html", "p/x[1].html")
    assert sources(pattern) == expected


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("gone.html", "no such file"),
        ("", "no such file"),
        ("a\0b", "no such file"),
        ("x" * 5000, "too long"),
        ("*.htm", "no file matches"),
        ("void", "holds no files"),
        ("https://shop.example/", "is a URL"),
    ],
)
def test_a_bad_input_is_named_and_the_rest_is_read(name, reason):
    save("a.html")
    Path("void").mkdir()
    bad, good = read_inputs([name, "a.html"])
    assert reason in bad.reason
    assert good.content == b"<p>page"


def test_a_file_name_that_is_not_utf8_still_gives_printable_text():
    save(os.fsdecode(b"p/\xff.html"))
    [document] = read_inputs(["p"])
    assert (document.source, document.content) == ("p/\\xff.html", b"<p>page")


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("<p>Да".encode("koi8-r"))))
    [document] = read_inputs(["-"], encoding="koi8-r")
    assert (document.source, document.tree.text()) == ("-", "Да")
    assert count_inputs(["-"]) is None


def test_a_named_pipe_is_read_once():
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_bytes, args=[b"<p>piped"], daemon=True).start()
    [document] = read_inputs(["pipe"])
    assert document.tree.text() == "piped"


def test_urls_go_through_the_given_fetch_and_ready_documents_pass():
    def fetch(url):
        if url.endswith("gone"):
            raise InputError("answered 404")
        return Document(url, b"<p>x", address=url)

    ready = Document("mine", b"<p>y")
    inputs = ["https://a.example/1", "https://a.example/gone", ready]
    page, gone, same = read_inputs(inputs, fetch=fetch)
    assert page.site == "a.example"
    assert gone == Unreadable("https://a.example/gone", "answered 404")
    assert same is ready


@pytest.mark.parametrize("name", ["klingon", "base64"])
def test_an_unknown_encoding_is_refused_before_reading(name):
    with pytest.raises(UsageError, match=f"unknown encoding '{name}'"):
        read_inputs([], encoding=name)


def test_a_file_travels_to_a_worker_as_its_path():
    Path("a.html").write_bytes(b"<p>" + b"word " * 10_000)
    [document] = read_inputs(["a.html"])
    assert document.tree.css_first("p")
    sent = pickle.dumps(document)
    assert len(sent) < 300
    assert pickle.loads(sent).markup == document.markup


def test_the_source_of_a_member_can_be_given_as_an_input():
    with zipfile.ZipFile("p.zip", "w") as archive:
        for name in ("shop/7.html", "shop/8.html", "shops/1.html"):
            archive.writestr(name, "<p>page")
    assert sources("p.zip/shop/7.html") == ["p.zip/shop/7.html"]
    assert sources("p.zip/shop/") == ["p.zip/shop/7.html", "p.zip/shop/8.html"]
    assert list(read_inputs(["p.zip/9.html"])) == [Unreadable("p.zip/9.html", "is not in p.zip")]


@pytest.mark.parametrize("name", ["www.shop.example/bikes", "file:///pages/7.html"])
def test_what_is_nearly_an_address_gets_the_way_out(name):
    (found,) = read_inputs([name])
    assert "with https:// in front" in found.reason


@pytest.mark.parametrize("item", ["\n<!doctype html><p>page", b"<p>page", None])
def test_a_page_in_memory_is_no_input(item):
    with pytest.raises(UsageError, match="Extractor"):
        sources(item)
