from tests.databases import db, postgresql  # noqa: F401
