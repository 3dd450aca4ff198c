"""Keeping what a sources file takes from the environment out of all that a crawl writes.

`${SHOP_KEY}` becomes `__SHOP_KEY__` in addresses and in replies, and is put back only in a request
to the source's own site. So nothing beyond the client ever holds it.
"""

import html
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import quote, unquote

_CREDENTIAL = re.compile(r"(?i)key|token|secret|pass|pwd|auth|sig|cookie|session|code")
_TOKEN = re.compile(r"(?=.*\d)(?=.*[A-Za-z])\S{8,}|\S{20,}")
_PARTS = re.compile(r"(?:^|[?&;]\s*)([\w.-]+)=([^&;#\s]{4,})|^\w+ (\S{8,})$")
_SHORTEST = 4  # less is `en` or `1`, which every page has
_IN_URL = "%!$&'()*+,;=:@/?"
_PIECE = 1 << 20


@dataclass(frozen=True, repr=False)
class Secrets:
    """The secret values of one source, and the placeholders that stand for them."""

    values: Mapping[str, str] = field(default_factory=dict)
    """Each value, by its placeholder."""

    @classmethod
    def of(cls, variables: Mapping[str, str]) -> "Secrets":
        """The secrets in these environment variables.

        A server echoes only parts of a URL, a cookie line or a `Bearer` value, so the parts count
        too.
        """
        values = {}
        for name, value in variables.items():
            if "://" not in value and len(value) >= _SHORTEST:
                values[f"__{name}__"] = value
            for number, (part, text, bearer) in enumerate(_PARTS.findall(value), 1):
                if bearer or _CREDENTIAL.search(part) or _TOKEN.fullmatch(text):
                    values[f"__{name}_{number}__"] = bearer or text
        return cls(values)

    def __bool__(self) -> bool:
        return bool(self.values)

    def hide(self, text: str) -> str:
        if not self.values:
            return text
        return self.hide_bytes(text.encode(errors="surrogatepass")).decode(errors="surrogatepass")

    def hide_bytes(self, data: bytes) -> bytes:
        for pattern, name in self._patterns:
            data = pattern.sub(name, data)
        return data

    def hide_file(self, file: Path) -> None:
        """Rewrite a large file in pieces, each cut at a character that no secret contains."""
        with file.open("rb") as stream, NamedTemporaryFile(dir=file.parent, delete=False) as hidden:
            rest = b""
            while piece := stream.read(_PIECE):
                data = rest + piece
                end = max(map(data.rfind, (b"\n", b"<", b'"'))) + 1 or len(data)
                hidden.write(self.hide_bytes(data[:end]))
                rest = data[end:]
            hidden.write(self.hide_bytes(rest))
        Path(hidden.name).replace(file)

    def reveal(self, text: str, *, in_url: bool = False) -> str:
        for name, value in self.values.items():
            text = text.replace(name, quote(value, safe=_IN_URL) if in_url else value)
        return text

    @cached_property
    def _patterns(self) -> list[tuple[re.Pattern[bytes], bytes]]:
        """The pattern and the placeholder of each secret, the longest first.

        A plain word may also be a category's name, so it is hidden only within an address.
        """
        patterns = []
        for name, value in sorted(self.values.items(), key=lambda pair: -len(pair[1])):
            forms = "|".join(map(re.escape, sorted(set(_spellings(value)), key=len, reverse=True)))
            is_plain = not _TOKEN.fullmatch(value) and not _CREDENTIAL.search(name)
            pattern = (
                rf"(?<=[=/?&])(?:{forms})(?![\w%.>-])" if is_plain or len(value) < 6 else forms
            )
            patterns.append((re.compile(pattern.encode(errors="surrogatepass")), name.encode()))
        return patterns


def _spellings(value: str) -> Iterator[str]:
    for text in (value, unquote(value)):
        yield from (text, html.escape(text), text.replace("/", "\\/"))
        yield from (quote(text, safe=safe, errors="surrogatepass") for safe in ("", _IN_URL))
