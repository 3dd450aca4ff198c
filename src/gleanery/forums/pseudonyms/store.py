"""What is known of forums' authors when a run begins."""

from collections.abc import Mapping


class AliasStore:
    """The key of the aliases, and each site's names as keyed hashes, by which a text is searched
    for them. This one keeps no names; a database's keeps them from run to run."""

    def __init__(self, key: bytes) -> None:
        self.key = key

    def load(self, site: str) -> dict[int, str]:
        """The alias for each hash."""
        return {}

    def save(self, site: str, aliases: Mapping[int, str]) -> None:
        pass
