"""The end of `extract` and `apply`: the records, the summary and the exit status."""

import sys
from collections.abc import Callable, Generator, Iterable, Sized
from contextlib import closing, nullcontext

import typer

from gleanery.cli.messages import say
from gleanery.cli.progress import progress
from gleanery.cli.summary import Summary
from gleanery.errors import InputError
from gleanery.export import write_records
from gleanery.lifecycle.outcome import Outcome, Status
from gleanery.ontology import Ontology
from gleanery.records import Record

_NAMED = 200  # inputs with a fault that are named one by one; the summary counts them all


def deliver(
    outcomes: Iterable[Outcome],
    ontology: Ontology | None,
    *,
    output: str | None,
    format: str | None,
    evidence: bool,
    strict: bool,
    faults: Sized = (),
    total: Callable[[], int | None] = lambda: None,
    write: Callable[[Iterable[Record]], object] | None = None,
) -> None:
    """Write the records and the summary.

    `faults` are those of the examples, once the outcomes are read. `total` counts the pages, for
    the progress bar. `write` takes the place of the usual output.
    """
    summary = Summary()
    # A bar would be torn by records that stream to the same terminal; a table comes at the end.
    streams = output in (None, "-") and sys.stdout.isatty() and format not in (None, "table")
    with closing(_records(outcomes, summary, None if streams else total)) as records:
        if write is not None:
            write(records)
        else:
            write_records(records, ontology, output=output, format=format, evidence=evidence)
    for line in summary.lines():
        say(line.replace("\n", " "))
    if strict and (summary.unreadable or summary.failed_repairs or len(faults)):
        raise typer.Exit(1)
    if not summary.records:
        raise typer.Exit(3)


def _records(
    outcomes: Iterable[Outcome], summary: Summary, total: Callable[[], int | None] | None
) -> Generator[Record, None, None]:
    faults = 0
    with progress(total) if total else nullcontext(lambda: None) as advance:
        for outcome in outcomes:
            summary.add(outcome)
            if outcome.reason and outcome.status in (Status.UNREADABLE, Status.READ):
                faults += 1
                if faults <= _NAMED:
                    say(f"warning: {outcome.source}: {outcome.reason}".replace("\n", " "))
                elif faults == _NAMED + 1:
                    say("warning: more inputs have faults; they are not named")
            yield from outcome.records
            if not outcome.more:
                advance()
    # Raised while the writer still runs, so that an earlier output file is left as it was.
    if summary.unreadable == summary.pages and not summary.records:
        raise InputError("no input could be read")
