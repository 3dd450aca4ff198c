"""`gleanery crawl`"""

from pathlib import Path
from typing import Annotated

import typer

from gleanery.cli.options import Crs, Encoding, Examples, Pseudonymise, Wrappers
from gleanery.garbage import lasting


def crawl(
    ontology: Annotated[
        str | None,
        typer.Argument(metavar="ONTOLOGY", help="An ontology file, or a built-in's name."),
    ] = None,
    urls: Annotated[list[str] | None, typer.Argument(metavar="URL", help="Where to start.")] = None,
    sources: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Sites and their settings, in YAML or OWL.")
    ] = None,
    db: Annotated[
        str, typer.Option("--db", metavar="DB", help="An SQLite file or a postgresql:// URL.")
    ] = "gleanery.db",
    wrappers: Wrappers = None,
    examples: Examples = None,
    depth: Annotated[
        int | None, typer.Option(metavar="N", help="Links to follow from a start (default: 3).")
    ] = None,
    delay: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="Between requests (default: 1; 0 on loopback)."),
    ] = None,
    max_pages: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Stop after N pages; the next run goes on."),
    ] = None,
    every: Annotated[
        str | None, typer.Option(metavar="6h", help="Keep running, with a round this often.")
    ] = None,
    render: Annotated[bool, typer.Option("--render", help="Load pages in Chromium.")] = False,
    encoding: Encoding = None,
    crs: Crs = None,
    pseudonymise: Pseudonymise = False,
    webhook: Annotated[
        str | None, typer.Option(metavar="URL", help="Post each round's changes here.")
    ] = None,
    cluster: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Extract on this Dask scheduler's workers."),
    ] = None,
) -> None:
    """Crawl sites into a database. Run it again to resume, or to see what has changed.

    Example: gleanery crawl product https://shop.example/ --every 6h
    """
    with lasting():
        from gleanery.cli.crawl_progress import follow
        from gleanery.crawler import Crawl, CrawlOptions

    options = CrawlOptions(
        ontology,
        urls or (),
        sources=sources,
        db=db,
        depth=depth,
        delay=delay,
        render=render,
        encoding=encoding,
        crs=crs,
        pseudonymise=pseudonymise,
        max_pages=max_pages,
        every=every,
        webhook=webhook,
        cluster=cluster,
        wrappers=wrappers,
        examples=examples,
    )
    raise typer.Exit(follow(Crawl(options)))
