"""JSON Lines, the lossless form, and a JSON array."""

import json

import orjson

from gleanery.export.job import Job
from gleanery.records import Value


def write_lines(job: Job) -> None:
    stream = job.open()
    for row in job.rows:
        stream.write(to_json(row) + b"\n")
        if job.medium != "file":
            stream.flush()  # the next program works while the next page is read


def write_array(job: Job) -> None:
    stream = job.open()
    opening = b"[\n"
    for row in job.rows:
        stream.write(opening + to_json(row))
        opening = b",\n"
    stream.write(b"[]\n" if opening == b"[\n" else b"\n]\n")


def to_json(value: Value) -> bytes:
    try:
        return orjson.dumps(value, default=str)
    except orjson.JSONEncodeError:  # an integer beyond 64 bits, or a lone surrogate
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
        return text.encode(errors="replace")
