"""Checking a user's regular expression when its file is read."""

import re
import warnings
from math import inf, log2

from gleanery.ontology.files import Node

# The `regex` module unrolls counted repeats as it compiles, where no timeout applies.
MAX_UNROLLED = 100_000
MAX_LENGTH = 10_000

_PIECE = re.compile(r"\\.|\[\^?\]?(?:\\.|[^]\\])*\]|\{\s*(\d+)[\d\s,]*\}|\S", re.DOTALL)
_CAPTURING = re.compile(r"\((?![?*])|\(\?P?<\w")


def checked_expression(node: Node, what: str) -> str:
    import regex

    text = node.text(what)
    if any(character in text for character in "\a\b\x1b"):
        node.fail(f"{what} lost a backslash to YAML's double quotes; use single quotes")
    if len(text) > MAX_LENGTH:
        node.fail(f"{what} is longer than {MAX_LENGTH:,} characters; use a vocabulary for words")
    # A comment can stand between a group and its count; `#` starts one only after `(?x)`.
    bare = re.sub(r"\(\?#[^)]*\)", "", text)
    if max(map(_unrolled_size, (text, bare, re.sub("#.*", "", bare)))) > MAX_UNROLLED:
        node.fail(f"{what} repeats more than {MAX_UNROLLED:,} times; use + or * instead")
    try:
        with warnings.catch_warnings(action="ignore"):
            regex.compile(text)
    except regex.error as error:
        cause = str(error).partition(" at position")[0]
        node.fail_at(getattr(error, "pos", 0) or 0, f"{what} is no regular expression: {cause}")
    except (RecursionError, OverflowError, ValueError, KeyError):
        node.fail(f"{what} is not a usable regular expression")
    return text


def repeated_groups(text: str) -> set[int]:
    """The numbers of the groups that are there to be repeated, as in `97[89](-?\\d){10}`."""
    opened: list[int] = []
    repeated, count = set(), 0
    for piece in _PIECE.finditer(text):
        if piece[0] == "(":
            captures = bool(_CAPTURING.match(text, piece.start()))
            count += captures
            opened.append(count if captures else 0)
        elif piece[0] == ")" and opened:
            number = opened.pop()
            if text.startswith(("{", "*", "+"), piece.end()):
                repeated.add(number)
    return repeated - {0}


def doublings(text: str, length: int) -> float:
    """At most how often backtracking doubles the work on a text of this length.

    It is infinite for all but plain syntax, and for a group that repeats without a fixed count.
    """
    if re.search(r"\(\?[^:]|\(\*|\[:", text):
        return inf
    totals, last = [0.0], 0.0
    for piece in _PIECE.finditer(text):
        sign = piece[0]
        if sign == "(":
            totals.append(0.0)
        elif sign == ")" and len(totals) > 1:
            last = totals.pop()
            totals[-1] += last
        elif sign in "?|":
            totals[-1] += 1
        elif sign[1:-1].isdecimal() and piece[1]:
            totals[-1] += last * int(piece[1][:10])
        elif sign in "*+" or piece[1]:
            totals[-1] += inf if last else log2(length + 1)
        elif sign == "{":
            return inf
        else:
            last = 0.0
    return sum(totals)


def _unrolled_size(text: str) -> int:
    sizes, last = [0], 0
    for piece in _PIECE.finditer(text):
        if piece[0] == "(":
            sizes.append(0)
        elif piece[0] == ")" and len(sizes) > 1:
            last = sizes.pop()
            sizes[-1] += last
        elif piece[1]:
            last *= max(1, int(piece[1][:10]))
            sizes[-1] += last
        else:
            last = 1
            sizes[-1] += 1
        if sizes[-1] > MAX_UNROLLED:
            break
    return sum(sizes)


def matching_whole(text: str) -> str:
    """The expression, with all that it matches as its first group and so as the value."""
    if not any(_CAPTURING.match(text, piece.start()) for piece in _PIECE.finditer(text)):
        return text
    shifted = re.sub(r"\\([1-9])|\\.", lambda m: f"\\{int(m[1]) + 1}" if m[1] else m[0], text)
    return f"({shifted})"
