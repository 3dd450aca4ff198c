"""Lengths of time as users write them."""

import re

from gleanery.errors import UsageError

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_PERIOD = re.compile(
    r"(\d+(?:\.\d+)?)\s*(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:ours?)?|d(?:ays?)?|w(?:eeks?)?)\s*"
)


def period(written: str) -> float:
    """The seconds in `90s`, `15m`, `6h`, `1d`, `1h30m` or `2 weeks`."""
    text = written.strip().lower()
    seconds = sum(float(count) * _SECONDS[unit[0]] for count, unit in _PERIOD.findall(text))
    if not seconds or _PERIOD.sub("", text):
        raise UsageError(f"{written!r} is not a period; write it like 30m, 6h or 1d")
    return seconds
