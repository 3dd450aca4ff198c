"""The wrappers that come with gleanery, one file for each engine."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files

from gleanery.forums.knowledge import table
from gleanery.ontology import Class
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.wdml import read_wdml

Stock = Mapping[str, list[Wrapper]]
"""By the engine's key."""


@cache
def stock_wrappers() -> Stock:
    paths = {key: files(__package__).joinpath(f"wdml/{key}.wdml") for key in table("engines")}
    return {key: read_wdml(path.read_bytes(), str(path)) for key, path in paths.items()}


def bound_to(wrapper: Wrapper, cls: Class) -> Wrapper:
    """The wrapper with its rules named for the user's class, where a stock wrapper has `Post`."""
    return replace(wrapper, records=tuple(replace(rule, name=cls.name) for rule in wrapper.records))
