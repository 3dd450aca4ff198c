"""Sending records where their wrapper's `<output>` says."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from gleanery.errors import WrapperError
from gleanery.export import write_records
from gleanery.ontology import Ontology
from gleanery.pipeline import Outcome
from gleanery.records import Record
from gleanery.wrappers.load import Loaded, ontology_beside
from gleanery.wrappers.model import Output

_SQLITE = "sqlite:///"
_RDF_FORMATS = {".ttl": "ttl", ".jsonld": "jsonld"}


@dataclass(frozen=True)
class _Target:
    ontology: Ontology
    output: str | None = None
    format: str | None = None
    schema: Path | None = None
    table: str | None = None


class WrapperOutputs:
    """Writes each wrapper's records to its `<output>`, or else to standard output."""

    def __init__(self, wdml: Path, loaded: Loaded, format: str | None, evidence: bool) -> None:
        targets = {
            output: _target(output, wdml, loaded.ontology)
            if output
            else _Target(loaded.ontology, format=format)
            for output in dict.fromkeys(wrapper.output for wrapper in loaded.wrappers)
        }
        self._targets = {wrapper.id: targets[wrapper.output] for wrapper in loaded.wrappers}
        self._evidence = evidence
        self._streamed = next(iter(targets.values()))
        self._current = self._streamed

    def watch(self, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        """Pass the outcomes on, noting for `write` which wrapper's records come next."""
        for outcome in outcomes:
            self._current = self._targets.get(outcome.wrapper or "", self._streamed)
            yield outcome

    def write(self, records: Iterable[Record]) -> None:
        """Write the first target as records come. Those of any other wait in memory."""
        waiting: dict[_Target, list[Record]] = defaultdict(list)

        def streamed() -> Iterator[Record]:
            for record in records:
                if self._current == self._streamed:
                    yield record
                else:
                    waiting[self._current].append(record)

        for target in dict.fromkeys(self._targets.values()):
            write_records(
                streamed() if target == self._streamed else waiting[target],
                target.ontology,
                output=target.output,
                format=target.format,
                evidence=self._evidence,
                schema=target.schema,
                table=target.table,
            )


def _target(output: Output, wdml: Path, ontology: Ontology) -> _Target:
    """Where and how an `<output>` is written. Its paths count from the wrapper's folder."""
    folder = wdml.parent
    if output.type == "database":
        return _Target(ontology, _database(output, folder), table=output.destination)
    file = folder / output.destination if output.destination else None
    if file and file.resolve() in [own.resolve() for own in (wdml, ontology.path) if own]:
        raise WrapperError(f"{output.place}: the output would replace {file}; name another file")
    name = str(file) if file else None
    if output.type == "xml":
        schema = folder / output.schema if output.schema else None
        return _Target(ontology, name, "xml", schema)
    domain = ontology_beside(wdml, output.schema, output.place) if output.schema else ontology
    return _Target(domain, name, _RDF_FORMATS.get(file.suffix if file else "", "owl"))


def _database(output: Output, folder: Path) -> str:
    address = output.connection or ""
    if address.lower().endswith((".db", ".sqlite", ".sqlite3")) and "://" not in address:
        address = _SQLITE + address
    if "://" not in address:
        raise WrapperError(
            f"{output.place}: a database needs its address in <connectionString>; write "
            "sqlite:///records.db or postgresql://user@host/name"
        )
    file = address.removeprefix(_SQLITE)
    return f"{_SQLITE}{folder / file}" if file not in (address, "", ":memory:") else address
