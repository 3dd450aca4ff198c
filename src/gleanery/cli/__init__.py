"""The `gleanery` command. Each module here parses, calls the library and prints."""

import gc
import sys

import typer

from gleanery.cli.commands import (
    apply,
    changes,
    check,
    corrections,
    crawl,
    demo,
    explain,
    export,
    extract,
    ontology,
    search,
    serve,
    status,
)
from gleanery.cli.messages import say, show_warnings
from gleanery.cli.usage import Command
from gleanery.errors import GleaneryError, UsageError

# Imports and batches make tens of thousands of objects, and hardly any garbage in cycles.
_YOUNG_OBJECTS = 50_000

app = typer.Typer(
    help="Describe the data once; get it from every site.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command(cls=Command)(extract.extract)
app.command(cls=Command)(apply.apply)
app.command(cls=Command)(explain.explain)
app.command(cls=Command)(check.check)
app.command(cls=Command)(corrections.corrections)
app.command(cls=Command)(crawl.crawl)
app.command(cls=Command)(export.export)
app.command(cls=Command)(changes.changes)
app.command(cls=Command)(status.status)
app.command(cls=Command)(search.search)
app.command(cls=Command)(serve.serve)
app.command(cls=Command)(demo.demo)
app.add_typer(ontology.app, name="ontology")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"gleanery {version('gleanery')}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help="Show the version."
    ),
) -> None:
    show_warnings()


def main() -> None:
    """Run the command. Exit with 2 if the call is wrong, and with 1 if the work fails."""
    gc.set_threshold(_YOUNG_OBJECTS)
    try:
        app(prog_name="gleanery")
    except GleaneryError as error:
        say(f"error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    finally:
        gc.freeze()  # what is left need not be searched for garbage on the way out
