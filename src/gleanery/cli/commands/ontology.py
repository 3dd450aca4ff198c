"""`gleanery ontology`: list, show, check, convert and suggest."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gleanery.cli.messages import emit, save, say
from gleanery.cli.options import Encoding, Inputs, OntologyName

if TYPE_CHECKING:
    from gleanery.ontology import Ontology
from gleanery.cli.options import refuse_overwriting
from gleanery.cli.usage import Command

app = typer.Typer(
    help="List, show, check, convert and draft ontologies.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@app.command("list", cls=Command)
def list_() -> None:
    """Name the built-in ontologies."""
    from gleanery.ontology.builtins import builtin_names, builtin_summary

    for name in builtin_names():
        typer.echo(f"{name:10} {builtin_summary(name)}")


@app.command(cls=Command)
def show(ontology: OntologyName) -> None:
    """Print an ontology as YAML, to read or to start your own from.

    Example: gleanery ontology show product > shop.yaml
    """
    from gleanery.ontology import load_ontology, to_yaml
    from gleanery.ontology.builtins import builtin_text

    loaded = load_ontology(ontology)
    text = to_yaml(loaded) if loaded.path else builtin_text(loaded.name)
    typer.echo(text.encode(), nl=False)  # as bytes: a YAML file is UTF-8 in any locale


@app.command(cls=Command)
def check(ontology: OntologyName) -> None:
    """Find the first fault in an ontology, or list its classes and what it says in vain.

    Example: gleanery ontology check bikes.ttl
    """
    from gleanery.export import printable
    from gleanery.ontology import load_ontology

    loaded = load_ontology(ontology)
    typer.echo(printable(f"{ontology}: ok"))
    for cls in loaded.classes.values():
        found = "abstract" if cls.abstract else f"from {cls.origin}"
        names = (prop.name + "[]" * prop.many for prop in cls.properties.values())
        typer.echo(printable(f"  {cls.name} ({found}): {', '.join(names) or 'no properties'}"))
    _list_ignored(loaded)


@app.command(cls=Command)
def convert(
    ontology: OntologyName,
    output: Annotated[
        Path,
        typer.Option(
            "-o", "--output", metavar="FILE", help=".yaml, .ttl (Turtle) or .owl (RDF/XML)."
        ),
    ],
) -> None:
    """Write an ontology as YAML or OWL, in one file that needs no other.

    Example: gleanery ontology convert bikes.yaml -o bikes.ttl
    """
    from gleanery.ontology import load_ontology
    from gleanery.ontology.save import save_ontology

    loaded = load_ontology(ontology)
    refuse_overwriting(output, loaded.path)
    save_ontology(loaded, output)
    _list_ignored(loaded)


@app.command(cls=Command)
def suggest(
    inputs: Inputs,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write the draft here.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Draft an ontology from the labels, types and units that some pages show.

    Example: gleanery ontology suggest pages/ -o draft.yaml
    """
    from gleanery.advice import draft_ontology
    from gleanery.documents import read_inputs

    refuse_overwriting(output, *inputs)
    draft = draft_ontology(read_inputs(inputs, encoding=encoding))
    if output:
        save(draft, output)
    else:
        emit(draft.splitlines())


def _list_ignored(ontology: "Ontology") -> None:
    for note in ontology.ignored:
        say(f"ignored: {note}")
