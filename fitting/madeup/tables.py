"""Lists that are tables."""

from fitting.madeup import facts
from fitting.madeup.lists import grouped
from fitting.madeup.style import Style, each
from fitting.madeup.subjects import Field, Subject
from fitting.madeup.values import Thing, figure

FORMS = ["table"] * 5 + ["headless", "tiers", "columns", "twice", "tworows", "grid"]


def cell(style: Style, subject: Subject, field: Field, thing: Thing, headed: bool = True) -> str:
    if field.kind == "title":
        return facts.title(subject, thing)
    if field.name not in thing:
        return style.pick("blank", ["", "", "—"])
    if not headed:
        return facts.phrase(style, field, thing)
    stated = facts.heading(style, field)[1]
    return thing[field.name].figure if stated else facts.printed(style, field, thing)


def header(style: Style, labels: list[str], form: str) -> str:
    if form == "headless":
        return ""
    if form == "tiers" and len(labels) > 2:
        top = f'<th rowspan="2">{labels[0]}</th><th colspan="{len(labels) - 1}">{style.brand}</th>'
        return f"<tr>{top}</tr><tr>{each('th', labels[1:])}</tr>"
    shape = style.pick("header", ["<th>{}</th>"] * 5 + ["<td><b>{}</b></td>", "<td>{}</td>"])
    row = f"<tr>{''.join(map(shape.format, labels))}</tr>"
    return f"<thead>{row}</thead>" if style.has("thead") else row


def body(style: Style, subject: Subject, things: list[Thing], form: str) -> str:
    fields = facts.details(style, subject)
    if title := subject.of("title"):
        fields.insert(style.pick("title column", [0, 0, 0, 1]) * (form != "columns"), title)

    def cells(thing: Thing, shown: list[Field], element: str = "td") -> str:
        texts = [cell(style, subject, field, thing, form != "headless") for field in shown]
        if not style.has("cell classes", 0.35):
            return each(element, texts)
        return "".join(style.tag(element, f.name, t) for f, t in zip(shown, texts, strict=True))

    def labels(shown: list[Field]) -> list[str]:
        named = subject.name.title() if style.has("class as header", 0.3) else ""
        return [(f == title and named) or facts.heading(style, f)[0] for f in shown]

    if form == "grid":
        lines = [style.tag("div", "row", cells(thing, fields, "div")) for thing in things]
        return f"<div>{style.tag('div', 'head', each('div', labels(fields)))}{''.join(lines)}</div>"
    if form == "columns":
        lines = [
            f"<th>{label}</th>"
            + each(
                "th" if field == title else "td", (cell(style, subject, field, t) for t in things)
            )
            for field, label in zip(fields, labels(fields), strict=True)
        ]
        return f"<table>{each('tr', lines)}</table>"
    if form == "twice":
        couples = [things[n : n + 2] for n in range(0, len(things), 2)]
        lines = ["".join(cells(thing, fields) for thing in couple) for couple in couples]
        return f"<table>{header(style, labels(fields) * 2, form)}{each('tr', lines)}</table>"
    over, groups = grouped(style, subject, things) if form == "table" else (None, [things])
    fields = [field for field in fields if field != over]
    below = [f for f in fields[2:] if f != title][-2:] if form == "tworows" else []
    fields = [field for field in fields if field not in below]
    spans = over and style.has("rowspan")
    numbered, striped = not over and style.has("numbered", 0.2), style.has("striped", 0.3)
    acts = style.has("action column", 0.15)
    heads = [over.label] if spans else ["#"] * numbered
    heads += labels(fields) + [""] * acts
    lines = [header(style, heads, form)]
    for group in groups:
        if over and not spans:
            lines.append(f'<tr><th colspan="{len(heads)}">{group[0][over.name].html}</th></tr>')
        for n, thing in enumerate(group):
            row = f"<td>{n + 1}</td>" * numbered + cells(thing, fields)
            row += f"<td><button>{style.words('action')[0]}</button></td>" * acts
            if spans and n == 0:
                row = f'<td rowspan="{len(group)}">{thing[over.name].html}</td>{row}'
            stripe = f' class="{("odd", "even")[n % 2]}"' * striped
            lines.append(f"<tr{stripe}>{row}</tr>")
            if below:
                more = facts.divided(style, below, thing)
                lines.append(f'<tr><td colspan="{len(heads)}">{more}</td></tr>')
    summed = [field for field in fields[1:] if field.kind in ("count", "integer")]
    if summed and not over and style.has("totals", 0.3):
        sums = [
            figure(style, sum(int(t[f.name].gold[0]) for t in things if f.name in t))
            if f in summed
            else ""
            for f in fields[1:]
        ]
        lines.append(f"<tr>{each('td', [''] * numbered + [style.word('total'), *sums])}</tr>")
    return style.tag("table", "list", "\n".join(lines))
