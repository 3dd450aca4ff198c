from tests.databases import postgresql  # noqa: F401
