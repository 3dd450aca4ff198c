"""The resources that were saved with a page, such as its style sheets."""

from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

# Far above any style sheet; a link to a video beside the page must not load it.
_MAX_BYTES = 4 << 20


def file_beside(page: Path, link: str) -> bytes | None:
    """The file that a relative link names, if it lies in the page's own folder or below."""
    try:
        parts = urlsplit(link.strip())
        if parts.scheme or parts.netloc:
            return None
        folder = page.parent.resolve()
        # wget keeps a link's query in the name of the file.
        for name in (parts.path, f"{parts.path}?{parts.query}"):
            file = (folder / unquote(name)).resolve()
            if file.is_relative_to(folder) and file.is_file():
                return file.read_bytes() if file.stat().st_size <= _MAX_BYTES else None
    except (OSError, ValueError, RuntimeError):  # a name that no file can have, or a loop of links
        return None
    return None


def part_of(parts: Mapping[str, bytes], link: str, base_url: str | None) -> bytes | None:
    """The part of a single-file page that a link names."""
    try:
        return parts.get(link) or parts.get(urldefrag(urljoin(base_url or "", link.strip())).url)
    except ValueError:
        return None
