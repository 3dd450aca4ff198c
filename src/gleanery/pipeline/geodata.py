"""Reading a geodata file, whose records may be too many to hold, as outcomes in parts."""

from collections.abc import Iterator

from gleanery.documents import Document, Unreadable
from gleanery.errors import InputError
from gleanery.lifecycle.outcome import Outcome, Status, failure
from gleanery.ontology import Ontology
from gleanery.records import Record
from gleanery.wrappers.verify import served_state


class Geodata:
    def __init__(self, ontology: Ontology, crs: str | None) -> None:
        from gleanery.geo.extractor import GeoExtractor

        self._extractor = GeoExtractor(ontology, crs=crs)

    def recognises(self, document: Document | Unreadable) -> bool:
        if isinstance(document, Unreadable) or served_state(document.status):
            return False
        try:
            return self._extractor.recognises(document)
        except InputError:  # the other extractors meet it too, and report it
            return False

    def read(self, document: Document) -> Iterator[Outcome]:
        """The file's outcomes. A fault ends the file, and the records before it are kept."""
        count = 0
        try:
            for part in self._extractor.extract(document):
                count += len(part.records)
                yield _outcome(document, count, "; ".join(part.faults), part.records, part.more)
        except Exception as error:
            yield _outcome(document, count, failure(document, error).reason, [], False)


def _outcome(
    document: Document, count: int, fault: str | None, records: list[Record], more: bool
) -> Outcome:
    outcome = Outcome(document.source, document.site, document.url, reason=fault or None)
    outcome.records, outcome.is_list, outcome.more = records, True, more
    if not count and not more:
        outcome.status = Status.UNREADABLE if fault else Status.REJECTED
        outcome.reason = fault or "it holds none of the ontology's features"
    return outcome
