"""The ways to print a thing's values, with their labels or without."""

from fitting.madeup.style import Style, each
from fitting.madeup.subjects import Field, Subject
from fitting.madeup.values import Thing, money, unit

PAIRS = {
    "table": ("table", "tr", "<th>{label}</th>", "td"),
    "cells": ("table", "tr", "<td>{label}{colon}</td>", "td"),
    "dl": ("dl", "", "<dt>{label}{colon}</dt>", "dd"),
    "bold": ("div", "p", "<b>{label}:</b> ", ""),
    "lines": ("div", "div", "{label}: ", ""),
    "items": ("ul", "li", "<span>{label}{colon}</span> ", "span"),
    "dashes": ("ul", "li", "{label} – ", ""),
    "boxes": ("div", "div", "<div>{label}{colon}</div>", "div"),
    "headings": ("section", "", "<h4>{label}</h4>", "p"),
    "breaks": ("p", "", "<strong>{label}:</strong> ", ""),
    "captions": ("div", "div", "", "strong"),
    "icons": ("div", "div", '<img src="/i/{name}.svg" alt="{label}"> ', "span"),
}
ICONS = {"place": "map-marker", "date": "calendar", "person": "user", "duration": "clock"}


def details(style: Style, subject: Subject, *apart: str) -> list[Field]:
    """The fields in the site's order, without the title, the link and the kinds set apart."""
    fields = [field for field in subject.shown if field.kind not in ("title", "url", *apart)]
    return sorted(fields, key=lambda field: style.fixed(f"order {field.name}").random())


def printed(style: Style, field: Field, thing: Thing) -> str:
    """The value's markup. A price may stand beside a former one, which then joins the thing."""
    value = thing[field.name]
    if field.name == "price" and field.plain and style.has("sales", 0.3):
        if style.random.random() < 0.6:
            old = money(style, float(value.gold[0]) * 1.3 + 2)
            thing["regular_price"] = old
            struck = style.tag(style.pick("struck", ["del", "s"]), "old_price", old.html)
            return style.pick("sale", ["{0} {1}", "{1} {0}"]).format(struck, value.html)
    if field.name in ("status", "availability", "level") and style.has("drawn", 0.25):
        slug = value.text.lower().replace(" ", "-")
        forms = [f'<img src="/i/{slug}.png" alt="{value.text}">', f'<img src="/i/{slug}.png">']
        return style.pick("drawing", [*forms, f'<span class="{field.name} {slug}"></span>'])
    return value.html


def heading(style: Style, field: Field) -> tuple[str, bool]:
    """The label, and whether it states the unit in the value's place."""
    if field.kind == "quantity" and style.has("unit in label", 0.25):
        form = style.pick("unit form", ["{} ({})", "{}, {}"])
        return form.format(field.label, unit(style, field.arguments[2])), True
    return field.label, False


def pairs(style: Style, fields: list[Field], thing: Thing, form: str) -> str:
    """Each value with its label."""
    outer, row, lead, cell = PAIRS[form]
    colon, lines = style.pick("colon", ["", ":"]), []
    for field in fields:
        label, stated = heading(style, field)
        if field.name in thing:
            value = thing[field.name].figure if stated else printed(style, field, thing)
        elif style.has("empty rows", 0.3):
            value = style.pick("blank", ["", "—", "N/A"])
        else:
            continue
        role = field.name if style.has("classes on values", 0.4) else "value"
        line = lead.format(label=label, colon=colon, name=field.name)
        line += style.tag(cell, role, value) if cell else value
        line += {"captions": f" <small>{label}</small>", "breaks": "<br>"}.get(form, "")
        lines.append(f"<{row}>{line}</{row}>" if row else line)
    return style.tag(outer, "details", "\n".join(lines)) if lines else ""


def phrase(style: Style, field: Field, thing: Thing, classed: bool = False) -> str:
    """The value with as little of a label as a reader needs."""
    value = printed(style, field, thing)
    if field.kind == "image":
        return value
    if field.kind == "count" and style.has(f"noun {field.name}", 0.75):
        return style.pick("noun", ["{} {}", "<b>{}</b> {}"]).format(value, field.label.lower())
    if classed and style.naming == "telling" and style.has("classes only", 0.6):
        return value
    if field.plain and style.has(f"bare {field.name}", 0.85):
        if field.name == "author" and style.language == "en" and style.has("by"):
            return f"by {value}"
        if field.kind in ICONS and style.has("icons", 0.2):
            return f'<i class="icon icon-{ICONS[field.kind]}"></i> {value}'
        return f"★ {value}" if field.name == "rating" else value
    form = style.pick("phrase", ["{}: {}", "{}: {}", "<span>{}:</span> {}", "{} <b>{}</b>"])
    return form.format(field.label, value)


def loose(style: Style, fields: list[Field], thing: Thing) -> str:
    """Each value in an element of its own."""
    parts = []
    for field in fields:
        if field.name in thing:
            element = style.pick(style.pick("alike", ["", field.name]), ["p", "div", "span"])
            element = "div" if field.many else element
            parts.append(style.tag(element, field.name, phrase(style, field, thing, True)))
    return "\n".join(parts)


def divided(style: Style, fields: list[Field], thing: Thing, divider: str = "") -> str:
    divider = divider or style.pick("divider", [" · ", " | ", " — ", " • "])
    return divider.join(phrase(style, field, thing) for field in fields if field.name in thing)


def block(style: Style, fields: list[Field], thing: Thing, form: str) -> str:
    """The values in one of `PAIRS`, or `loose`, `divided`, `bullets` or `across`."""
    if form == "loose":
        return loose(style, fields, thing)
    if form == "divided":
        return style.tag("div", "meta", divided(style, fields, thing))
    present = [field for field in fields if field.name in thing]
    if form == "bullets":
        return f"<ul>{each('li', (phrase(style, field, thing) for field in present))}</ul>"
    if form == "across":
        values = each("td", (printed(style, field, thing) for field in present))
        return f"<table><tr>{each('th', (f.label for f in present))}</tr><tr>{values}</tr></table>"
    return pairs(style, fields, thing, form)


def title(subject: Subject, thing: Thing, linked: bool = True) -> str:
    field = subject.of("title")
    text = thing[field.name].html if field else ""
    return f'<a href="{thing["url"].text}">{text}</a>' if linked and "url" in thing else text
