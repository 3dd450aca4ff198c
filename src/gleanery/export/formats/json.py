"""JSON Lines, the lossless form, and a JSON array."""

from gleanery.export.job import Job
from gleanery.export.markup import to_json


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
