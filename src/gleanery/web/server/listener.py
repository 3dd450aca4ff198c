"""Listening on a port."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import uvicorn

from gleanery.errors import GleaneryError, UsageError
from gleanery.web.app import create_app
from gleanery.web.display import Tiles
from gleanery.web.server.gate import Gate, token_for
from gleanery.web.services import open_service

_GRACE = 3  # seconds for the requests under way when it is stopped


@dataclass(frozen=True)
class Listener:
    url: str
    """With the token, if one was made up for this run."""
    server: uvicorn.Server
    socket: socket.socket

    def run(self) -> None:
        self.server.run([self.socket])


@contextmanager
def listening(
    db: str | os.PathLike[str], *, host: str, port: int, tiles: str | None = None
) -> Iterator[Listener]:
    chosen = os.environ.get("GLEANERY_TOKEN")
    token, layer = token_for(host, chosen), Tiles.at(tiles) if tiles else None
    with _bound(host, port) as bound, open_service(db) as service:
        config = uvicorn.Config(
            Gate(create_app(service, layer, has_token=bool(token)), token),
            log_level="warning",
            access_log=False,
            server_header=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=_GRACE,
        )
        name = socket.gethostname() if host in ("0.0.0.0", "::") else host
        url = f"http://{f'[{name}]' if ':' in name else name}:{bound.getsockname()[1]}/"
        url += f"?token={token}" if token and not chosen else ""
        yield Listener(url, uvicorn.Server(config), bound)


def _bound(host: str, port: int) -> socket.socket:
    if not host or not 0 <= port <= 65535:
        raise UsageError("give a host such as 127.0.0.1, and a port from 0 to 65535")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        reason = os.strerror(n).lower() if (n := getattr(error, "errno", 0) or 0) > 0 else error
        raise GleaneryError(
            f"cannot listen on {host}, port {port}: {reason}; choose another --host or --port"
        ) from None
    # Connections inherit it. Without it, a reply's body waits 40 ms behind its headers.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return bound
