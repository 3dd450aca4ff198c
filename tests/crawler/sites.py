"""Sites on loopback that remember what they were asked."""

import sys
import threading
import time
import zlib
from collections import namedtuple
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from gleanery.crawler import crawl
from gleanery.store.store import Store

BIKES = """
classes:
  Bike:
    key: [name]
    properties:
      name: title
      price: {type: money, required: true}
      weight: {type: quantity, unit: kg, required: true}
"""
COMMAND = [sys.executable, "-m", "gleanery", "crawl"]
SERVICE = ("/robots.txt", "/sitemap.xml")

Request = namedtuple("Request", "path headers at body")


def page(body="", title="Page", head=""):
    return (
        f"<!doctype html><html><head><title>{title} | Velo</title>{head}</head><body>"
        f'<nav><a href="/">Velo</a></nav><main>{body}</main><footer>Velo since 1990</footer>'
        "</body></html>"
    )


def links(*targets, head=""):
    anchors = "".join(f'<p><a href="{target}">see this</a></p>' for target in targets)
    return page(f"<p>Welcome to our small workshop by the river.</p>{anchors}", head=head)


def bike(number, price=None, head="", extra=""):
    name = f"{['Fjord', 'Tundra', 'Delta', 'Mistral'][number % 4]} {number}"
    return page(
        f'<h1>{name}</h1><p class="price">Price: €{price or 500 + number * 7}.00</p><table>'
        f"<tr><th>Weight</th><td>{8 + number % 9}.{number % 7} kg</td></tr>"
        f"<tr><th>Frame</th><td>steel</td></tr></table>{extra}",
        name,
        head,
    )


def cards(numbers):
    items = "".join(
        f'<li class="card"><h3>Fjord {n}</h3><p class="price">€{500 + n}.00</p>'
        f"<p>Weight: {8 + n % 5} kg</p></li>"
        for n in numbers
    )
    return f"<ul>{items}</ul>"


def shop(count=6):
    bikes = {f"/bike/{n}": bike(n) for n in range(count)}
    return {"/": links(*bikes), **bikes}


def moved(target, status=302, **headers):
    return status, {"Location": target, **headers}, ""


def in_turn(*replies):
    """Each reply once, and the last from then on."""
    waiting = list(replies)
    return lambda _: waiting.pop(0) if len(waiting) > 1 else waiting[0]


class Site:
    """`pages` maps a path, or `*`, to a body, a (status, headers, body), or a function of the
    request that gives either. A body that is an iterator is sent piece by piece. With `tls`, an
    `SSLContext`, it speaks https."""

    def __init__(self, pages, tls=None):
        self.pages, self.requests, self.statuses, self.etags = pages, [], [], True
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.port = self._server.server_port
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    @property
    def asked(self):
        return [request.path for request in self.requests if not request.path.endswith(SERVICE)]

    def forget(self):
        self.requests, self.statuses = [], []

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, address):
        if not isinstance(sys.exception(), OSError):  # a client that hangs up is no fault
            super().handle_error(request, address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        site = self.server.site
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        site.requests.append(request := Request(self.path, self.headers, time.time(), sent))
        fallback = None if self.path in SERVICE else site.pages.get("*")
        reply = site.pages.get(self.path, fallback) or (404, {}, "")
        reply = reply(request) if callable(reply) else reply
        status, headers, body = reply if isinstance(reply, tuple) else (200, {}, reply)
        headers = {"Content-Type": "text/html; charset=utf-8", **headers}
        body = body.encode() if isinstance(body, str) else body
        if isinstance(body, bytes):
            if site.etags and status == 200:
                headers["ETag"] = f'"{zlib.crc32(body)}"'
                if self.headers["If-None-Match"] == headers["ETag"]:
                    status, body = 304, b""
            headers, body = {"Content-Length": len(body), **headers}, [body]
        else:
            headers["Connection"] = "close"
        site.statuses.append(status)
        self.send_response(status)
        for name, values in headers.items():
            for value in values if isinstance(values, list) else [values]:
                self.send_header(name, value)
        with suppress(OSError):
            self.end_headers()
            for piece in body:
                self.wfile.write(piece)

    do_POST = do_GET

    def log_message(self, *_):
        pass


def run(site, path="/", db="gleanery.db", **options):
    return crawl("bikes.yaml", site.url + path, db=db, **options)


def run_file(text, **options):
    Path("sources.yaml").write_text(f"ontology: bikes.yaml\n{text}")
    return crawl(sources="sources.yaml", **options)


def prices(db="gleanery.db"):
    with Store(db) as store:
        return sorted((record["name"], record["price"]["amount"]) for record in store.records())


def changes(db="gleanery.db"):
    """Those other than additions."""
    with Store(db) as store:
        found = [(change["change"], change["record"]["name"]) for change in store.changes()]
    return sorted(change for change in found if change[0] != "added")


def log():
    return Path("gleanery.log").read_text()


def until(condition, seconds=30):
    deadline = time.time() + seconds
    while not condition():
        assert time.time() < deadline, "it never happened"
        time.sleep(0.005)
