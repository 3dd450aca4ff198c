"""What all requests share."""

import os
from typing import Annotated, Self

from fastapi import Depends, Request

from gleanery.store.database import Database
from gleanery.web.crawls import Crawls


class Service:
    def __init__(self, database: Database, db: str | os.PathLike[str]) -> None:
        self.database = database
        self.crawls = Crawls(database, db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.crawls.stop()


async def _service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Shared = Annotated[Service, Depends(_service_of)]
