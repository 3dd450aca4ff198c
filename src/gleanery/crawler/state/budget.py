"""The limit that `--max-pages` sets."""

import math
import time


class Budget:
    """Counts the pages that may still be asked for."""

    def __init__(self, pages: int | None) -> None:
        self.limit = math.inf if pages is None else pages
        self._left, self._since = self.limit, time.time()

    @property
    def is_spent(self) -> bool:
        return self._left <= 0

    def spend(self, pages: int) -> None:
        self._left -= pages

    def refund(self, pages: int) -> None:
        self._left += pages

    def renew_every(self, seconds: float | None) -> None:
        """Start counting afresh if a monitoring period has passed since the last time."""
        if seconds and time.time() >= self._since + seconds:
            self._left, self._since = self.limit, time.time()
