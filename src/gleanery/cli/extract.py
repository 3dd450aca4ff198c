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
    from gleanery.documents import read_inputs
    from gleanery.export import write_records
    from gleanery.ontology import load_ontology
    from gleanery.pipeline import FolderShelf, Pipeline

    model = load_ontology(ontology)
    pipeline = Pipeline(model, FolderShelf(wrappers) if wrappers else None)
    outcomes = pipeline.run(read_inputs(inputs, encoding=encoding))
    records = (record for outcome in outcomes for record in outcome.records)
    if not write_records(records, model, output=output, format=format, evidence=evidence):
        raise typer.Exit(3)
