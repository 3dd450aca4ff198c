"""A whole site from a seed: its ontology, its pages and their right records."""

import re
from dataclasses import dataclass

from fitting.madeup import frames, lists, singles, tables
from fitting.madeup.style import Style, rows
from fitting.madeup.subjects import BUILT_IN, Subject, subject
from fitting.madeup.values import Thing, things

SIZES = [2, 3, 3, 3, 4, 4, 5, 5, 6, 6, 8, 10, 12, 20, 30]


@dataclass(frozen=True)
class Site:
    name: str
    ontology: str
    pages: list[str]
    gold: list[dict]
    """For each page, `{"list": bool, "records": [{property: [accepted forms]}]}`."""
    kind: str


def list_form(style: Style, about: Subject) -> str:
    if about.name == "listing":
        return style.pick("list", ["cards", "cards", "items", "links"])
    if not about.of("title"):
        return style.pick("list", [*tables.FORMS, "cards", "items"])
    form = style.pick("list", lists.FORMS * 3 + tables.FORMS * 2)
    return "cards" if form == "links" and (about.of("website") or not about.of("url")) else form


def list_page(style: Style, about: Subject, form: str) -> tuple[str, list[Thing]]:
    size = style.pick("size", SIZES) + style.random.choice([0, 0, 1])
    made = things(style, about.shown, min(size, 5 if form == "columns" else 30))
    body = (tables if form in tables.FORMS else lists).body(style, about, made, form)
    plural = f"{about.name.title()}s".replace("ys", "ies").replace("ss", "s").replace("hs", "hes")
    title = style.pick("heading", [plural, f"All {plural.lower()}", *style.words("results")[:2]])
    title = title if style.language == "en" else style.words("results")[0]
    if about.name not in BUILT_IN and style.language == "en" and style.has("twin", 0.14):
        body = beside_its_twin(style, about, form, f"<h2>{plural}</h2>{body}")
    top = f"<h1>{title}</h1>" * style.has("h1", 0.75)
    top += f"<p>{len(made)} / {len(made) * 7}</p>" * style.has("count", 0.15)
    if style.has("pager", 0.25):
        body += style.tag("div", "pager", frames.menu(["1", "2", "3", "»"]))
    return frames.page(style, about, title, top + body), made


def beside_its_twin(style: Style, about: Subject, form: str, own: str) -> str:
    """The list and one of other things in the same markup, which only the headings tell apart."""
    others = things(
        style, about.shown, min(style.pick("twins", SIZES), 5 if form == "columns" else 30)
    )
    body = (tables if form in tables.FORMS else lists).body(style, about, others, form)
    heading = style.pick("twin heading", ["Facilities", "Archive", "Extras", "Services", "Others"])
    names = (about.name.lower(), heading.lower()) if style.has("twin names") else ("part", "part")
    parts = zip(names, (own, f"<h2>{heading}</h2>{body}"), strict=True)
    boxes = [f'<section class="{name}">{part}</section>' for name, part in parts]
    return "".join(boxes[:: -1 if style.has("twin first") else 1])


def stranger(style: Style, about: Subject) -> Subject | None:
    """A plainly different subject: named otherwise, and with none of the wanted properties."""
    if about.name in BUILT_IN or len(about.wanted) < 3:
        return None
    table, wanted = rows("subjects"), {field.name for field in about.wanted}
    naming, own = table[about.name]
    names = [
        name
        for name, (named, others) in table.items()
        if named != naming
        and not {*re.findall("[a-z_]+", own), *wanted} & {*re.findall("[a-z_]+", others)}
    ]
    return (
        subject(style, style.random.choice(names), listed=style.has("odd list")) if names else None
    )


def draft(seed: int) -> tuple[Subject, str, list[tuple[str, list[Thing]]]]:
    """The subject, the kind of markup, and each page with the things that it shows."""
    style = Style(seed)
    shape = style.pick("shape", ["single"] * 8 + ["list"] * 9 + ["nothing"] * 3)
    name, built_in = style.pick("subject", list(rows("subjects"))), ""
    if style.has("built in", 0.1):
        built_in = "product" if shape == "single" else style.pick("which", list(BUILT_IN))
        name = BUILT_IN[built_in][0]
    about = subject(style, name, listed=shape == "list", built_in=built_in)
    if shape == "single":
        made = things(style, about.shown, style.pick("pages", [1, 1, 1, 1, 2, 3, 3, 4, 5, 8]))
        pages = [(singles.page(style, about, thing), [thing]) for thing in made]
        return about, f"single-{singles.form_of(style)}", pages
    count = style.pick("pages", [1] * 6 + [2, 3])
    if shape == "list":
        form = list_form(style, about)
        return about, f"list-{form}", [list_page(style, about, form) for _ in range(count)]
    if style.has("stranger") and (other := stranger(style, about)):
        if style.has("odd list"):
            html = [list_page(style, other, list_form(style, other))[0] for _ in range(count)]
        else:
            html = [singles.page(style, other, t) for t in things(style, other.shown, count)]
        return about, "nothing-stranger", [(page, []) for page in html]
    kind = style.pick("empty", frames.empty_kinds(about))
    return about, f"nothing-{kind}", [(frames.empty(style, about, kind), [])]


def site(seed: int) -> Site:
    """The same site for the same seed, on any machine."""
    about, kind, pages = draft(seed)
    keys = [field.name for field in about.wanted] + ["text"] * (about.name == "listing")

    def forms(thing: Thing, key: str) -> list[str]:
        found = thing[key].gold if key in thing else []
        if about.name == "product" and key == "availability":
            return [form.title().replace(" ", "").replace("-", "") for form in found]
        return list(found)

    gold = [
        {"list": kind.startswith("list"), "records": [{k: forms(t, k) for k in keys} for t in made]}
        for _, made in pages
    ]
    return Site(f"{about.name.lower()}-{seed}", about.ontology, [p for p, _ in pages], gold, kind)
