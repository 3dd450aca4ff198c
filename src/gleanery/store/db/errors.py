"""What the database engines report, as errors that say what to do."""

from sqlalchemy.exc import DBAPIError

from gleanery.errors import StoreError


class Interrupted(StoreError):
    """The database was busy or out of reach. The same batch can be written again."""


_FULL = "the disk is full; free some space and run the command again, nothing stored is lost"
_BUSY = "another program keeps it locked; let that finish, or close it"
_NO_RIGHT = (
    "this user may not read or write it as needed; if it is from an earlier release, open it once "
    "as its owner, which upgrades it"
)
# By the start of SQLite's name of the error, or of PostgreSQL's SQLSTATE.
_ADVICE = {
    "SQLITE_FULL": _FULL,
    "53100": _FULL,
    "SQLITE_BUSY": _BUSY,
    "SQLITE_LOCKED": _BUSY,
    "55P03": _BUSY,
    "SQLITE_IOERR": "it cannot be read or written; see whether the disk is full",
    "SQLITE_NOTADB": "it is not a gleanery database, and was left as it is; name another file",
    "SQLITE_CORRUPT": "the file is damaged; restore a copy, or crawl into a new file",
    "SQLITE_READONLY": "it cannot be written; check the rights on the file and on its folder",
    "25006": _NO_RIGHT,
    "42501": _NO_RIGHT,
    "SQLITE_CANTOPEN": "it cannot be opened; check the rights on the file and on its folder",
}
_PASSING = ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "08", "40", "57P")


def translate(error: DBAPIError, name: str, password: str | None) -> StoreError:
    cause = error.orig
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    said = " ".join(str(cause).strip().split("\n")[0].split())
    if password:
        said = said.replace(password, "***")
    unreachable = not code and type(cause).__name__ == "OperationalError"
    if unreachable or error.connection_invalidated:
        return Interrupted(f"{name}: no connection ({said}); check the server and the URL")
    advice = next((text for start, text in _ADVICE.items() if code.startswith(start)), said)
    return (Interrupted if code.startswith(_PASSING) else StoreError)(f"{name}: {advice}")
