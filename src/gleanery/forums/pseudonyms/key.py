"""The secret from which aliases are made."""

import hmac
import os
import secrets
from pathlib import Path

from gleanery.errors import UsageError
from gleanery.ontology import Ontology

KEEPS_NAMES = (
    "examples are kept with their pages, which have the authors' names; teach into a wrappers "
    "folder without pseudonyms first, and then use that folder here"
)
KEY_VARIABLE = "GLEANERY_PSEUDONYM_KEY"

_SHORTEST_KEY = 16


def key_file() -> Path:
    home = os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"
    return Path(home, "gleanery", "pseudonym.key")


def has_key() -> bool:
    return KEY_VARIABLE in os.environ or key_file().exists()


def load_key() -> bytes:
    """The key from the environment, else from the user's key file, which is made on first use."""
    if (given := os.environ.get(KEY_VARIABLE)) is not None:
        return _checked(os.fsencode(given), KEY_VARIABLE)
    path = key_file()
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
                file.write(f"{secrets.token_hex(32)}\n")
        return _checked(path.read_bytes().strip(), str(path))
    except OSError as error:
        problem = f"{path}: cannot keep the key of the pseudonyms: {error.strerror or error}"
        raise UsageError(f"{problem}; give one in {KEY_VARIABLE}") from error


def fingerprint_of(key: bytes) -> str:
    """A hash that tells keys apart and gives none away.

    No name has the same hash, since 0xff is not UTF-8.
    """
    return hmac.digest(key, b"\xff", "sha256").hex()[:16]


def require_only_posts(ontology: Ontology) -> None:
    if other := next((cls.name for cls in ontology.concrete if cls.origin != "forum"), None):
        raise UsageError(f"only forum posts can be pseudonymised, and {other} is not `from: forum`")


def _checked(key: bytes, source: str) -> bytes:
    if len(key) < _SHORTEST_KEY:
        raise UsageError(
            f"{source}: the key is easy to guess; use {_SHORTEST_KEY} characters or more"
        )
    return key
