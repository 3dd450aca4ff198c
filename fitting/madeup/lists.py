"""Lists whose entries are cards, items or lines."""

import re
from html import unescape

from fitting.madeup import facts
from fitting.madeup.style import Style
from fitting.madeup.subjects import Field, Subject
from fitting.madeup.values import Thing, Value

FORMS = ["cards"] * 6 + ["items", "items", "links", "terms", "lines", "flat"]
INSIDES = ["loose"] * 9 + ["divided"] * 3 + ["bullets", "bold", "dl", "lines", "items", "breaks"]


def entry(style: Style, subject: Subject, fields: list[Field], thing: Thing, form: str) -> str:
    name = facts.title(subject, thing, linked=form != "links")
    if form in ("items", "lines"):
        before = [
            field for field in fields if field.plain and field.kind in ("time", "code", "date")
        ]
        before = before[: style.has("prefix before title")]
        lead = facts.divided(style, before, thing)
        name = style.pick("stress", ["{}", "<b>{}</b>", "<span>{}</span>"]).format(name) * bool(
            name
        )
        rest = [field for field in fields if field not in before]
        if form == "items" and style.has("spans"):
            line = f"{lead} {name} {facts.loose(style, rest, thing)}"
        else:
            divider = style.pick("line divider", [" – ", " | ", " · ", "<br>"])
            parts = [f"{lead} {name}".strip(), facts.divided(style, rest, thing, divider)]
            line = divider.join(filter(None, parts))
            if form == "lines":
                return line + "<br>" * (1 + (divider == "<br>"))
        return style.tag("li", "entry", line)
    picture = thing["image"].html if "image" in thing else ""
    fields = [field for field in fields if field.kind != "image"]
    apart = [f for f in fields if f.plain and (f.kind == "longtext" or style.has(f.name, 0.2))]
    above = [field for field in apart if field.kind != "longtext" and style.has("above", 0.3)]
    inside = facts.block(
        style, [f for f in fields if f not in apart], thing, style.pick("in", INSIDES)
    )
    inside += facts.loose(style, [field for field in apart if field not in above], thing)
    over = facts.loose(style, above, thing)
    if form == "terms":
        return f"<dt>{name}</dt><dd>{picture}{over} {inside}</dd>"
    element = style.pick("name tag", ["h2", "h3", "h3", "h4", "div", "strong"])
    top = style.tag("h3" if form == "flat" else element, "title", name) if name else ""
    if form == "flat":
        return f"{top}{picture}{over} {inside}" + "<hr>" * style.has("rules")
    if style.has("inner box", 0.3):
        inside = style.tag("div", "body", inside)
    body = f"{picture}{over} {top} {inside}"
    if form == "links" and "url" in thing:
        return style.tag(
            "a", "card", re.sub("</?a\\b[^>]*>", "", body), f' href="{thing["url"].text}"'
        )
    if style.has("actions", 0.3):
        action = style.pick("action", style.words("action"))
        linked = "url" in thing and style.has("action links")
        body += (
            f' <a href="{thing["url"].text}">{action}</a>'
            if linked
            else f" <button>{action}</button>"
        )
    role = style.pick("role", ["card", "result", subject.name.lower()])
    return style.tag(style.pick("card tag", ["div", "div", "article", "li"]), role, body)


def grouped(style: Style, subject: Subject, things: list[Thing]):
    """The field that headings show, if any, and the things under each heading."""
    kinds = ("choice", "date", "place")
    fields = [f for f in subject.shown[1:] if f.plain and f.kind in kinds and f.name in things[0]]
    if not fields or len(things) < 4 or len(subject.shown) < 4 or not style.has("groups", 0.2):
        return None, [things]
    field, size = fields[0], max(2, len(things) // 3)
    groups = [things[n : n + size] for n in range(0, len(things), size)]
    for group in groups:
        value = next((t[field.name] for t in group if field.name in t), things[0][field.name])
        for thing in group:
            thing[field.name] = value
    return field, groups


def body(style: Style, subject: Subject, things: list[Thing], form: str) -> str:
    over, groups = (
        (None, [things]) if subject.name == "listing" else grouped(style, subject, things)
    )
    fields = [field for field in facts.details(style, subject) if field != over]
    parts = []
    for group in groups:
        entries = [entry(style, subject, fields, thing, form) for thing in group]
        if subject.name == "listing":
            for thing, html in zip(group, entries, strict=True):
                text = " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())
                thing["text"] = Value(text, [text])
        outer = "ul" if entries[0].startswith("<li") else "dl" if form == "terms" else "div"
        if form in ("cards", "items") and len(group) > 2 and style.has("adverts", 0.12):
            advert = (
                '<a href="https://ads.example/go">Switch your broadband</a> <small>Advert</small>'
            )
            entries.insert(2, style.tag("li" if outer == "ul" else "div", "promo", advert))
        top = f"<h2>{group[0][over.name].html}</h2>" if over else ""
        part = top + style.tag(outer, "list", "\n".join(entries))
        parts.append(f"<section>{part}</section>" if over and style.has("sectioned") else part)
    return "\n".join(parts)
