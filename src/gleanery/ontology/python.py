"""A dataclass or a pydantic model, translated to the shape of the YAML form."""

import dataclasses
import inspect
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from gleanery.ontology.files import Location, Node
from gleanery.ontology.model import PROPERTY_KEYS, is_title_name
from gleanery.ontology.patterns import matching_whole

# In order: a bool is an int too.
_TYPES: dict[type, str] = {
    bool: "boolean",
    int: "integer",
    float: "number",
    Decimal: "number",
    date: "date",
    time: "time",
    timedelta: "duration",
    str: "text",
}
# By name, so that pydantic is never imported.
_PYDANTIC_TYPES = {"Url": "url", "EmailStr": "email", "Datetime": "date", "Date": "date"}
_BOUNDS = {"ge": "min", "gt": "min", "le": "max", "lt": "max"}


class _Field(NamedTuple):
    name: str
    hint: Any
    has_default: bool
    extras: list[Any]


def is_model(candidate: object) -> bool:
    return isinstance(candidate, type) and (
        dataclasses.is_dataclass(candidate) or hasattr(candidate, "model_fields")
    )


def translate_model(model: type) -> Node:
    """The model as a class, and the models that it holds as abstract ones."""
    classes: dict[str, Node] = {}
    models = [model]
    for current in models:
        place = _place(current)
        if current.__name__ in classes:
            place.fail(f"two models are named {current.__name__}; rename one")
        keys = {
            "abstract": current is not model,
            "properties": {
                field.name: _property(current, field, models, place)
                for field in _fields(current, place)
            },
        }
        classes[current.__name__] = Node.of(keys | getattr(current, "__gleanery__", {}), place)
    return Node.of({"classes": classes}, _place(model))


def _place(model: type) -> Location:
    try:
        return Location(inspect.getfile(model), inspect.getsourcelines(model)[1])
    except (OSError, TypeError):  # made in a notebook or at the prompt
        return Location(model.__name__)


def _fields(model: Any, place: Location) -> Iterator[_Field]:
    if not dataclasses.is_dataclass(model):
        for name, info in model.model_fields.items():
            yield _Field(name, info.annotation, not info.is_required(), [info])
        return
    try:
        hints = get_type_hints(model, include_extras=True)
    except NameError as error:
        place.fail(f"a type hint cannot be resolved: {error}; define it at the module's top level")
    for field in dataclasses.fields(model):
        has_default = (field.default, field.default_factory) != (dataclasses.MISSING,) * 2
        # Other libraries keep their own keys in a field's metadata.
        ours = {key: value for key, value in field.metadata.items() if key in PROPERTY_KEYS}
        yield _Field(field.name, hints[field.name], has_default, [ours])


def _property(model: type, field: _Field, models: list[type], place: Location) -> dict[str, Any]:
    keys: dict[str, Any] = {"required": not field.has_default}
    hint, extras = _unwrapped(field.hint, keys)
    stated = {key: value for extra in (*extras, *field.extras) for key, value in _keys(extra)}
    if get_origin(hint) is Literal or (isinstance(hint, type) and issubclass(hint, Enum)):
        options = [getattr(option, "value", option) for option in get_args(hint) or hint]
        keys["vocabulary"], hint = options, type(options[0]) if options else str
    if is_model(hint):
        keys["type"] = hint.__name__
        models += [] if hint in models else [hint]
    elif "type" not in stated:
        keys["type"] = _type_of(hint)
        if not keys["type"]:
            place.fail(
                f"{model.__name__}.{field.name} has the type {hint!r}, which says nothing of a "
                "page's text; name one, as in Annotated[dict, {'type': 'money'}]"
            )
        if keys["type"] == "text" and is_title_name(field.name, model.__name__):
            keys["type"] = "title"
        if "unit" in stated and keys["type"] != "duration":
            keys["type"] = "quantity"
    return keys | stated


def _unwrapped(hint: Any, keys: dict[str, Any]) -> tuple[Any, list[Any]]:
    """The type of one value, and what `Annotated` adds. Notes in `keys` how many there are."""
    extras: list[Any] = []
    while True:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated:
            hint, extras = arguments[0], extras + list(arguments[1:])
        elif origin in (Union, UnionType):
            options = [option for option in arguments if option is not NoneType]
            keys["required"] &= len(options) == len(arguments)
            hint = float if float in options else options[0]
        elif _is_list(origin or hint):
            keys.update(many=True, required=False)
            hint = arguments[0] if arguments else str
        else:
            return getattr(hint, "__supertype__", hint), extras


def _is_list(hint: Any) -> bool:
    is_collection = isinstance(hint, type) and issubclass(hint, Collection)
    return is_collection and not issubclass(hint, str | bytes | Mapping | Enum)


def _type_of(hint: Any) -> str | None:
    if hint is Any:
        return "text"
    if not isinstance(hint, type):
        return None
    plain = (name for base, name in _TYPES.items() if issubclass(hint, base))
    named = (name for ending, name in _PYDANTIC_TYPES.items() if hint.__name__.endswith(ending))
    return next(named, None) or next(plain, None)


def _keys(extra: Any) -> Iterable[tuple[str, Any]]:
    """The keys that a dict, a pydantic `Field` or one of its constraints gives."""
    if isinstance(extra, Mapping):
        yield from extra.items()
        return
    for attribute, key in _BOUNDS.items():
        if (bound := getattr(extra, attribute, None)) is not None:
            is_open = attribute.endswith("t") and isinstance(bound, int | float)
            yield key, bound + (1e-9 if key == "min" else -1e-9) if is_open else bound
    if pattern := getattr(extra, "pattern", None):
        yield "regex", matching_whole(getattr(pattern, "pattern", pattern))
    if hasattr(extra, "json_schema_extra"):
        yield "labels", [label for label in (extra.title, extra.alias) if label]
        yield "examples", [one for one in extra.examples or () if isinstance(one, str)]
        for constraint in extra.metadata:
            yield from _keys(constraint)
        if isinstance(extra.json_schema_extra, Mapping):
            yield from (
                pair for pair in extra.json_schema_extra.items() if pair[0] in PROPERTY_KEYS
            )
