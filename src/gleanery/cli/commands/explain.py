"""`gleanery explain`"""

from pathlib import Path
from typing import Annotated

import typer

from gleanery.cli.messages import emit, save
from gleanery.cli.options import Encoding, Examples, Inputs, OntologyName, refuse_overwriting


def explain(
    ontology: OntologyName,
    inputs: Inputs,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", metavar="REPORT.html", help="Write a report that shows the page."
        ),
    ] = None,
    examples: Examples = None,
    encoding: Encoding = None,
) -> None:
    """Say where each property was found and why, or what would help to find it.

    Example: gleanery explain book.yaml pages/ -o report.html
    """
    from gleanery import review
    from gleanery.ontology import load_ontology

    model = load_ontology(ontology)
    refuse_overwriting(output, model.path, examples, *inputs)
    report = review.explain(model, inputs, examples=examples, encoding=encoding)
    if output:
        save(report.html(), output)
    else:
        emit(str(report).split("\n"))
