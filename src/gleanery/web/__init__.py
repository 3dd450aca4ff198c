"""The web app: pages for people and `/api/v1` for programs, both thin over the same functions.

server/ ─► app ─► pages/ ─► display/, templates/
             │      ▼
             └─► api/ ─► services/ ─► the library
"""

import gc
import os
from collections.abc import Callable
from contextlib import suppress


def serve(
    db: str | os.PathLike[str],
    announce: Callable[[str], None],
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    tiles: str | None = None,
) -> None:
    """Serve the database until Ctrl-C. `announce` gets the address; port 0 takes any free one."""
    from gleanery.web.server import (
        listening,  # the workers import this package, but no server
    )

    with listening(db, host=host, port=port, tiles=tiles) as listener, suppress(KeyboardInterrupt):
        gc.freeze()  # else the collector keeps searching the modules, which last for good
        announce(listener.url)
        listener.run()
