"""Telling a file's syntax by its content, since `.owl` and `.xml` say nothing about it."""

import re
from typing import Literal

from gleanery.decoding import ascii_compatible

Syntax = Literal["yaml", "turtle", "xml", "other owl", "html"]

_OPENINGS: dict[Syntax, str] = {
    "other owl": r"(?:Prefix|Ontology)\s*(?:\(|:\s+(?:[\w-]*:\s*)?<)"
    r'|\[?\s*\{\s*"@(?:context|id|graph)"',
    "turtle": r"@prefix\b|@base\b|(?i:prefix\s+[\w-]*:\s*<|base\s+<)"
    r"|<[^\s<>]+>\s+(?:a\s|<\w+:[^\s<>]*[/#:]\w*>)",
    "html": r"(?i)<!doctype\s+html|<html",
    "xml": "<",
}


def syntax_of(data: bytes | str) -> Syntax:
    """The syntax that the file is written in.

    `other owl` is JSON-LD, the functional or the Manchester syntax, which are not read.
    """
    text = data if isinstance(data, str) else ascii_compatible(data).decode(errors="replace")
    start = re.match(r"(?:[\s\ufeff]|#[^\r\n]*)*+", text)
    opening = text[start.end() if start else 0 :][:2000]
    return next((name for name, sign in _OPENINGS.items() if re.match(sign, opening)), "yaml")
