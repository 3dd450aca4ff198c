"""Values in a page's own address, such as the number of a product."""

import re
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

VALUE = "{}"
_CODE = re.compile(
    r"(?<![A-Za-z0-9])(?:([a-z]{1,2})(\d{4,})|[A-Za-z]*\d[A-Za-z0-9]*)(?![A-Za-z0-9])"
)


def path_of(url: str | None) -> str:
    """The address after its host, with `$` for its end."""
    parts = urlsplit(url or "")
    return unquote(parts.path + (f"?{parts.query}" if parts.query else "")) + "$"


def compile_template(template: str) -> re.Pattern[str]:
    """The pattern in which the braces of `/item/{}.html` match any letters and digits."""
    before, _, after = template.partition(VALUE)
    code = r"((?=[A-Za-z]{0,60}\d)[A-Za-z0-9]{1,60})"
    return re.compile(re.escape(before) + code + (re.escape(after) or "(?![A-Za-z0-9])"))


def last_match(pattern: re.Pattern[str], url: str | None) -> list[str]:
    """The last, because a name with numbers in it comes before the code."""
    return list(filter(_is_code, pattern.findall(path_of(url))))[-1:]


def templates_for(url: str | None) -> Iterator[str]:
    """Templates for the last code in the address, with and without its prefix (`p123456`)."""
    path = path_of(url)
    for code in [code for code in _CODE.finditer(path) if _is_code(code[0])][-1:]:
        for group in (2, 0) if code[2] else (0,):
            if _is_code(code[group]):
                start, end = code.span(group)
                before = re.search(
                    r"(?:[/?&_-][A-Za-z_]{1,10})?[^A-Za-z0-9][a-z]{0,2}$", path[:start]
                )
                after = re.match(r"\.\w+|/?\$|/", path[end:])
                lead = before[0] if before else ""
                is_slug = lead[-1:] in "-_" and len(lead) > 4
                yield (lead[-1:] if is_slug else lead) + VALUE + (after[0] if after else "")


def _is_code(text: str) -> bool:
    """Whether it is a code, and not a year, a size (`500ml`) or a word of the name (`mp3`)."""
    return len(text) >= 8 or (
        len(text) >= 5 and sum(map(str.isdigit, text)) >= 4 and text[-1].isdigit()
    )
