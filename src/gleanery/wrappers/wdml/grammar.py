"""WDML's elements and attributes, as one table for the reader, the writer and the XSD."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from gleanery.values import Conventions
from gleanery.wrappers import model
from gleanery.wrappers.finds import KEEPS, TAKES, Find
from gleanery.wrappers.profiles import Profile, Taught

# Some names mean one thing in `<page>` and another in `<htmlbody>`, so a form has a key of its own.
STEPS = ("element", "elements", "choice", "text", "run", "skip")
_SPELLED = {"run": "record"}
_CSS = ("select", "without")
_CHOICES = {
    "take": TAKES,
    "keep": KEEPS,
    "by": model.RECORDS_BY,
    "decimal": (".", ","),
    "negative": ("parentheses",),
    "date_order": ("dmy", "mdy"),
    "type": model.OUTPUT_TYPES,
}
_COUNTS = ("span", "index", "part", "parts", "cell", "revision")
_SHARES = ("confidence", "filled")
_KINDS: dict[object, str] = {
    str: "text",
    int: "integer",
    float: "number",
    bool: "boolean",
    model.Cardinality: "cardinality",
}


@dataclass(frozen=True)
class Setting:
    """An attribute."""

    kind: str = "text"
    """`text`, `css`, `integer`, `count` (from 1), `number`, `share` (0 to 1), `boolean`,
    `cardinality`, `choice`, or `list`."""
    default: Any = None
    required: bool = False
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Form:
    """An element."""

    settings: Mapping[str, Setting] = field(default_factory=dict)
    children: tuple[str, ...] = ()
    single: tuple[str, ...] = ()
    """The children that it has at most once."""
    has_text: bool = False


def tag_of(key: str) -> str:
    return _SPELLED.get(key, key)


def settings_of(cls: type, *, but: tuple[str, ...] = ()) -> dict[str, Setting]:
    """An attribute for each plain field of a dataclass."""
    hints = get_type_hints(cls)
    settings = {}
    for spec in fields(cls):
        if spec.compare and spec.name not in but and (kind := _kind(spec.name, hints[spec.name])):
            required = spec.default is MISSING
            default = None if required else spec.default
            settings[spec.name] = Setting(kind, default, required, _CHOICES.get(spec.name, ()))
    return settings


def _kind(name: str, hint: Any) -> str | None:
    if get_origin(hint) is UnionType or NoneType in get_args(hint):
        hint = get_args(hint)[0]
    if hint == tuple[str, ...]:
        return "list"
    if hint not in _KINDS:
        return None
    special = {"css": _CSS, "choice": _CHOICES, "count": _COUNTS, "share": _SHARES}
    return next((kind for kind, names in special.items() if name in names), _KINDS[hint])


def _bound(cls: type) -> dict[str, Setting]:
    return {"bind": Setting(required=True), **settings_of(cls, but=("name",))}


@cache
def forms() -> dict[str, Form]:
    sections = ("resources", "output", "page", "htmlbody")
    targets = ("destination", "schema", "connectionString")
    return {
        "WDML": Form({"version": Setting("count"), "ontology": Setting()}, ("wrapper",)),
        "wrapper": Form(
            settings_of(model.Wrapper, but=("marks",)), (*sections, "taught"), sections
        ),
        "resources": Form({}, ("url", "exclude")),
        "output": Form({"type": settings_of(model.Output)["type"]}, targets, targets),
        **dict.fromkeys(("url", "exclude", *targets), Form(has_text=True)),
        "taught": Form(settings_of(Taught)),
        "page": Form({}, ("mark", "record", "cut"), ("cut",)),
        "mark": Form({"select": Setting("css", required=True)}),
        "record": Form(_bound(model.RecordRule), ("field", "record")),
        "field": Form(
            _bound(model.Field) | settings_of(Conventions),
            ("find", "spare", "rival", "profile"),
            ("spare", "rival", "profile"),
        ),
        **dict.fromkeys(("find", "spare", "rival"), Form(settings_of(Find))),
        "profile": Form(settings_of(Profile)),
        "cut": Form({"digest": Setting(required=True)}, ("landmark",)),
        "landmark": Form(settings_of(model.Landmark, but=("text",)), has_text=True),
        "htmlbody": Form({}, STEPS),
        "element": Form(settings_of(model.Element), ("attribute", *STEPS)),
        "attribute": Form(settings_of(model.Attribute)),
        "elements": Form(settings_of(model.Group), STEPS),
        "choice": Form(settings_of(model.Choice), STEPS),
        "text": Form(settings_of(model.Text, but=("literal",)), has_text=True),
        "run": Form(_bound(model.Run), (*STEPS, "field")),
        "skip": Form(),
    }
