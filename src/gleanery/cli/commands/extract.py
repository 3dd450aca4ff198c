"""`gleanery extract`"""

from typing import Annotated

import typer

from gleanery.cli.options import (
    Crs,
    Encoding,
    Examples,
    Format,
    Inputs,
    OntologyName,
    Output,
    Pseudonymise,
    Strict,
    WithEvidence,
    Wrappers,
    refuse_overwriting,
)
from gleanery.garbage import lasting


def extract(
    ontology: OntologyName,
    inputs: Inputs,
    output: Output = None,
    format: Format = None,
    evidence: WithEvidence = False,
    wrappers: Wrappers = None,
    examples: Examples = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Processes (default: every core, on large inputs)."),
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Use this Dask scheduler's workers.")
    ] = None,
    db: Annotated[
        str | None, typer.Option("--db", metavar="DB", help="Store the records here as well.")
    ] = None,
    encoding: Encoding = None,
    crs: Crs = None,
    pseudonymise: Pseudonymise = False,
    strict: Strict = False,
) -> None:
    """Learn each site's wrapper and print the records.

    Example: gleanery extract book.yaml pages/ -o books.csv
    """
    with lasting():
        from gleanery.api import examples_for, outcomes
        from gleanery.cli.results import deliver
        from gleanery.documents import count_inputs
        from gleanery.ontology import load_ontology

    model = load_ontology(ontology)
    refuse_overwriting(output, model.path, examples, *inputs)
    given = examples_for(model, examples)
    deliver(
        outcomes(
            model,
            inputs,
            wrappers=wrappers,
            examples=given,
            db=db,
            jobs=jobs,
            cluster=cluster,
            encoding=encoding,
            crs=crs,
            pseudonymise=pseudonymise,
        ),
        model,
        output=output,
        format=format,
        evidence=evidence,
        strict=strict,
        faults=given.faults if given else (),
        total=lambda: count_inputs(inputs),
    )
