"""An example on its page, and how a wrapper keeps it."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from hashlib import blake2s
from itertools import islice

from gleanery.documents import Document, Fetch, Unreadable, read_inputs
from gleanery.errors import InputError
from gleanery.learning.examples import Example
from gleanery.lifecycle.examples import ExampleRow, classes_for
from gleanery.lifecycle.repository import key_of, unpacked
from gleanery.ontology import Ontology
from gleanery.records import Value
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.profiles import Taught
from gleanery.wrappers.verify import served_state

_LOGIN = re.compile(r"(?<=://)[^/?#]*@")


@dataclass(frozen=True, eq=False)
class Correction(Example):
    origin: str = ""
    """Where it was given, for messages: a file and a line, or the id that it is kept under."""
    kept: tuple[Taught, ...] = ()
    """The values as the wrapper stores them; empty for an example that is new."""

    @classmethod
    def of(cls, row: ExampleRow, document: Document) -> "Correction":
        return cls(document, row.values, row.cls, origin=row.origin)

    @property
    def page(self) -> str:
        return page_of(self.document)

    def without(self, names: Iterable[str]) -> "Correction":
        dropped = set(names)
        return replace(self, values={n: v for n, v in self.values.items() if n not in dropped})

    def to_taught(self, read: Mapping[str, Value]) -> list[Taught]:
        """The example in the form that a wrapper stores. `read` has the values that it extracts."""
        key, seen = key_of(self.document), self.document.now().isoformat(timespec="seconds")
        shared = Taught(self.page, example=_id(self.page, self.values), of=self.cls)
        return [
            replace(
                shared,
                name=name,
                value=as_json(read[name]),
                given=None if given == read[name] else as_json(given),
                node=self.places.get(name),
                copy=key,
                seen=seen,
            )
            for name, given in self.values.items()
        ]


def page_of(document: Document) -> str:
    return document.url or document.source


def page_for(row: ExampleRow, fetch: Fetch | None, encoding: str | None = None) -> Document:
    """The row's page, or an `InputError` that names the row and the cause."""
    try:
        first, *others = [
            *islice(read_inputs([row.source], encoding=encoding, fetch=fetch), 2)
        ] or [Unreadable(row.source, "holds no page")]
        if isinstance(first, Unreadable):
            raise InputError(first.reason)
        return checked(first, is_alone=not others)
    except InputError as error:
        raise InputError(f"{row.origin}: {_LOGIN.sub('', row.source)}: {error}") from None


def checked(document: Document, *, is_alone: bool = True) -> Document:
    """A copy to work on, or an `InputError` if it can hold no example."""
    if not is_alone:
        raise InputError("is several pages; name the one that has the record")
    if state := served_state(document.status):
        raise InputError(state.reason)
    if (document := copy(document)).kind in ("empty", "binary"):
        raise InputError(f"is {document.kind}, not a page")
    _ = document.has_tree and document.tree  # a page past a limit is refused here
    return document


def as_json(value: Value) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


def id_of(taught: Taught) -> str:
    """The id of the value's example. Release 0.1 stored none, so its values each get their own."""
    return taught.example or _id(taught.page, {taught.name: taught.typed})


def by_example(wrapper: Wrapper) -> dict[str, list[Taught]]:
    examples: dict[str, list[Taught]] = {}
    for taught in wrapper.taught:
        examples.setdefault(id_of(taught), []).append(taught)
    return examples


def given_in(taught: Taught) -> Value:
    """The value as the user wrote it."""
    with suppress(ValueError, RecursionError):
        return json.loads(taught.given or taught.value)
    return taught.given or taught.value


def kept_by(
    wrapper: Wrapper,
    ontology: Ontology,
    copies: Mapping[str, bytes],
    pages: Iterable[Document] = (),
) -> list[Correction]:
    """The wrapper's examples on the stored copies of their pages, less what the ontology now lacks.

    One that has no copy is a soft example on its page as it is now, if that is among `pages`.
    """
    live = {page_of(document): document for document in pages}
    documents: dict[tuple[str, str | None], Document | None] = {}
    known = {name for cls in ontology.concrete for name in cls.properties}
    found = []
    for id, values in by_example(wrapper).items():
        first = values[0]
        if (first.page, first.copy) not in documents:
            documents[first.page, first.copy] = unpacked(first, copies)
        old = documents[first.page, first.copy]
        cls = ontology.classes.get(first.of or "")
        own = [t for t in values if t.name in (cls.properties if cls else known)]
        given = {taught.name: given_in(taught) for taught in own}
        kind = cls.name if cls else None
        if own and classes_for(given, kind, ontology) and (page := old or live.get(first.page)):
            places = {t.name: t.node for t in own if t.node is not None and old}
            origin = f"the correction {id}"
            found.append(Correction(page, given, kind, old is None, places, origin, tuple(own)))
    return found


def _id(page: str, values: Mapping[str, Value]) -> str:
    return blake2s(as_json([page, values]).encode(errors="replace"), digest_size=3).hexdigest()
