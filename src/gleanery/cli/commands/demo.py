"""`gleanery demo`"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from gleanery.cli.messages import emit


def demo(
    serve: Annotated[
        bool, typer.Option("--serve", help="Then open the result in the web app.")
    ] = False,
) -> None:
    """Crawl three made-up shops on this machine, redesign one, and show the repair.

    It needs no internet and leaves nothing behind.
    """

    from gleanery.demo.tour import DATABASE, tour
    from gleanery.export import write_rows

    with TemporaryDirectory(prefix="gleanery-demo-") as folder:
        for step in tour(Path(folder)):
            emit(["", *step.text.rstrip().splitlines()])
            if step.rows:
                emit([""])
                write_rows(step.rows, format="table")
        if serve:
            from gleanery import web

            web.serve(
                Path(folder, DATABASE),
                lambda url: emit(["", f"5. Look at it in a browser (Ctrl-C stops): {url}"]),
                port=0,
            )
        emit(["", "Now on your own pages: gleanery extract bikes.yaml pages/"])
