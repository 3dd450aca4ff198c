"""Telling a value that changed because its page is read differently from a change of the site."""

from collections.abc import Callable
from functools import cached_property

from gleanery.documents import Document
from gleanery.records import Value, is_filled
from gleanery.store.db import load
from gleanery.store.ingest.page_texts import PageTexts
from gleanery.store.records import Sighting
from gleanery.wrappers.rules import is_a_doubt

_Evidence = list[dict[str, Value]]


class Rereading:
    """A page that has the same bytes as before, or is read with other wrappers than before.

    With the same bytes, every difference is a correction. Otherwise the site may have changed as
    well, as it has in a redesign, and each value is held against the two copies of the page.
    """

    def __init__(
        self, is_same: bool, document: Document | None, earlier: Callable[[], Document | None]
    ) -> None:
        self.is_same = is_same
        self._new = PageTexts(document) if document else None
        self._earlier = earlier
        self.corrected: set[str] = set()
        """The properties that were corrected in any of the page's records."""

    @cached_property
    def _old(self) -> PageTexts | None:
        document = self._earlier()
        return PageTexts(document) if document else None

    def corrections(self, earlier: Sighting, sighting: Sighting) -> set[str]:
        """The sighting's changed properties that come from the reading, and not from the site."""
        old, new = load(earlier.evidence), load(sighting.evidence)
        # While its check failed the record kept an older value, and the site may have moved on.
        names = (name for name in sighting.news if not _has_failed(earlier, name))
        found = {n for n in names if self.is_same or self._is_correction(old.get(n), new.get(n))}
        self.corrected |= found
        return found

    def leaves_out(self, evidence: str) -> bool:
        """Whether a thing that is no longer read from the page is still in its place on it."""
        if self.is_same:
            return True
        texts = [entries[0]["context"] for entries in load(evidence).values() if entries]
        if not (self._new and self._old):
            return False
        shown = [(spots, text) for text in texts if (spots := self._old.spots_of(text))]
        return bool(shown) and all(spots & self._new.spots_of(text) for spots, text in shown)

    def _is_correction(self, old: _Evidence | None, new: _Evidence | None) -> bool:
        before, after = (
            [entry["context"] or entry["text"] for entry in entries or ()] for entries in (old, new)
        )
        if before == after:
            return True
        if old and new and old[0]["path"] == new[0]["path"]:
            return False
        if self._new is None:
            return not (old and new)
        is_still_there = all(map(self._new.has, before))
        if self._old is None:
            return is_still_there
        if is_still_there and all(map(self._old.has, after)):
            return True
        # Its texts have moved on, but if both places are on both copies, the layout has not.
        return all(self._old.spots_of(text) & self._new.spots for text in before) and all(
            self._new.spots_of(text) & self._old.spots for text in after
        )


def _has_failed(sighting: Sighting, name: str) -> bool:
    """Whether the property's check failed. A value that was only too doubtful has not failed."""
    warning = sighting.fields.get("@warnings", {}).get(name)
    return warning is not None and not (is_a_doubt(warning) or is_filled(sighting.fields.get(name)))
