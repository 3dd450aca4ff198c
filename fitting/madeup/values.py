"""Values as a site prints them, each with its right reading."""

from dataclasses import dataclass
from datetime import date, timedelta
from html import escape

from persiantools.jdatetime import JalaliDate

from fitting.madeup.names import fill, name, prose
from fitting.madeup.style import Style, each
from fitting.madeup.subjects import Field

PERSIAN = str.maketrans("0123456789.,", "۰۱۲۳۴۵۶۷۸۹٫٬")
MARKS = {"ru": str.maketrans(",.", "\xa0,"), "de": str.maketrans(",.", ".,"), "fa": PERSIAN}
PRICES = {"ru": ["{} ₽", "{} руб."], "fa": ["{} تومان"], "de": ["{} €", "EUR {}"]}
PHONES = {"ru": ["+7 (495) 2##-##-##"], "fa": ["021-88######"], "de": ["+49 30 5######"]}
UNITS = "kg m2 cm km m kW ml MB °C h min".split()


@dataclass
class Value:
    text: str
    gold: list[str]
    html: str = ""
    figure: str = ""
    """The number alone, for a label that states the unit."""

    def __post_init__(self) -> None:
        self.html = self.html or escape(self.text)


Thing = dict[str, Value]


def figure(style: Style, number: float, places: int = 0) -> str:
    comma = "," if abs(number) >= 10000 and style.has("thousands", 0.8) else ""
    return f"{number:{comma}.{places}f}".translate(MARKS.get(style.language, {}))


def unit(style: Style, symbol: str) -> str:
    return style.words("units")[UNITS.index(symbol)]


def money(style: Style, amount: float) -> Value:
    cents = amount < 1600 and style.language not in ("ru", "fa") and style.has("cents", 0.6)
    amount = round(amount) + (style.random.choice([0, 0.5, 0.95, 0.99]) if cents else 0)
    form = style.pick("currency", PRICES.get(style.language, ["${}", "${}", "£{}", "{} EUR"]))
    shown = figure(style, amount, 2 * cents)
    html = form.format(f"<span>{shown}</span>") if style.has("sign apart", 0.15) else ""
    return Value(form.format(shown), [f"{amount:.2f}".removesuffix(".00")], html)


def day(style: Style) -> Value:
    when = date(2022, 1, 1) + timedelta(style.random.randrange(1200))
    if style.language == "fa":
        return Value(JalaliDate(when).strftime("%Y/%m/%d").translate(PERSIAN), [str(when)])
    month = style.words("month")[when.month - 1]
    forms = [str(when), f"{when.day} {month} {when.year}"]
    if style.language in ("ru", "de"):
        forms += [f"{when:%d.%m.%Y}"]
    else:
        forms += [
            f"{month} {when.day}, {when.year}",
            f"{when:%a}, {when.day} {month[:3]} {when:%Y}",
        ]
    text = style.pick("date", forms)
    ago = f"{(date(2025, 7, 1) - when).days // 30} months ago"
    marked = [text] * 6 + [f'<time datetime="{when}">{text}</time>'] * 2
    if style.language == "en":
        marked += [f'<time datetime="{when}">{ago}</time>', f'<span title="{text}">{ago}</span>']
    html = style.pick("date markup", marked)
    return Value(str(when) if ago in html and text not in html else text, [str(when)], html)


def numeric(style: Style, field: Field) -> Value:
    low, high = map(int, field.arguments[:2])
    number = low + (high - low) * style.random.random() ** 1.5
    if field.kind == "money":
        return money(style, number)
    places = int(field.kind == "number" or (field.kind == "quantity" and high < 100))
    number = round(number, places) + 0
    text = alone = figure(style, number, places)
    if field.kind == "quantity":
        text += " " + unit(style, field.arguments[2])
    if field.kind == "duration":
        hours, minutes = divmod(int(number), 60)
        text += " " + unit(style, "min")
        if hours and style.has("hours"):
            text = f"{hours} {unit(style, 'h')} {minutes} {unit(style, 'min')}"
    if field.name == "rating" and style.language == "en":
        text += style.pick("scale", ["", "", "/5", " out of 5"])
    return Value(text, [f"{number:.{places}f}"], figure=alone)


