"""The numbers that stand for addresses and identities in the database. They never change."""

from hashlib import blake2b


def digest(data: str | bytes) -> int:
    """A signed 64-bit hash, which both databases keep as an integer."""
    if isinstance(data, str):
        data = data.encode(errors="surrogatepass")
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)


def public_id(thing: int) -> str:
    """The `@id` of a thing's hash."""
    return thing.to_bytes(8, signed=True).hex()


def thing_of(id: str) -> int | None:
    """The hash behind an `@id`; None if the text is not one."""
    try:
        raw = bytes.fromhex(id)
    except ValueError:
        return None
    return int.from_bytes(raw, signed=True) if len(raw) == 8 else None
