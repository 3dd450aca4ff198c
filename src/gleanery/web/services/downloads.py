"""Results as a file."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from importlib.util import find_spec
from tempfile import TemporaryFile
from typing import IO, BinaryIO, cast

from starlette.responses import Response, StreamingResponse

from gleanery.export import FORMATS, Format, write_stream
from gleanery.ontology import Ontology
from gleanery.records import Record, is_filled
from gleanery.store.records import IdentityRules

_PIECE = 1 << 16
_OF_PLACES = ("geojson", "kml", "gml")


def formats_for(records: Sequence[Record], ontology: Ontology) -> list[str]:
    """Those that are installed, and that can hold some of these records."""
    classes = [(record, ontology.classes[record["@type"]]) for record in records]
    has_places = any(
        is_filled(r[name]) for r, cls in classes for name in IdentityRules(cls).geometries
    )
    has_posts = any(cls.origin == "forum" for _, cls in classes)
    fits = dict.fromkeys(_OF_PLACES, has_places) | {"mbox": has_posts}
    installed = (name for name, f in FORMATS.items() if not f.needs or find_spec(f.needs))
    return [name for name in installed if fits.get(name, True)]


def download(
    records: Iterable[Record], ontology: Ontology | None, format: Format, stem: str
) -> Response:
    """A reply with the file. It is written whole first, so a failure is not half a file."""
    with ExitStack() as stack:
        file = stack.enter_context(TemporaryFile())
        write_stream(records, ontology, cast(BinaryIO, file), format=format.name)
        stack.pop_all()
    name = f'attachment; filename="{stem}{format.extensions[0]}"'
    return StreamingResponse(_pieces(file), 200, {"content-disposition": name}, format.media_type)


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, _PIECE), b"")
