"""Values that remember where they were written, so that every complaint can name its place."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import NoReturn

from gleanery.errors import GleaneryError, OntologyError, suggestion

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True, slots=True)
class Location:
    file: str
    line: int | None = None
    column: int | None = None
    error: type[GleaneryError] = OntologyError
    """What a fault in this file is raised as."""

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)

    def fail(self, message: str) -> NoReturn:
        raise self.error(f"{self}: {message}") from None


@dataclass(slots=True)
class Node:
    """A value of a file with its location: text, a list, a mapping or nothing.

    A scalar stays text until its reader asks for a flag or a number, so `no`, `1.10` and `6-7`
    mean what they say. Each method takes `what`, the value's name in a complaint.
    """

    value: "str | list[Node] | dict[str, Node] | None"
    place: Location
    key_place: Location | None = None
    """Where its key stands, for a value in a mapping."""
    written: str = ""
    """A scalar's lines in the file, up to its end, with blanks for what precedes it."""

    @classmethod
    def of(cls, value: object, place: Location) -> "Node":
        """Plain data as nodes at one place. Nodes within it keep their own; None is left out."""
        if isinstance(value, Node):
            return value
        if isinstance(value, dict):
            return cls({k: cls.of(v, place) for k, v in value.items() if v is not None}, place)
        if isinstance(value, list | tuple):
            return cls([cls.of(item, place) for item in value], place)
        return cls(str(value), place)

    @property
    def is_null(self) -> bool:
        return self.value is None or self.written.strip() in ("~", "null")

    def fail(self, message: str) -> NoReturn:
        self.place.fail(message)

    def fail_at_key(self, message: str) -> NoReturn:
        (self.key_place or self.place).fail(message)

    def fail_at(self, offset: int, message: str) -> NoReturn:
        """Complain about one character of a text, through any quotes, escapes and folded lines."""
        if not (self.written and self.place.line and isinstance(self.value, str)):
            self.fail(f"{message} (column {offset + 1} of {self.value!r})")
        at = -1
        for character in "".join(self.value[: offset + 1].split()):
            at = max(at, self.written.find(character, at + 1))
        before = self.written[: max(at, 0)].split("\n")
        line, column = self.place.line + len(before) - 1, len(before[-1]) + 1
        Location(self.place.file, line, column, self.place.error).fail(message)

    def text(self, what: str) -> str:
        if isinstance(self.value, dict | list):
            self.fail(f"{what} must be text; put it in quotes if it holds ':', '[' or '{{'")
        if not self.value or self.value.isspace():
            self.fail(f"{what} is empty; if it starts with '#', '&' or '!', put it in quotes")
        return self.value

    def choice(self, what: str, known: Collection[str]) -> str:
        if (text := self.text(what)) not in known:
            self.fail(f"{what} cannot be {text!r}; {suggestion(text, known)}")
        return text

    def flag(self, what: str) -> bool:
        if (flag := _FLAGS.get(self.text(what).lower())) is None:
            self.fail(f"{what} must be true or false, not {self.value!r}")
        return flag

    def number(self, what: str) -> int | float:
        try:
            number = float(self.text(what))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            self.fail(f"{what} must be a plain number such as 1250 or 0.5, not {self.value!r}")
        return int(number) if number.is_integer() else number

    def integer(self, what: str, least: int = 0) -> int:
        number = self.number(what)
        if not isinstance(number, int) or number < least:
            self.fail(f"{what} must be a whole number, {least} or more, not {self.value!r}")
        return number

    def items(self) -> "list[Node]":
        """A list's items. One value stands for a list of one."""
        if isinstance(self.value, list):
            return self.value
        return [] if self.is_null else [self]

    def texts(self, what: str) -> tuple[str, ...]:
        return tuple(item.text(f"an item of {what}") for item in self.items())

    def phrases(self, what: str) -> tuple[str, ...]:
        """Like `texts`, but a bare `price, cost`, which YAML takes for one text, is refused."""
        is_bare = self.written and not self.written.rstrip().endswith(("'", '"'))
        if is_bare and isinstance(self.value, str) and ", " in self.value:
            self.fail(f"{what}: write several as [{self.value}], and put a single one in quotes")
        return self.texts(what)

    def entries(self, what: str) -> "dict[str, Node]":
        """The entries of a mapping whose keys the user chooses."""
        if isinstance(self.value, dict):
            return self.value
        if not self.is_null:
            self.fail(f"{what} must be a mapping: 'name: value', with a space after each colon")
        return {}

    def fields(self, what: str, known: Collection[str]) -> "dict[str, Node]":
        """The entries of a mapping with fixed keys, without those that are left empty."""
        entries = self.entries(what)
        for key, node in entries.items():
            if key not in known:
                way_out = suggestion(key, known)
                if node.value is None and key.partition(":")[0] in known:
                    way_out = "put a space after the colon"
                elif node.value is None and len(entries) > 1:
                    way_out += "; within { }, a comma ends a value, so use [ ] or quotes"
                node.fail_at_key(f"{what} has the unknown key {key!r}; {way_out}")
        return {key: node for key, node in entries.items() if not node.is_null}

    def check_version(self, what: str, newest: int) -> None:
        """Refuse a file whose `version` is newer, before its new keys are taken for mistakes."""
        node = self.entries(what).get("version")
        if node and not node.is_null and node.number("version") > newest:
            node.fail(
                f"{what} is of version {node.value}, and this gleanery reads up to "
                f"version {newest}; upgrade gleanery"
            )
        if node and not node.is_null:
            node.integer("version", least=1)
