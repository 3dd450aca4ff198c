import signal
import subprocess
import sys

import httpx

from gleanery.demo.shops import BIKES, shops
from gleanery.demo.tour import tour
from tests.needs import ROOT


def test_the_tour_reads_three_shops_repairs_one_and_reports_only_real_changes(tmp_path):
    _, crawled, repaired, changed = tour(tmp_path)
    found = {(row["shop"], row["name"], row["weight"], row["gears"]) for row in crawled.rows}
    assert found == {(s.name, b.name, b.grams / 1000, b.gears) for s in shops() for b in s.bikes}
    assert {row["price"]["currency"] for row in crawled.rows} == {"GBP", "RUB", "IRT"}
    assert [row["wrapper"] for row in repaired.rows] == ["learned", "repaired"]
    assert [(row["change"], row["bike"], row["fields"]) for row in changed.rows] == [
        ("changed", BIKES[0].name, ["price"]),
        ("removed", BIKES[-1].name, []),
    ]


def test_the_example_pages_are_the_shops_own():
    saved = sorted((ROOT / "examples" / "pages").glob("*/*.html"))
    pages = {shop.name: shop.pages() for shop in shops()}
    assert saved
    assert [path.read_bytes() for path in saved] == [pages[p.parent.name][p.name] for p in saved]


def test_with_serve_the_tour_ends_in_the_web_app_with_places_for_its_map():
    call = [sys.executable, "-m", "gleanery", "demo", "--serve"]
    with subprocess.Popen(call, stdout=subprocess.PIPE, encoding="utf-8") as demo:
        try:
            url = next(line for line in demo.stdout if "Ctrl-C" in line).split()[-1]
            asked = {"q": "kestrel", "near": "Isfahan", "radius": 10_000}
            reply = httpx.get(f"{url}api/v1/search", params=asked, trust_env=False, timeout=60)
        finally:
            demo.send_signal(signal.SIGINT)
        assert demo.wait(60) == 0
    assert {bike["name"] for bike in reply.json()["results"]} == {"Kestrel Road SL", "Kestrel Tour"}