def several(style: Style, field: Field, items: list[str]) -> Value:
    links = [f'<a href="/t/{len(item)}">{item}</a>' for item in items]
    forms = ["", "", ", ".join(links), " ".join(links), f"<ul>{each('li', items)}</ul>"]
    return Value(", ".join(items), items, style.pick(f"items {field.name}", forms))


def link(style: Style, field: Field) -> Value:
    if field.kind == "website":
        host = fill(style, "www.{stem}{ending}.example").lower()
        return Value(
            f"https://{host}/", [f"https://{host}/"], f'<a href="https://{host}/">{host}</a>'
        )
    if field.kind == "url":
        path = fill(style, style.pick("path", ["/item/#####", "/aaaa-###.html", "/v/aa####"]))
        return Value(style.root + path, [style.host + path])
    path = fill(style, style.pick("pictures", ["/img/#####.jpg", "/media/aa/aaa##.webp"]))
    source = style.pick("lazy", ["src"] * 4 + ['src="/blank.gif" data-src'])
    return Value(style.root + path, [style.host + path], f'<img {source}="{style.root}{path}">')


def make(style: Style, field: Field) -> Value:
    """A fresh value of the field."""
    random, html = style.random, ""
    match field.kind:
        case "money" | "number" | "count" | "integer" | "quantity" | "duration":
            return numeric(style, field)
        case "url" | "image" | "website":
            return link(style, field)
        case "date":
            return day(style)
        case "boolean":
            no = random.random() < 0.4
            signs = style.pick("signs", [style.words("yes")] * 3 + ["✓✗"])
            return Value(signs[no], ["false" if no else "true"])
        case "choices":
            return several(style, field, random.sample(field.options, random.randint(2, 4)))
        case "person" if field.many:
            people = (name(style, "person") for _ in range(random.randint(2, 4)))
            return several(style, field, list(dict.fromkeys(people)))
        case "choice":
            text = random.choice(field.options)
        case "year":
            text = str(random.randint(1965, 2024))
        case "time":
            text = f"{random.randint(6, 22):02}:{random.randrange(0, 60, 5):02}"
        case "code":
            text = fill(style, field.arguments[0])
        case "geometry":
            text = fill(style, "4#.###1, 1#.###7")
        case "phone":
            forms = PHONES.get(style.language, ["(41#) 555-01##", "+44 20 7946 0###"])
            text = fill(style, style.pick("phone", forms))
            html = f'<a href="tel:{text}">{text}</a>' if style.has("tel", 0.3) else ""
        case "email":
            text = fill(style, "aaaa@{stem}{ending}.example").lower()
            html = f'<a href="mailto:{text}">{text}</a>' if style.has("mailto") else ""
        case "longtext":
            text = prose(style, random.randint(1, 2) + style.pick("wordy", [0, 1, 1, 3]))
        case "title":
            text = name(style, field.arguments[0])
        case _:
            text = name(style, field.kind)
    if field.kind in ("person", "organization", "place", "choice"):
        if style.has(f"linked {field.name}", 0.2):
            html = f'<a href="/s/{sum(map(ord, text))}">{escape(text)}</a>'
    return Value(text, [text], html)


def things(style: Style, fields: list[Field], count: int) -> list[Thing]:
    """Things with different titles where that can be; later ones may lack a value."""
    made: list[Thing] = []
    for _ in range(count * 4):
        thing = {field.name: make(style, field) for field in fields}
        titles = [field.name for field in fields if field.kind == "title"]
        if any(thing[key].text == other[key].text for key in titles for other in made):
            continue
        for field in fields[2:]:
            if made and field.kind != "url" and style.has(f"gaps {field.name}", 0.15):
                if style.random.random() < 0.3:
                    del thing[field.name]
        made.append(thing)
        if len(made) == count:
            break
    style.random.shuffle(made)
    return made
