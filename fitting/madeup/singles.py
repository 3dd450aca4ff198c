"""Pages about one thing."""

import json
from html import escape

from fitting.madeup import facts, frames
from fitting.madeup.style import Style, each
from fitting.madeup.subjects import Field, Subject
from fitting.madeup.values import Thing, make

FORMS = [*facts.PAIRS, "table", "dl", "bold", "loose", "loose", "loose", "bullets", "divided"]
SCHEMA = {"title": "name", "summary": "description", "phone": "telephone", "colour": "color"}
SCHEMA |= {"published": "datePublished", "date_posted": "datePosted", "authors": "author"}
META = {"title": "title", "longtext": "description", "image": "image"}
CITED = {"author": "author", "authors": "author", "doi": "doi", "published": "date"}


def form_of(style: Style) -> str:
    return style.pick("single", [*FORMS, "across"])


def term(field: Field) -> str:
    first, *rest = field.name.split("_")
    return SCHEMA.get(field.name, first + "".join(map(str.title, rest)))


def embedded(style: Style, subject: Subject, thing: Thing) -> str:
    """Some of the values once more, as JSON-LD, microdata or meta tags."""
    form = style.pick("embedded", [""] * 9 + ["json", "json", "micro", "og:", "citation_", "DC."])
    data, tags = {}, []
    for field in subject.shown:
        if field.name in thing and (field.kind == "title" or style.has(f"data {field.name}", 0.7)):
            value = thing[field.name]
            forms = [value.text] if field.kind in ("quantity", "duration") else value.gold
            data[term(field)] = forms if field.many else forms[0]
            key = META.get(field.kind) or (form != "og:" and CITED.get(field.name))
            if form == "micro" or (key and field.rivals + field.labels + field.arguments):
                where = f'itemprop="{term(field)}"' if form == "micro" else f'name="{form}{key}"'
                where = where.replace('name="og', 'property="og')
                tags += [f'<meta {where} content="{escape(text)}">' for text in forms]
    kind = subject.name.title()
    if form == "json":
        if "price" in data:
            data["offers"] = {"@type": "Offer", "price": data.pop("price")}
        data = {"@context": "https://schema.org", "@type": kind, **data}
        return f'<script type="application/ld+json">{json.dumps(data)}</script>'
    if form == "micro":
        return f'<div itemscope itemtype="https://schema.org/{kind}">{"".join(tags)}</div>'
    return "".join(tags) if form else ""


def section(style: Style, field: Field, thing: Thing) -> str:
    """A long text in paragraphs, or a list, mostly under its own heading."""
    value = thing[field.name]
    if field.many:
        body = f"<ul>{each('li', value.gold)}</ul>"
    else:
        body = f"<p>{value.html.replace('. ', style.pick('parted', ['. ', '.</p> <p>']))}</p>"
    if field.many or not field.plain or style.has("headed"):
        body = each(style.pick("subheading", ["h2", "h3"]), [field.label]) + body
    return style.tag("div", field.name, body) if style.has("boxed", 0.7) else body


def strip(style: Style, subject: Subject) -> str:
    """Other things of the same class, which are not what the page is about."""
    title, cards = subject.of("title"), []
    fields = [field for field in subject.shown[1:3] if field.kind != "longtext"]
    for n in range(style.pick("strip size", [2, 3, 4, 6])):
        values = facts.loose(style, fields, {field.name: make(style, field) for field in fields})
        link = f'<a href="/other/{n}">{make(style, title).html}</a>'
        cards.append(style.tag("div", "card", style.pick("h", [link, f"<h3>{link}</h3>"]) + values))
    top = f"<h2>{style.pick('strip', style.words('related'))}</h2>" * style.has("named strip", 0.8)
    return style.tag(style.pick("strip tag", ["div", "aside"]), "related", top + "".join(cards))


def page(style: Style, subject: Subject, thing: Thing) -> str:
    form, name = form_of(style), facts.title(subject, thing)
    fields = facts.details(style, subject, "image")
    long = [f for f in fields if f.kind == "longtext" or (f.many and style.has("sections", 0.4))]
    fields = [field for field in fields if field not in long]
    first = [field for field in fields if field.plain and style.has(f"top {field.name}", 0.35)]
    fields = [field for field in fields if field not in first]
    if style.has("rows move", 0.15):
        style.random.shuffle(fields)
    element = style.pick("title tag", ["h1"] * 10 + ["h2", "h2", "row"])
    top = style.tag(element, "title", name) if name else ""
    if name and element == "row":
        top, fields = "", [subject.of("title"), *fields]
        form = form if form in facts.PAIRS else "table"
    parts = [facts.block(style, fields, thing, form) if fields else ""]
    sections = "".join(section(style, field, thing) for field in long if field.name in thing)
    parts.insert(style.has("text last", 0.7), sections)
    parts.insert(
        0, facts.block(style, first, thing, style.pick("top", ["loose"] * 3 + ["divided"]))
    )
    parts.insert(0, top)
    if "image" in thing:
        alt = f'<img alt="{name}"' if style.has("alt") else "<img"
        parts.insert(style.pick("image at", [0, 1, 2]), thing["image"].html.replace("<img", alt))
    if style.has("button", 0.3):
        parts.append(f"<button>{style.pick('action', style.words('action'))}</button>")
    body = "\n".join(parts)
    if style.has("wrapped", 0.6):
        body = style.tag(style.pick("wrapper", ["div", "article"]), subject.name.lower(), body)
    if len(subject.shown) > 1 and name and style.has("related", 0.3):
        body += strip(style, subject)
    if style.has("opinions", 0.15):
        body += frames.opinions(style)
    if subject.wants("money") and style.has("delivery", 0.12):
        body += "<h3>Delivery</h3>" + frames.delivery(style)
    return frames.page(style, subject, name or subject.name, body, embedded(style, subject, thing))
