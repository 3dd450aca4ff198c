"""A shop that changes and has bad days at random, and the feed of changes held against the truth.

python -m tests.crawler.simulation ROUNDS [SEED]     for each kind of shop
"""

import logging
import random
import sys
import tempfile
import threading
import zlib
from collections import Counter
from contextlib import chdir, closing
from dataclasses import dataclass
from pathlib import Path

from gleanery.crawler import crawl
from gleanery.crawler.http import hosts
from gleanery.crawler.rounds import dispatch
from gleanery.store.store import Store
from tests.crawler.sites import Site, moved, page

PER_PAGE = 6
WORDS = "Aurora Beacon Comet Dune Ember Fjord Glow Halo Iris Jade Kite Luna Mist Nova Opal".split()

KINDS = {
    "lists with a key": ("key: [code]", False),
    "lists without a key": ("", False),
    "lists and pages, with a key": ("key: [code]", True),
    "lists and pages, without a key": ("", True),
}
OF_A_LIST = ("cut gzip", "dies midway", "500", "challenge", "empty", "404")
OF_THE_SITE = ("all 404", "all 503", "maintenance", "all redirected")
OF_THINGS = ("some 404", "all 403", "some say not found")
TROUBLES = (*OF_A_LIST, *OF_THE_SITE, *OF_THINGS, "shift", "shift", "shift", "restyled")


@dataclass
class Lamp:
    number: int
    price: int
    code: str
    path: str

    @property
    def name(self):
        return f"{WORDS[self.number % 15]} {WORDS[self.number // 15 % 15]} lamp {self.number}"


