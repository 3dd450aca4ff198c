"""The shops' pages, and a server for each on loopback."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from jinja2 import Environment, PackageLoader

_PERSIAN_DIGITS = str.maketrans("0123456789,", "۰۱۲۳۴۵۶۷۸۹٬")


@dataclass(frozen=True)
class Bike:
    name: str
    price: int
    grams: int
    gears: int
    frame: str

    @property
    def page(self) -> str:
        return self.name.lower().replace(" ", "-") + ".html"


BIKES = (
    Bike("Norda Gravel 3", 1299, 9400, 22, "Carbon"),
    Bike("Norda City", 549, 13200, 7, "Steel"),
    Bike("BlueOak Trail 29", 899, 12800, 12, "Aluminium"),
    Bike("BlueOak Fold", 720, 11500, 8, "Aluminium"),
    Bike("Kestrel Road SL", 2150, 7600, 24, "Carbon"),
    Bike("Kestrel Tour", 1040, 14100, 27, "Steel"),
)


@dataclass
class Shop:
    name: str
    bikes: tuple[Bike, ...]
    encoding: str = "utf-8"
    redesigned: bool = False

    def pages(self) -> dict[str, bytes]:
        """By file name."""
        environment = Environment(
            loader=PackageLoader("gleanery.demo"), autoescape=True, trim_blocks=True
        )
        environment.filters["persian"] = lambda value: str(value).translate(_PERSIAN_DIGITS)
        template = environment.get_template(f"{self.name}.html")
        subjects: dict[str, dict[str, object]] = {"index.html": {}, "about.html": {"about": True}}
        subjects |= {bike.page: {"bike": bike} for bike in self.bikes}
        return {
            name: template.render(subject, bikes=self.bikes, redesigned=self.redesigned).encode(
                self.encoding
            )
            for name, subject in subjects.items()
        }


def shops() -> list[Shop]:
    return [
        Shop("fjord", BIKES),
        Shop("velomir", BIKES[:4], encoding="windows-1251"),
        Shop("rekab", BIKES[2:]),
    ]


@contextmanager
def serving(shop: Shop) -> Iterator[str]:
    """The shop's address, for as long as the block runs. Changes to the shop show at once."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            page = shop.pages().get(self.path.lstrip("/"))
            self.send_response(200 if page else 404)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(page or b"Not found")

        def log_message(self, format: str, *args: object) -> None:
            """The tour has its own commentary."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/index.html"
        finally:
            server.shutdown()
