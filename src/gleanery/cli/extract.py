"""`gleanery extract`"""

from pathlib import Path
from typing import Annotated

import typer

from gleanery.cli.options import (
    Encoding,
    Format,
    Inputs,
    OntologyName,
    Output,
    Strict,
    WithEvidence,
)


def extract(
    ontology: OntologyName,
    inputs: Inputs,
    output: Output = None,
    format: Format = None,
    evidence: WithEvidence = False,
    wrappers: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep learned wrappers here, and reuse them.")
    ] = None,
    encoding: Encoding = None,
    strict: Strict = False,
) -> None:
    """Learn each site's wrapper and print the records.

    Example: gleanery extract book.yaml pages/ -o books.csv
    """
    from gleanery.cli.delivery import deliver
    from gleanery.documents import count_inputs, read_inputs
    from gleanery.ontology import load_ontology
    from gleanery.pipeline import FolderShelf, Pipeline

    model = load_ontology(ontology)
    pipeline = Pipeline(model, FolderShelf(wrappers) if wrappers else None)
    outcomes = pipeline.run(read_inputs(inputs, encoding=encoding))
    deliver(
        outcomes,
        model,
        output=output,
        format=format,
        evidence=evidence,
        strict=strict,
        total=lambda: count_inputs(inputs),
    )
