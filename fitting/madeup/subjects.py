"""What a site is about: the ontology's properties, and the fields that its pages show."""

import re
from dataclasses import dataclass, replace
from importlib.resources import files

import yaml

from fitting.madeup.names import fill
from fitting.madeup.style import Style, rows
from gleanery.language.labels import equivalents

TYPES = {"count": "integer", "year": "integer", "website": "url", "venue": "place"}
TYPES |= dict.fromkeys(["choice", "choices", "code", "time"], "text")
RIVAL_WORDS = ["Standard", "Group B", "Basic", "Special", "General", "Mixed"]
BUILT_IN = {
    "product": ("Product", "name", "price sku brand availability image regular_price"),
    "listing": ("Advert", "title", "url price date image"),
}


@dataclass(frozen=True)
class Field:
    name: str
    kind: str
    arguments: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()
    plain: bool = False
    """A reader can tell it with no label."""
    label: str = ""

    @property
    def many(self) -> bool:
        return self.kind == "choices" or "many" in self.arguments

    @property
    def options(self) -> list[str]:
        return self.arguments[0].replace("_", " ").split("/")

    @property
    def looks(self) -> str:
        """The same for fields that a reader might confuse."""
        if self.kind in ("choice", "choices", "quantity"):
            return self.arguments[-1][:12]
        return "place" if self.kind == "venue" else self.kind


@dataclass
class Subject:
    name: str
    ontology: str
    wanted: list[Field]
    shown: list[Field]

    def of(self, kind: str) -> Field | None:
        return next((field for field in self.shown if field.kind == kind), None)

    def wants(self, *kinds: str) -> bool:
        return any(field.kind in kinds for field in self.wanted)


def known(entry: str) -> Field:
    name, *limits = entry.split(":")
    pool = rows("properties")
    spec, *lists = pool.get(name) or pool[f"*{name}"]
    kind, *arguments = spec.split()
    labels, rivals = (tuple(filter(None, part.split(", "))) for part in lists)
    return Field(name, kind, tuple(limits or arguments), labels, rivals, name not in pool)


def declared(style: Style, field: Field) -> dict:
    """The property as a user might write it, with more or less care."""
    random = style.fixed(f"declare {field.name}")
    keys: dict = {"type": TYPES.get(field.kind, field.kind)}
    if field.many:
        keys["many"] = True
    if field.labels and style.has(f"labels {field.name}", 0.45):
        keys["labels"] = list(field.labels)
    if field.kind in ("quantity", "duration"):
        keys["unit"] = field.arguments[2] if field.kind == "quantity" else "min"
    if field.kind in ("choice", "choices") and (care := random.random()) < 0.65:
        some = random.randint(3, 8) if care < 0.4 else 2
        keys["vocabulary" if care < 0.4 else "examples"] = field.options[:some]
    if field.kind in ("code", "time") and (care := random.random()) < 0.65:
        form = field.arguments[0] if field.arguments else "1#:30"
        if care < 0.15 and field.arguments:
            signs = {"#": r"\d", "A": "[A-Z]", "a": "[a-z]", ".": r"\."}
            keys["regex"] = "".join(signs.get(sign, sign) for sign in form)
        else:
            keys["examples"] = [fill(style, form), fill(style, form)]
    if field.kind in ("number", "count", "integer", "year") and random.random() < 0.25:
        low, high = map(int, field.arguments or (1800, 2100))
        keys |= {"min": min(low, 0) if field.arguments else low, "max": high}
    if field.kind in ("person", "organization", "place", "venue") and random.random() < 0.2:
        keys["type"] = "text"
    return keys


