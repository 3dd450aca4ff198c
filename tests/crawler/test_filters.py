"""Filters that combine without end are left, and what is real behind like addresses is not."""

import random
import re

import pytest

from tests.crawler.sites import bike, cards, page, prices, run

FACETS = {
    "colour": ["red", "blue", "green", "black"],
    "size": ["xs", "s", "m", "xl"],
    "sort": ["cheap", "dear", "new"],
    "frame": ["steel", "carbon"],
    "use": ["road", "city", "gravel"],
}


def anchors(targets):
    return "".join(f'<a href="{target}">see</a> ' for target in targets)


def bare_links(numbers):
    return anchors(f"/bike/{n}" for n in numbers)


def in_query(path, name, value):
    return f"{path}{'&' if '?' in path else '?'}{name}={value}"


def in_sorted_query(path, name, value):
    folder, *chosen = re.split("[?&]", path)
    return f"{folder}?{'&'.join(sorted({*chosen, f'{name}={value}'}))}"


def in_path(path, _, value):
    return f"{path.rstrip('/')}/{value}"


def in_path_by_name(path, name, value):
    return f"{path}{name}/{value}/"


def filtered(spell, show, more=lambda _: ""):
    def reply(request):
        path = request.path
        filters = (spell(path, name, value) for name in FACETS for value in FACETS[name])
        shown = show(random.Random(path).sample(range(20), 10))
        return page(f"<aside>{anchors(filters)}</aside>{shown}{more(path)}")

    return reply


@pytest.mark.parametrize(
    ("start", "spell", "show"),
    [
        ("/shop", in_query, cards),
        ("/shop", in_sorted_query, cards),
        ("/shop", in_query, bare_links),
        ("/shop/", in_path, cards),
        ("/shop/", in_path, bare_links),
        ("/", in_path, cards),
        ("/en/shop/", in_path_by_name, cards),
    ],
)
def test_filters_in_any_combination_are_dropped_as_one(serve, caplog, start, spell, show):
    site = serve({"*": filtered(spell, show), **{f"/bike/{n}": bike(n) for n in range(20)}})
    if start != "/":
        site.pages["/"] = page()
    progress = run(site, start, depth=9, max_pages=600)
    assert progress.finished
    assert len(site.asked) < 220
    assert "**: dropped" in caplog.text
    assert len(prices()) == 20


def test_a_resumed_round_and_the_next_go_no_further(serve):
    site = serve({"/": page(), "*": filtered(in_path, cards)})
    assert not run(site, "/shop/", depth=9, max_pages=60).finished
    assert run(site, "/shop/", depth=9, max_pages=200).finished
    site.forget()
    assert run(site, "/shop/", depth=9, max_pages=250).finished


def test_a_long_list_among_filters_is_read_to_its_end(serve):
    """`/shop/sale/page/2` looks like `/shop/page/2` with a filter put in."""

    def more(path):
        return anchors(["/shop/page/2", "/shop/sale"]) if path == "/shop/" else ""

    site = serve({"/": page(), "*": filtered(in_path, cards, more)})
    site.pages["/shop/page/2"] = page(cards(range(10)))
    paths = ["/shop/sale", *(f"/shop/sale/page/{n}" for n in range(2, 32))]
    for n, path in enumerate(paths):
        numbers = range(20 + 5 * n, 25 + 5 * n)
        site.pages[path] = page(cards(numbers) + anchors(paths[n + 1 : n + 2]))
    assert run(site, "/shop/", max_pages=600).finished
    assert len(prices()) == 20 + 5 * len(paths)


def test_combinations_that_show_new_things_are_all_read(serve, caplog):
    makers, kinds = [f"maker-{c}" for c in "abcdefghijkl"], [f"kind-{c}" for c in "abcdefghijkl"]
    pairs = [f"/shop/{maker}/{kind}" for maker in makers for kind in kinds]
    site = serve({"*": page(anchors(pairs))})
    site.pages["/"] = page(anchors(f"/shop/{name}" for name in makers + kinds))
    site.pages |= {path: page(cards(range(4 * n, 4 * n + 4))) for n, path in enumerate(pairs)}
    run(site)
    assert len(prices()) == 4 * len(pairs)
    assert "dropped" not in caplog.text
