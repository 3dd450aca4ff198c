"""`gleanery apply`"""

from pathlib import Path
from typing import Annotated

import typer

from gleanery.cli.messages import say
from gleanery.cli.options import (
    Encoding,
    Format,
    Inputs,
    Output,
    Strict,
    WithEvidence,
    refuse_overwriting,
)


def apply(
    wdml: Annotated[Path, typer.Argument(metavar="WDML", help="A wrapper file.")],
    inputs: Inputs,
    output: Output = None,
    format: Format = None,
    evidence: WithEvidence = False,
    follow_output: Annotated[
        bool,
        typer.Option("--follow-output", help="Write where the wrapper's <output> says, unless -o."),
    ] = False,
    encoding: Encoding = None,
    strict: Strict = False,
) -> None:
    """Replay a wrapper and print the records; nothing is learned.

    Example: gleanery apply wrappers/shop.example-1.wdml pages/ -o books.csv
    """
    from gleanery.api import Fetcher
    from gleanery.cli.results import deliver
    from gleanery.cli.wrapper_output import WrapperOutputs
    from gleanery.documents import count_inputs, read_inputs
    from gleanery.pipeline.apply import apply_wrappers
    from gleanery.wrappers.load import load_wdml

    loaded = load_wdml(wdml)
    refuse_overwriting(output, wdml, loaded.ontology.path if loaded.ontology else None, *inputs)
    fetcher = Fetcher()
    documents = read_inputs(inputs, encoding=encoding, fetch=fetcher.fetch)
    outcomes = apply_wrappers(loaded.wrappers, loaded.ontology, documents)
    outputs = None
    if output is None and any(wrapper.output for wrapper in loaded.wrappers):
        if follow_output:
            outputs = WrapperOutputs(wdml, loaded, format, evidence)
        else:
            say(f"note: {wdml} has an <output>; add --follow-output to write there")
    with fetcher:
        deliver(
            outputs.watch(outcomes) if outputs else outcomes,
            loaded.ontology,
            output=output,
            format=format,
            evidence=evidence,
            strict=strict,
            total=lambda: count_inputs(inputs),
            write=outputs.write if outputs else None,
        )