def labelled(style: Style, field: Field, others: list[Field]) -> Field:
    """The field with its printed label, which none of the others could claim."""
    own = field.name.replace("_", " ")
    same = list(equivalents(own))
    english = next((n for n, word in enumerate(same) if re.search("[а-я]", word)), len(same))
    persian = [word for word in same if re.search("[ا-ی]", word)]
    later = [word for word in same[english:] if re.match("[a-z]", word)]
    choices = {
        "en": style.pick(f"source {own}", [[own]] * 4 + [field.labels, same[1:english][:3]]),
        "ru": [word for word in same if re.search("[а-я]", word)][:2],
        "fa": persian[:2],
        "de": later[:1],
        "xx": later[1:2],
    }[style.language]
    names = (word for other in others for word in (other.name.replace("_", " "), *other.labels))
    taken = {word for name in names for word in equivalents(name)}
    label = style.pick(f"label {own}", [word for word in choices if word not in taken] or [own])
    case = style.pick("case", [str.capitalize] * 5 + [str.title, str.upper, str.lower])
    return replace(field, label=case(field.label or label))


def rival(style: Style, field: Field) -> Field:
    name = style.random.choice(field.rivals).replace(" ", "_")
    arguments = ("/".join(RIVAL_WORDS),) if "choice" in field.kind else field.arguments
    label = ""
    if style.language in ("ru", "fa", "de"):
        label = style.word(
            f"rival {field.kind}" if f"rival {field.kind}" in rows("words") else "rival"
        )
    return Field(name, field.kind, arguments, label=label)


def subject(style: Style, name: str, *, listed: bool, built_in: str = "") -> Subject:
    random = style.random
    naming, names = rows("subjects")[name]
    pool = [known(word) for word in names.split()]
    title = Field(style.pick("title", ["name", "title"]), "title", (naming,), plain=True)
    if naming in ("person", "place", "organization", "team", "pet", "venue"):
        title = replace(title, name="name")
    titles = [] if naming == "none" else [title]
    if built_in:
        _, key, names = BUILT_IN[built_in]
        titles = [replace(title, name=key)]
        wanted, spare = titles + [known(word) for word in names.split()], [known("colour")]
        absent = [f for f in wanted[2:] if f.name == "regular_price" or random.random() < 0.35]
        ontology = (
            files("gleanery.ontology").joinpath(f"builtin/{built_in}.yaml").read_text("utf-8")
        )
    else:
        pool = sorted(pool, key=lambda field: pool.index(field) + random.uniform(0, 5))
        size = max(random.choice([1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 11]), 3 * (not titles))
        asked = titles if size < 3 or random.random() < 0.93 else []
        wanted, spare = asked + pool[:size], pool[size:]
        absent = []
        if len(wanted) > 3 and random.random() < 0.5:
            absent = random.sample(wanted[2:], 1 + (len(wanted) > 5 and random.random() < 0.4))
            absent = [f for f in absent if f.name != "city"]  # an address or a name may hold one
        if listed and titles and random.random() < 0.35:
            wanted.append(known("url"))
        keys: dict = {"from": "list"} if listed and random.random() < 0.25 else {}
        order = wanted[:1] + random.sample(wanted[1:], len(wanted) - 1)
        keys["properties"] = {field.name: declared(style, field) for field in order}
        ontology = yaml.safe_dump({"classes": {name: keys}}, allow_unicode=True, sort_keys=False)
    extra = [field for field in spare if random.random() < 0.3][:3]
    for field in wanted:
        if field.rivals and random.random() < (0.55 if field in absent else 0.1):
            if not (listed and field.kind == "longtext"):
                extra.append(rival(style, field))
    if listed and titles and style.has("links", 0.6):
        extra.append(known("url"))
    rest = [field for field in wanted if field not in absent and field.kind != "title"]
    shown = list({field.name: field for field in titles + rest + extra}.values())
    everything = {field.name: field for field in shown + wanted}.values()
    for n, field in enumerate(shown):
        others = [other for other in everything if other.name != field.name]
        if built_in:  # its regular price is shown only crossed out
            others = [other for other in others if other.name != "regular_price"]
        alone = all(other.looks != field.looks for other in others)
        shown[n] = labelled(style, replace(field, plain=field.plain and alone), others)
    return Subject(built_in or name, ontology, wanted, shown)
