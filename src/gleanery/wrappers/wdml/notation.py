"""The values of WDML's attributes, as text and back."""

import json
import math
import re
from typing import Any

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from gleanery.errors import suggestion
from gleanery.wrappers.model import Cardinality
from gleanery.wrappers.wdml.grammar import Setting

MAX_SELECTOR = 2000
"""Characters. The parser's selector engine recurses on nested parentheses."""
MAX_SEARCHES = 6
"""In one selector. Each multiplies the work by the page's depth: 7 took 3 s on 40 nested `div`s."""

_LITERAL = re.compile(r"""(?s)\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""")
_SEARCH = re.compile(r"[(),]|~|:has(?=\()|(?<=[^\s>+~,(])\s+(?=[^\s>+~,)])", re.IGNORECASE)
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_CARDINALITY = re.compile(r"\s*([0-9]{0,9})\s*(?:(;)\s*([0-9]{0,9})\s*)?")
_WORD = re.compile(r'[^\s"\[\]\x00-\x1f\ufffe\uffff\ud800-\udfff]+')
_UNWRITABLE = re.compile(r"[\ufffe\uffff\ud800-\udfff]")


def spell(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Cardinality):
        most = "" if value.most is None else value.most
        return str(most) if value.least == most else f"{value.least};{most}"
    if isinstance(value, tuple):
        if all(map(_WORD.fullmatch, value)):
            return " ".join(value)
        listed = json.dumps(value, ensure_ascii=False)
        return _UNWRITABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", listed)
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def understand(text: str, setting: Setting) -> Any:
    """The value, or a `ValueError` that says what is wrong and what would be right."""
    match setting.kind:
        case "css":
            return _selector(text.strip())
        case "cardinality":
            return _cardinality(text)
        case "choice":
            return _choice(text, {choice: choice for choice in setting.choices})
        case "boolean":
            return _choice(text, _BOOLEANS)
        case "list":
            return _list(text)
        case "integer" | "count":
            return _whole_number(text, least=int(setting.kind == "count"))
        case "number" | "share":
            return _number(text, is_share=setting.kind == "share")
    return text


def _selector(text: str) -> str:
    if len(text) > MAX_SELECTOR:
        raise ValueError(f"is longer than {MAX_SELECTOR} characters; shorten it")
    try:
        LexborHTMLParser("<p>").css_first(text)
    except SelectolaxError:
        if text.lstrip().startswith(("/", "./")):
            raise ValueError("is XPath; write CSS, such as 'div#main > h1'") from None
        if "::" in text or ":contains" in text:
            raise ValueError(
                'is not standard CSS; use attribute="href" for an attribute, take="own" for an '
                'element\'s own text, and label="..." for a value that follows a text'
            ) from None
        raise ValueError("is not a CSS selector; write one such as 'div.price > b'") from None
    # CSS closes at the end whatever is open, but a label's test is put after the selector.
    bare = _LITERAL.sub("x", text)
    if re.search(r"""["'\\]|/\*""", bare) or any(
        bare.count(a) != bare.count(b) for a, b in ("()", "[]")
    ):
        raise ValueError("leaves a bracket, quote or comment open; close it")
    if _searches(bare) > MAX_SEARCHES:
        raise ValueError(f"has more than {MAX_SEARCHES} descendant steps; join some with '>'")
    return text


def _searches(selector: str) -> int:
    """The most descendant, `~` and `:has` steps in one of the selector's alternatives."""
    most = count = depth = 0
    for sign in _SEARCH.findall(re.sub(r"\[[^]]*]", "x", selector)):
        if sign in ("(", ")"):
            depth += 1 if sign == "(" else -1
        elif sign != ",":
            most = max(most, count := count + 1)
        elif not depth:
            count = 0
    return most


def _cardinality(text: str) -> Cardinality:
    parts = _CARDINALITY.fullmatch(text)
    if not parts or not (parts[1] or parts[2]):
        raise ValueError("is not a cardinality; write n, min;max, ;max or min; such as '0;1'")
    least = int(parts[1] or 0)
    most = (int(parts[3]) if parts[3] else None) if parts[2] else least
    if most is not None and most < least:
        raise ValueError(f"has its minimum above its maximum; did you mean '{most};{least}'?")
    return Cardinality(least, most)


def _choice(text: str, choices: dict[str, Any]) -> Any:
    if (word := text.strip().lower()) not in choices:
        raise ValueError(f"is not known; {suggestion(text, choices)}")
    return choices[word]


def _list(text: str) -> tuple[str, ...]:
    if not text.lstrip().startswith("["):
        return tuple(text.split())
    try:
        items = json.loads(text)
    except (ValueError, RecursionError):
        items = [None]
    if not all(isinstance(item, str) for item in items):
        raise ValueError("is not a list; write words with spaces between them, or a JSON list")
    return tuple(items)


def _whole_number(text: str, least: int) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,18}\s*", text) or int(text) < least:
        raise ValueError(f"is not a whole number of {least} or more; write one such as '1'")
    return int(text)


def _number(text: str, *, is_share: bool) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not (0 <= number <= 1 if is_share else math.isfinite(number)):
        raise ValueError(f"is not a number{' from 0 to 1' * is_share}; write one such as '0.9'")
    return number
