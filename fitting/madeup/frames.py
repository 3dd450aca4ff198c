"""What stands around the content, and pages that have no content of the class."""

from fitting.madeup.names import name, prose
from fitting.madeup.style import Style, each
from fitting.madeup.subjects import Subject, known
from fitting.madeup.values import day, make, money


def menu(words: list[str]) -> str:
    links = (f'<a href="/p/{sum(map(ord, word))}">{word}</a>' for word in words)
    return f"<ul>{each('li', links)}</ul>"


def opinions(style: Style) -> str:
    posts = (
        f"<b>{name(style, 'person')}</b> <small>{day(style).html}</small><p>{prose(style, 2)}</p>"
        for _ in range(style.random.randint(2, 5))
    )
    inner = "".join(style.tag("div", "comment", post) for post in posts)
    return style.tag("div", "comments", f"<h2>{style.words('opinions')[0]}</h2>{inner}")


def delivery(style: Style) -> str:
    ways = ["Courier", "Broadcast locker", "Express post", "Freight", "Overseas"]
    ways = ways[: style.pick("ways", [2, 3, 4, 5])]
    lines = (
        each("td", [way, f"{n + 1} days", money(style, 3 + 4 * n).html])
        for n, way in enumerate(ways)
    )
    top = each("th", ["Method", "Arrives in", style.pick("charge", ["Cost", "Charge", "Price"])])
    return f"<table><tr>{top}</tr>{each('tr', lines)}</table>"


def contacts(style: Style) -> list[str]:
    return [make(style, known(key)).html for key in ("address", "phone", "email")]


def side(style: Style, subject: Subject) -> str:
    """A side bar with a list that is not the page's own."""
    forms = [menu([f"{month} ({len(month) * 3})" for month in style.words("month")[:6]])]
    forms += [menu(style.words("menu")[2:])]
    forms += [menu(f.options) for f in subject.wanted if f.kind == "choice"][:1]
    if not subject.wants("date"):
        forms += [menu([f"{day(style).text}: {name(style, 'headline')}" for _ in range(4)])]
    return style.tag(style.pick("side tag", ["aside", "div"]), "sidebar", style.pick("side", forms))


def page(style: Style, subject: Subject, title: str, body: str, data: str = "") -> str:
    """The whole page: no frame at all, a light one or a full one."""
    share = style.pick("frame", [0, 0, 0.3, 0.6, 0.9])
    own, semantic, words = Style(style.seed), style.has("semantic"), style.words("menu")

    def part(element: str, inner: str) -> str:
        return style.tag(element if semantic else "div", element, inner)

    if "category" not in (field.name for field in subject.wanted) and style.has("crumbs", share):
        trail = f'<a href="/">{words[0]}</a> › <a href="/all">{style.words("results")[0]}</a>'
        body = style.tag("div", "breadcrumb", f"{trail} › <span>{title}</span>") + body
    body = part("main", body) if share else body
    if style.has("side bar", share * 0.6):
        bar = side(own, subject)
        body = bar + body if style.has("left") else body + bar
    if style.has("top", share * 1.5):
        logo = style.pick("logo", [style.brand, f'<img src="/logo.png" alt="{style.brand}">'])
        links = part("nav", menu(words[: style.pick("menu", [3, 5, 9])]))
        body = part("header", f'<a href="/">{logo}</a>{links}') + body
    if style.has("foot", share * 1.5):
        lines = [f"© 2025 {style.brand}", *contacts(own)[: style.pick("contacts", [0, 0, 2, 3])]]
        body += part("footer", each("p", lines) + menu(words[4:]) * style.has("foot menu"))
    if style.has("cookies", share * 0.4):
        body += style.tag("div", "cookie", f"<p>{style.word('cookies')}</p><button>OK</button>")
    head = f'<base href="{style.host}/">' * (not style.root)
    if style.has("title element", 0.6 + share):
        forms = ["{0}", "{0} | {1}", "{0} - {1}", "{1}: {0}", "{1}"]
        head += f"<title>{style.pick('title form', forms).format(title, style.brand)}</title>"
    head, body = (head, data + body) if data.startswith("<div") else (head + data, body)
    lang = f' lang="{style.language}"' * (style.language != "xx" and style.has("lang"))
    head = f'<head><meta charset="utf-8">{head}</head>'
    return f"<!doctype html><html{lang}>{head}<body>{body}</body></html>"


def empty_kinds(subject: Subject) -> list[str]:
    """The kinds of page that nobody would take for one of this class."""
    kinds = ["about", "login", "menu", "missing"]
    if subject.name != "listing":
        kinds += ["delivery"]
        kinds += ["contact"] * (not subject.wants("phone", "email", "address"))
        kinds += ["article"] * (not subject.wants("date", "longtext", "person"))
    return kinds


def empty(style: Style, subject: Subject, kind: str) -> str:
    words, text = style.words("menu"), each("p", (prose(style, 3) for _ in range(3)))
    login = '<form><label>Email <input name="user"></label><input type="password"></form>'
    title, body = {
        "about": (words[1], text),
        "login": (words[5], login),
        "menu": (
            words[-1],
            menu(known("category").options if subject.name != "listing" else words),
        ),
        "missing": ("404", f'<p>Nothing was found here.</p><a href="/">{words[0]}</a>'),
        "delivery": ("Delivery and returns", f"<p>{prose(style, 1)}</p>{delivery(style)}"),
        "contact": (words[4], each("p", contacts(style))),
        "article": (
            name(style, "headline"),
            f"<p>{name(style, 'person')}, {day(style).html}</p>{text}",
        ),
    }[kind]
    return page(style, subject, title, f"<h1>{title}</h1>{body}")
