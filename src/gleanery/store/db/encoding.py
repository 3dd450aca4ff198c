"""Values as the database holds them: text that both engines accept, JSON, and times."""

import json
import re
from dataclasses import asdict
from datetime import UTC, datetime
from functools import lru_cache

import orjson

from gleanery.records import Value

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_HUGE = re.compile(r"[:,[]-?[0-9]{19}")
_ESCAPED_NUL = re.compile(r"(?<!\\)((?:\\\\)*)\\u0000")


def storable(text: str) -> str:
    """The text without NUL, which PostgreSQL refuses, and lone surrogates, which UTF-8 lacks."""
    return text if text.isprintable() else _UNSTORABLE.sub("\ufffd", text)


def dump(value: Value) -> str:
    try:
        text = orjson.dumps(value).decode()
    except TypeError:  # a lone surrogate, or an integer past 64 bits
        text = storable(
            json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=asdict)
        )
    return _ESCAPED_NUL.sub("\\1\ufffd", text) if "\\u0000" in text else text


def load(text: str) -> Value:
    # orjson would round an integer past 64 bits.
    return json.loads(text) if _HUGE.search(text) else orjson.loads(text)


@lru_cache(maxsize=1024)  # the records of one batch share their times
def timestamp(seconds: float) -> str:
    """The time in ISO 8601 and UTC, with milliseconds, as rounds can be under a second apart."""
    moment = datetime.fromtimestamp(round(seconds, 3), UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
