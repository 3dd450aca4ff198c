"""A bounded sample of each site's pages, from inputs of any size."""

import logging
from collections.abc import Iterable

from gleanery.documents import Document, Unreadable
from gleanery.errors import InputError

_PAGES = 12
_SITES = 30

_log = logging.getLogger(__name__)


def sample_sites(documents: Iterable[Document | Unreadable]) -> dict[str, list[Document]]:
    """The first pages of the first sites. What cannot be read is named in the log."""
    sites: dict[str, list[Document]] = {}
    passed_over = 0
    for document in documents:
        try:
            if isinstance(document, Unreadable):
                raise InputError(document.reason)
            if document.kind in ("empty", "binary"):
                raise InputError(f"it is {document.kind}, not a page")
            if document.site not in sites and len(sites) == _SITES:
                passed_over += 1
            elif len(pages := sites.setdefault(document.site, [])) < _PAGES:
                if document.kind == "html":
                    _ = document.tree  # a page past a limit is refused here
                pages.append(document)
        except InputError as error:
            _log.warning("%s: %s", document.source, error)
    if passed_over:
        _log.warning("only %d sites are studied; %d pages of others are not", _SITES, passed_over)
    if not any(sites.values()):
        raise InputError("no input could be read")
    return {site: pages for site, pages in sites.items() if pages}
