"""`gleanery demo`"""

from pathlib import Path


def demo() -> None:
    """Crawl three made-up shops on this machine, redesign one, and show the repair.

    It needs no internet and leaves nothing behind.
    """
    from tempfile import TemporaryDirectory

    from gleanery.cli.messages import emit
    from gleanery.demo.tour import tour
    from gleanery.export import write_rows

    with TemporaryDirectory(prefix="gleanery-demo-") as folder:
        for step in tour(Path(folder)):
            emit(["", *step.text.rstrip().splitlines()])
            if step.rows:
                emit([""])
                write_rows(step.rows, format="table")
        emit(["", "Now on your own pages: gleanery extract bikes.yaml pages/"])
