"""Pages packed as crawlers and people pack them."""

import gzip
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter


def warc(documents, *, packed=True):
    """Each page has its request before it, and every third is served gzipped."""
    writer = WARCWriter(stream := BytesIO(), gzip=packed)
    for number, document in enumerate(documents):
        url, body = f"https://{document.source}", document.data
        asked = StatusAndHeaders("GET / HTTP/1.1", [], is_http_request=True)
        writer.write_record(writer.create_warc_record(url, "request", http_headers=asked))
        headers = [("Content-Type", "text/html")]
        if number % 3 == 0:
            body, headers = gzip.compress(body), [*headers, ("Content-Encoding", "gzip")]
        head = StatusAndHeaders("200 OK", headers, protocol="HTTP/1.1")
        record = writer.create_warc_record(
            url, "response", BytesIO(body), len(body), http_headers=head
        )
        writer.write_record(record)
    return stream.getvalue()


def zipped(members):
    with ZipFile(stream := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def by_name(documents):
    return {document.source: document.data for document in documents}