class Shop:
    def __init__(self, seed, *, has_pages):
        self.random, self.has_pages = random.Random(seed), has_pages
        self.lamps, self.sold, self.redirects, self.made = [], [], {}, 0
        self.trouble, self.troubled_page, self.victims = None, 0, set()
        self.events = Counter()
        self._lock = threading.Lock()
        for _ in range(20):
            self._add()
        self.offered, self.will_shift = {lamp.name: lamp for lamp in self.lamps}, False

    def begin_round(self):
        """What was true as the round began is in `offered`."""
        chance, last = self.random.random, self.trouble
        for lamp in self.random.sample(self.lamps, self.random.choice((0, 1, 2))):
            self._reprice(lamp)
        if chance() < 0.4 and len(self.lamps) < 24:
            self._return() if self.sold and chance() < 0.3 else self._add()
        if chance() < 0.25 and len(self.lamps) > 15:
            self._sell(self.random.choice(self.lamps))
        if chance() < 0.15:
            self.random.shuffle(self.lamps)
        if chance() < 0.15 and self.has_pages:
            self._move(self.random.choice(self.lamps))
        if chance() < 0.08 and self.has_pages:
            self.random.choice(self.lamps).code = f"K{self.random.randrange(10**5):05}"
            self.events["keys corrected"] += 1
        self.trouble = self.random.choice(TROUBLES) if chance() < 0.45 else None
        # A list that is empty or gone for two rounds running is what a true removal looks like.
        if self.trouble in ("empty", "404") and last in ("empty", "404"):
            self.trouble = "500"
        self.events["troubles"] += self.trouble is not None
        self.troubled_page = self.random.randint(1, -(-len(self.lamps) // PER_PAGE))
        self.victims = {lamp.number for lamp in self.random.sample(self.lamps, 3)}
        self.will_shift = self.trouble == "shift" and len(self.lamps) > 15
        self.offered = {lamp.name: lamp for lamp in self.lamps}

    def answer(self, request):
        path, _, query = request.path.partition("?")
        if self.trouble in OF_THE_SITE:
            return self._outage(path)
        headers = {"Set-Cookie": "currency=USD; Path=/"} if path == "/dollars" else {}
        rate = 2 if "currency=USD" in (request.headers["Cookie"] or "") else 1
        with self._lock:
            if headers:
                return moved("/", **headers)
            if path == "/":
                return self._list(int(query.removeprefix("page=") or 1), rate)
            return self._thing(path, rate)

    def _outage(self, path):
        if self.trouble == "all redirected" and path != "/soon":
            return moved("/soon", 301)
        if self.trouble in ("all 404", "all 503"):
            return int(self.trouble[4:]), {}, "no"
        return "<html><body><h1>Back on Monday</h1><p>We are counting our lamps.</p></body></html>"

    def _list(self, number, rate):
        trouble = self.trouble if number == self.troubled_page else None
        shown = [] if trouble == "empty" else self.lamps[(number - 1) * PER_PAGE :][:PER_PAGE]
        has_more = number * PER_PAGE < len(self.lamps) and shown
        more = f'<a rel="next" href="/?page={number + 1}">Next</a>' if has_more else ""
        cards = "".join(self._card(lamp, rate) for lamp in shown)
        text = page(f'<h1>Lamps</h1><ul>{cards}</ul>{more}<a href="/dollars">$</a>', "Lamps")
        if self.will_shift and number == 1:
            self.will_shift = False
            self._sell(self.random.choice(shown))
        cut = text[: text.rfind("£") + 2]
        if trouble == "cut gzip":
            packer = zlib.compressobj(wbits=31)
            packed = packer.compress(cut.encode()) + packer.flush(zlib.Z_SYNC_FLUSH)
            return 200, {"Content-Encoding": "gzip"}, packed
        if trouble in ("500", "404"):
            return int(trouble), {}, "no"
        challenge = "<html><title>Just a moment...</title><h1>Checking your browser</h1></html>"
        return {"dies midway": cut, "challenge": challenge}.get(trouble, text)

    def _card(self, lamp, rate):
        is_restyled = self.trouble == "restyled" and lamp.number in self.victims
        name = f'<a href="{lamp.path}">{lamp.name}</a>' if self.has_pages else lamp.name
        code = "" if self.has_pages else f'<span class="code">Code: {lamp.code}</span>'
        return (
            f'<li class="{"featured" if is_restyled else "card"}"><h3>{name}</h3> {code} '
            f'<span class="price">£{lamp.price * rate}.00</span></li>'
        )

    def _thing(self, path, rate):
        lamp = next((lamp for lamp in self.lamps if lamp.path == path), None)
        if lamp is None:
            return moved(self.redirects[path], 301) if path in self.redirects else (404, {}, "no")
        is_victim = lamp.number in self.victims
        if self.trouble == "all 403" or (self.trouble == "some 404" and is_victim):
            return int(self.trouble[-3:]), {}, "no"
        if self.trouble == "some say not found" and is_victim:
            return page("<h1>Page not found</h1>", "Page not found")
        rows = f'<tr><th>Code<td>{lamp.code}<tr><th>Price<td class="price">£{lamp.price * rate}.00'
        return page(f"<h1>{lamp.name}</h1><table>{rows}</table>", lamp.name)

    def _add(self):
        number, self.made = self.made, self.made + 1
        lamp = Lamp(number, self.random.randrange(110, 400), f"L{number:05}", f"/lamp/{number}")
        self.lamps.insert(self.random.randint(0, len(self.lamps)), lamp)
        self.events["added"] += 1

    def _reprice(self, lamp):
        lamp.price = self.random.choice([price for price in range(110, 400) if price != lamp.price])
        self.events["price moves"] += 1

    def _sell(self, lamp):
        self.lamps.remove(lamp)
        self.sold.append(lamp)
        self.events["removed"] += 1

    def _return(self):
        lamp = self.sold.pop(self.random.randrange(len(self.sold)))
        self._reprice(lamp)
        self.lamps.insert(0, lamp)
        self.events["returned"] += 1

    def _move(self, lamp):
        self.events["moved"] += 1
        old, lamp.path = lamp.path, f"/lamp/{lamp.number}-{self.events['moved']}"
        self.redirects[old] = lamp.path


class Reader:
    """Knows of the shop only what the feed has told it."""

    def __init__(self):
        self.prices, self.told, self.false, self.missed = {}, 0, [], []
        self.offered_before = set()

    def hear(self, round, shop, changes):
        for change in changes[self.told :]:
            if not self._is_true(change, shop):
                what = change["change"], change["record"]["name"], change["fields"]
                self.false.append((round, shop.trouble, *what))
            self.prices[change["record"]["name"]] = change["record"]["price"]["amount"]
            if change["change"] == "removed":
                del self.prices[change["record"]["name"]]
        self.told = len(changes)

    def check(self, round, shop, good_rounds):
        """A good round tells every price, and two in a row every removal before them."""
        truth = {lamp.name: lamp.price for lamp in shop.lamps}
        overdue = self.prices.keys() - self.offered_before if good_rounds > 1 else ()
        names, self.offered_before = [*truth, *overdue] if good_rounds else [], set(shop.offered)
        self.missed += [(round, name) for name in names if self.prices.get(name) != truth.get(name)]

    def _is_true(self, change, shop):
        name, fields = change["record"]["name"], change["fields"]
        if change["change"] == "removed":
            return name in self.prices and all(lamp.name != name for lamp in shop.lamps)
        lamp = shop.offered.get(name)
        if lamp is None or (change["change"] == "added") == (name in self.prices):
            return False
        truth = {"price": {"amount": lamp.price, "currency": "GBP"}, "code": lamp.code}
        is_from_known = name not in self.prices or "price" not in fields
        return (is_from_known or fields["price"]["from"]["amount"] == self.prices[name]) and all(
            step["to"] == truth.get(prop) for prop, step in fields.items()
        )


def simulate(kind, rounds, seed):
    """In the current folder. Returns the reader of the feed, and the shop."""
    key, has_pages = KINDS[kind]
    properties = "{name: title, code: {labels: [code]}, price: {type: money, required: true}}"
    Path("lamps.yaml").write_text(f"classes:\n  Lamp:\n    {key}\n    properties: {properties}\n")
    shop, reader, good_rounds = Shop(seed, has_pages=has_pages), Reader(), 0
    with closing(Site({"*": shop.answer})) as site:
        was_finished = True
        for round in range(rounds):
            if round:
                shop.begin_round()
            # A round that an outage left open is resumed, and so does not read everything anew.
            good_rounds = good_rounds + 1 if shop.trouble is None and was_finished else 0
            was_finished = crawl("lamps.yaml", site.url).finished
            with Store() as store:
                reader.hear(round, shop, list(store.changes()))
            reader.check(round, shop, good_rounds)
    return reader, shop


def main(rounds, seed=1):
    dispatch.TICK, hosts.FIRST_BACKOFF = 0.02, 0.002
    logging.getLogger("gleanery").setLevel("ERROR")
    for kind in KINDS:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            reader, shop = simulate(kind, rounds, seed)
        print(f"{kind}: {dict(shop.events)}")
        print(f"  {reader.told} changes, {len(reader.false)} false, {len(reader.missed)} missed")
        for fault in [*reader.false[:5], *reader.missed[:5]]:
            print(" ", *fault, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
