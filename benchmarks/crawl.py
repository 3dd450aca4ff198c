"""Pages per CPU-second of a whole crawl, beside a Scrapy spider with hand-written selectors.

    python benchmarks/crawl.py                        3,000 pages, both crawlers
    python benchmarks/crawl.py --pages 30000 --alone  gleanery only

A generated shop is served on loopback by this process, whose time is not counted. Each crawler
is a process of its own, measured from start to exit, and stores the same four fields in SQLite.
gleanery also learns its wrapper, archives each page, and keeps evidence and its frontier.
"""

import argparse
import os
import random
import sqlite3
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

PER_LIST = 24
KINDS = 12
WORDS = """frame fork saddle gravel road touring light stiff smooth wide tyre brake ride hill city
steel carbon rack mudguard comfort long day fast quiet chain gear winter summer trail""".split()

ONTOLOGY = """
classes:
  Bike:
    key: [sku]
    properties:
      name: title
      sku: {type: text, required: true}
      price: {type: money, required: true}
      weight: {type: quantity, unit: kg}
"""

SPIDER = """
import sqlite3, sys
import scrapy
from scrapy.crawler import CrawlerProcess

database = sqlite3.connect("scrapy.db")
database.execute("PRAGMA journal_mode = WAL")
database.execute("CREATE TABLE bikes (sku PRIMARY KEY, name, price, weight)")

class Saving:
    def process_item(self, item):
        database.execute("REPLACE INTO bikes VALUES (:sku, :name, :price, :weight)", item)
        return item

class Bikes(scrapy.Spider):
    name = "bikes"
    start_urls = [sys.argv[1]]

    def parse(self, response):
        yield from response.follow_all(css="nav.kinds a, a.next")
        yield from response.follow_all(css="main .card a", callback=self.bike)

    def bike(self, response):
        cell = "//th[.='{}']/following-sibling::td/text()".format
        yield {
            "name": response.css("h1::text").get(),
            "sku": response.xpath(cell("SKU")).get(),
            "price": float(response.css("p.price::text").re_first(r"[\\d.]+")),
            "weight": float(response.xpath(cell("Weight")).re_first(r"[\\d.]+")),
        }

process = CrawlerProcess({
    "ITEM_PIPELINES": {Saving: 1}, "ROBOTSTXT_OBEY": True, "DOWNLOAD_DELAY": 0,
    "LOG_LEVEL": "WARNING", "TELNETCONSOLE_ENABLED": False,
})
process.crawl(Bikes)
process.start()
database.commit()
"""


def bike(number):
    """Its SKU, name, price and weight."""
    name = f"{WORDS[number % len(WORDS)].title()} Rider {number}"
    return f"VB-{number:06}", name, 400.0 + number * 7 % 2600, (70 + number % 90) / 10


def prose(chance, count):
    return " ".join(chance.choices(WORDS, k=count)).capitalize() + "."


def frame(title, main):
    """About 25 kB, with 60 links, a style sheet and a script in it."""
    chance = random.Random(0)
    kinds = "".join(f'<li><a href="/kind/{n}">{WORDS[n]} bikes</a></li>' for n in range(KINDS))
    notes = "".join(
        f'<li class="item"><a href="/help/{n}"><span>{prose(chance, 3)}</span></a></li>'
        for n in range(40)
    )
    style = "".join(f".c{n}{{margin:{n}px;color:#{n:03x}}}" for n in range(300))
    script = "".join(f"window.v{n}={chance.random()};" for n in range(300))
    return (
        f'<!doctype html><html lang="en"><head><title>{title} | Velo</title><style>{style}</style>'
        f'</head><body><header><a href="/">Velo</a><nav class="kinds"><ul>{kinds}</ul></nav>'
        f"</header><main>{main}</main><footer><ul>{notes}</ul></footer><script>{script}</script>"
    )


FRAME = frame("\0", "\0").split("\0")


