"""How fast the web app answers searches while a crawl writes to its database.

    python benchmarks/serving.py [--features 1000000] [--db FILE_OR_URL] [--seconds 30]

The features and the searches are those of `search.py`. `gleanery serve`, `gleanery crawl` and the
clients are three processes, and all of them talk on loopback only. The crawl adds a made-up shop's
bikes to the database, so give it one that can be spared.
"""

import argparse
import asyncio
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import psutil
from aiohttp import web
from search import chance, fill, place, words

GLEANERY = [sys.executable, "-m", "gleanery"]
BIKES = (
    "classes: {Bike: {properties: {name: title, price: money, weight: {type: quantity, unit: kg}}}}"
)
WARM_UP = 15  # seconds in which dictionaries load and the crawl learns its wrapper


class Shop:
    """Endless: each bike links to two more."""

    def __init__(self):
        self.served = 0

    async def page(self, request):
        self.served += 1
        n = int(request.match_info["n"])
        text = (
            f"<title>Fjord {n} | Velo</title><main><h1>Fjord {n}</h1><p>Price: €{500 + n % 900}</p>"
            f"<p>Weight: {8 + n % 9}.5 kg</p></main>"
            f'<nav><a href="/bike/{2 * n}">more</a> <a href="/bike/{2 * n + 1}">more</a></nav>'
        )
        return web.Response(text=text, content_type="text/html")

    async def open(self):
        app = web.Application()
        app.router.add_get(r"/bike/{n:\d+}", self.page)
        self.runner = web.AppRunner(app, access_log=None)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0).start()
        return f"http://127.0.0.1:{self.runner.addresses[0][1]}/bike/1"


@contextmanager
def running(*arguments, **options):
    with subprocess.Popen([*GLEANERY, *map(str, arguments)], text=True, **options) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(15)
            except subprocess.TimeoutExpired:
                process.kill()


def cpu_seconds(server, crawler):
    processes = {
        "server": [psutil.Process(server.pid)],
        "its workers": psutil.Process(server.pid).children(),
        "crawl": [psutil.Process(crawler.pid), *psutil.Process(crawler.pid).children()],
        "clients and shop": [psutil.Process()],
    }
    return {name: sum(sum(p.cpu_times()[:2]) for p in some) for name, some in processes.items()}


def a_search():
    """By word, by place and by both, in equal parts."""
    spot = place()
    near = {"near": "{:.6f},{:.6f}".format(*spot["near"]), "radius": spot["radius"]}
    return chance.choice([{"q": words()}, near, {"q": words(), **near}])


async def ask(url, clients, seconds, pause):
    """Each search's milliseconds, and the errors."""
    timings, errors, end = [], [], time.monotonic() + seconds

    async def client():
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(30)) as session:
            while time.monotonic() < end:
                await asyncio.sleep(chance.uniform(0, 2 * pause))
                began = time.perf_counter()
                try:
                    async with session.get(url, params=a_search(), raise_for_status=True) as reply:
                        await reply.read()
                    timings.append(1000 * (time.perf_counter() - began))
                except (aiohttp.ClientError, TimeoutError) as error:
                    errors.append(repr(error))

    await asyncio.gather(*(client() for _ in range(clients)))
    return timings, errors


async def measure(db, folder, options):
    shop, ontology = Shop(), Path(folder, "bikes.yaml")
    ontology.write_text(BIKES)
    crawl = "crawl", ontology, await shop.open(), "--depth", 60, "--delay", 1 / options.pace
    with (
        running("serve", "--db", db, "--port", 0, stderr=subprocess.PIPE) as server,
        running(*crawl, "--db", db, stderr=subprocess.DEVNULL) as crawler,
    ):
        said = server.stderr.readline()
        home = re.search(r"http://\S+", said) or sys.exit(said)
        asyncio.get_running_loop().run_in_executor(None, sys.stderr.writelines, server.stderr)
        url = f"{home[0]}api/v1/search"
        await ask(url, options.clients, WARM_UP, 0)
        failed = False
        for pause in options.pauses:
            before, spent = shop.served, cpu_seconds(server, crawler)
            timings, errors = await ask(url, options.clients, options.seconds, pause)
            cuts = statistics.quantiles(timings, n=100)
            print(
                f"{options.clients} clients, {pause:g} s between searches: "
                f"median {cuts[49]:.0f} ms, 95 % within {cuts[94]:.0f} ms, "
                f"{len(timings) / options.seconds:.0f} a second, {len(errors)} errors; "
                f"{shop.served - before} pages crawled meanwhile",
                *errors[:3],
            )
            shares = (
                f"{name} {1000 * (seconds - spent[name]) / len(timings):.1f}"
                for name, seconds in cpu_seconds(server, crawler).items()
            )
            print("  CPU ms for each search:", ", ".join(shares))
            failed |= bool(errors) or shop.served == before or crawler.poll() is not None
    await shop.runner.cleanup()
    return failed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--features", type=int, default=1_000_000)
    parser.add_argument("--db")
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=30, help="for each pause")
    parser.add_argument("--pauses", type=float, nargs="+", default=[0, 1], help="mean seconds")
    parser.add_argument("--pace", type=float, default=50, help="the crawl's pages a second")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        db = arguments.db or Path(folder, "features.db")
        fill(db, arguments.features)
        chance.seed(2)
        if asyncio.run(measure(db, folder, arguments)):
            sys.exit("a search failed, or the crawl stood still")
