"""The web app: pages for people and `/api/v1` for programs, both thin over the same functions.

server ─► gate ─► app ─► pages ─┬─► finding, teaching, ontologies, crawls ─► the library
                   └───► api ───┘
"""

from gleanery.web.server import serve

__all__ = ["serve"]