def page(path, count):
    chance, parts = random.Random(path), path.replace("?page=", "/").split("/")[1:]
    title, main = "Welcome", f"<p>{prose(chance, 80)}</p>"
    if parts[0] == "bike":
        sku, title, price, weight = bike(int(parts[1]))
        rows = {"SKU": sku, "Weight": f"{weight} kg", "Frame": chance.choice(WORDS)}
        table = "".join(f"<tr><th>{name}</th><td>{value}</td></tr>" for name, value in rows.items())
        near = "".join(
            f'<li><a href="/bike/{chance.randrange(count)}">More</a></li>' for _ in "1234"
        )
        about = "".join(f"<p>{prose(chance, 60)}</p>" for _ in range(6))
        main = f'<h1>{title}</h1><p class="price">€{price:.2f}</p><table>{table}</table>'
        main += f"<section>{about}</section><aside><ul>{near}</ul></aside>"
    elif parts[0] == "kind":
        kind, number = int(parts[1]), int(parts[2]) if parts[2:] else 1
        rest = range(kind, count, KINDS)[(number - 1) * PER_LIST :]
        cards = (
            f'<li class="card"><a href="/bike/{n}">{bike(n)[1]}</a></li>' for n in rest[:PER_LIST]
        )
        title, main = f"{WORDS[kind]} bikes", f"<ul>{''.join(cards)}</ul>"
        if len(rest) > PER_LIST:
            main += f'<a class="next" href="/kind/{kind}?page={number + 1}">Next</a>'
    elif parts[0] not in ("", "help"):
        return None
    return f"{FRAME[0]}{title}{FRAME[1]}{main}{FRAME[2]}".encode()


class Shop(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1
    disable_nagle_algorithm = True

    def do_GET(self):
        body = page(self.path, self.server.count)
        self.server.served.append(bool(body))
        self.send_response(200 if body else 404)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", len(body or b""))
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


def serve(count):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Shop)
    server.count, server.served = count, []
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server, f"http://127.0.0.1:{server.server_port}/"


def gleanery_bikes(folder):
    from gleanery.store import Store

    with Store(folder / "gleanery.db") as store:
        return [(r["sku"], r["name"], r["price"]["amount"], r["weight"]) for r in store.records()]


def scrapy_bikes(folder):
    return sqlite3.connect(folder / "scrapy.db").execute("SELECT * FROM bikes").fetchall()


def run(arguments, stored, count):
    """The pages that it was served, the records that it stored, and the resources that it used."""
    server, url = serve(count)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "bikes.yaml").write_text(ONTOLOGY)
        (folder / "spider.py").write_text(SPIDER)
        process = subprocess.Popen([sys.executable, *arguments, url], cwd=folder)
        _, _, usage = os.wait4(process.pid, 0)
        found = stored(folder)
    server.shutdown()
    return sum(server.served), found, usage


def measure(name, arguments, stored, count):
    run(arguments, stored, 2 * KINDS)  # so that no time goes to compiling modules
    pages, found, usage = run(arguments, stored, count)
    right = len(set(found) & set(map(bike, range(count))))
    seconds = usage.ru_utime + usage.ru_stime
    print(
        f"{name:9} {pages:,} pages, {right:,} of {len(found):,} records right, "
        f"{seconds:.1f} CPU-s, {pages / seconds:.0f} pages per CPU-s, {usage.ru_maxrss >> 10} MB"
    )
    return pages / seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pages", type=int, default=3000, help="how many products")
    parser.add_argument("--alone", action="store_true", help="without Scrapy")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    theirs = options.alone or measure("Scrapy", ["spider.py"], scrapy_bikes, options.pages)
    command = ["-m", "gleanery", "crawl", "bikes.yaml"]
    ours = measure("gleanery", command, gleanery_bikes, options.pages)
    if not options.alone:
        print(f"{ours / theirs:.2f} times Scrapy's pages per CPU-second")


if __name__ == "__main__":
    main()
