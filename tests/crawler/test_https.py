"""Sites that speak https, with certificates that are made here."""

import os
import shutil
import ssl
import subprocess

import pytest

from tests.crawler.sites import COMMAND, moved, prices, run, shop
from tests.needs import require


def certified(names="IP:127.0.0.1"):
    """A server's context, whose certificate is in site.pem."""
    require(shutil.which("openssl"), "openssl")
    making = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=velo"
    files = f"-keyout site.key -out site.pem -addext subjectAltName={names}"
    subprocess.run(f"{making} {files}".split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("site.pem", "site.key")
    return context


def crawl_trusting(url, file="site.pem"):
    """In a process of its own, since the trusted certificates are read once."""
    environment = {**os.environ, "SSL_CERT_FILE": file}
    command = [*COMMAND, "bikes.yaml", url]
    return subprocess.run(command, capture_output=True, text=True, env=environment)


def test_a_certificate_is_trusted_through_ssl_cert_file(serve):
    site = serve({**shop(), "/old": moved("/", 301)}, certified())
    assert crawl_trusting(f"{site.url}/old").returncode == 0
    assert len(prices()) == 6


def test_a_trusted_certificate_for_another_name_is_refused(serve):
    site = serve(shop(), certified("DNS:velo.example"))
    done = crawl_trusting(site.url)
    assert (done.returncode, site.requests) == (1, [])
    assert "its certificate is not valid: IP address mismatch" in done.stderr
    assert "SSL_CERT_FILE" not in done.stderr


def test_an_unknown_certificate_is_refused_with_the_way_out(serve, caplog):
    site = serve(shop(), certified())
    assert run(site).pages == {"failed": 1}
    assert site.requests == []
    assert f"{site.url}/: its certificate is not valid: self" in caplog.text
    assert "SSL_CERT_FILE" in caplog.text


@pytest.mark.parametrize("is_secure", [True, False])
def test_the_wrong_scheme_is_named(serve, caplog, is_secure):
    site = serve(shop(), certified() if is_secure else None)
    site.url = f"{'http' if is_secure else 'https'}://127.0.0.1:{site.port}"
    assert run(site).pages == {"failed": 1}
    assert ("the connection was lost" if is_secure else "the site speaks https") in caplog.text
