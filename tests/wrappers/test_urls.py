"""URL patterns."""

from fnmatch import fnmatchcase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.wrappers.model import Resources
from gleanery.wrappers.replay.urls import UrlFilter, generalise

SITE = "https://shop.example"


@given(st.text("ab*?", min_size=1, max_size=7), st.text("ab", max_size=8))
def test_wildcards_mean_what_they_do_in_a_shell(pattern, address):
    assert UrlFilter(Resources((pattern,))).matches(address) == fnmatchcase(address, pattern)


def test_an_escaped_question_mark_is_one():
    wanted = UrlFilter(Resources((r"*/item.php\?id=*",), ("*&print=1",)))
    assert wanted.matches(f"{SITE}/Item.php?id=7")
    assert not wanted.matches(f"{SITE}/item.phpxid=7")
    assert not wanted.matches(f"{SITE}/item.php?id=7&print=1")


def test_many_wildcards_do_not_backtrack():
    assert not UrlFilter(Resources(("*a" * 50 + "b",))).matches("a" * 5000)


@pytest.mark.parametrize(
    ("own", "others", "urls", "exclusions"),
    [
        ("/view.php?id=1&s=a /view.php?s=a&id=2", "/list.php", r"*/view.php\?*id=*", ""),
        ("/bikes/fjord /bikes/fell", "/about", "*/bikes/*", ""),
        ("/bikes/fjord", "", "*/bikes/*", ""),
        ("/phone-101.html /phone-102.html", "/news-1.html", "*/phone-*.html*", ""),
        ("/item101.html /item102.html", "", "*/item*.html*", ""),
        ("/news/2024/05/a /news/2024/05/b", "", "*/news/*", ""),
        ("/a/dp/1 /b/dp/2 /c/dp/3", "/help", "*/dp/*", ""),
        ("/bikes/a /bikes/b /boats/c /boats/d", "", "*/bikes/* */boats/*", ""),
        ("/bikes/a /bikes/b", "/bikes/tag/red /bikes/tag/old", "*/bikes/*", "*/tag/*"),
        ("/bikes/a /bikes/b", "/bikes/?page=2 /bikes/?page=3", "*/bikes/*", r"*\?*page=*"),
        ("/bikes/a /bikes/b", "/bikes/", "*/bikes/*", "*/bikes/"),
        ("/fjord /crest", "/about", "*", "*/about"),
    ],
)
def test_addresses_are_generalised(own, others, urls, exclusions):
    found = generalise((SITE + path for path in own.split()), (SITE + p for p in others.split()))
    assert found == Resources(tuple(urls.split()), tuple(exclusions.split()))


def test_saved_pages_are_known_by_their_names():
    wanted = UrlFilter(generalise(["/1.html", "/2.html"], ["/404.html"]))
    assert wanted.matches("/elsewhere/1404.html")
    assert not wanted.matches("/elsewhere/404.html")


addresses = st.lists(
    st.tuples(st.sampled_from([SITE, f"{SITE}/", ""]), st.text("ab1/?=&.-*\\#", max_size=9)).map(
        "".join
    ),
    min_size=1,
    max_size=5,
)


@given(addresses, addresses)
def test_patterns_always_take_in_their_own_samples(own, others):
    wanted = UrlFilter(generalise(own, others))
    assert all(map(wanted.matches, own))
