"""What is known about forums in general: the expressions and selectors in `data/`."""

from functools import cache
from importlib.resources import files
from typing import Any

import regex
import yaml


@cache
def table(name: str) -> dict[str, Any]:
    text = files(__package__).joinpath(f"data/{name}.yaml").read_text(encoding="utf-8")
    loaded: dict[str, Any] = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return loaded


@cache
def pattern(name: str) -> regex.Pattern[str]:
    """The expression of that name in `data/patterns.yaml`.

    Its alternatives share their group numbers.
    """
    return regex.compile(f"(?|{'|'.join(table('patterns')[name])})", regex.IGNORECASE)


def says(name: str, text: str) -> bool:
    return pattern(name).search(text) is not None


@cache
def selector(name: str) -> str:
    return f":is({', '.join(table('markup')[name])})"
