"""How far each webhook has been told the changes."""

from sqlalchemy import Connection, insert, select, update

from gleanery.store.changes.history import last_change_id
from gleanery.store.crawl_tables import webhooks


def delivered(connection: Connection, id: int) -> int:
    """The id of the last change that the receiver accepted. A new one starts from now."""
    last = connection.scalar(select(webhooks.c.delivered).where(webhooks.c.id == id))
    if last is None:
        last = last_change_id(connection)
        connection.execute(insert(webhooks).values(id=id, delivered=last))
    return int(last)


def note_delivery(connection: Connection, id: int, last: int) -> None:
    connection.execute(update(webhooks).where(webhooks.c.id == id).values(delivered=last))
