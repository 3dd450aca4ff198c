"""`gleanery serve`"""

from typing import Annotated

import typer

from gleanery.cli.messages import say
from gleanery.cli.options import DEFAULT_DB, Db


def serve(
    db: Db = DEFAULT_DB,
    host: Annotated[
        str, typer.Option(metavar="H", help="Any address but loopback makes a token necessary.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", help="0 takes any free one.")] = 8000,
    tiles: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Map tiles: https://tiles.example/{z}/{x}/{y}.png."),
    ] = None,
) -> None:
    """Open the database in a browser: search, map, evidence, teaching, and an HTTP API.

    Example: gleanery serve --db shops.db
    """
    from gleanery import web

    web.serve(
        db, lambda url: say(f"serving at {url} (Ctrl-C stops)"), host=host, port=port, tiles=tiles
    )
