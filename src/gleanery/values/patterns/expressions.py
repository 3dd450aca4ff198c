"""A user's regular expression, which cannot hang a run."""

import logging
import sys
import time
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from gleanery.language.folding import fold_digits
from gleanery.ontology.patterns import doublings, repeated_groups

TIMEOUT = 0.5  # seconds of work on one text; a sound expression takes microseconds
PATIENCE = 3  # timeouts, after which texts as long as the shortest of them are not tried
# A timeout costs two system calls, more than the match. Within these bounds none is needed.
_SHORT = 40  # characters
_FEW_DOUBLINGS = 12

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


class Expression:
    def __init__(self, source: str) -> None:
        import regex

        self.source = source
        self._compiled = regex.compile(source)
        self._groups = sorted(set(range(1, self._compiled.groups + 1)) - repeated_groups(source))
        self._harmless = _SHORT if doublings(source, _SHORT) <= _FEW_DOUBLINGS else 0
        self._timeouts: list[int] = []
        self._too_long = sys.maxsize

    def spans(self, text: str) -> list[tuple[int, int]]:
        """What each match gives: its first group that took part and is not repeated, else all.

        Persian and Arabic digits also match as ASCII ones.
        """
        found = self._spans(text)
        if not found and (folded := fold_digits(text)) != text:
            return self._spans(folded)
        return found

    def fits(self, word: str) -> bool:
        try:
            forms = {word, fold_digits(word)}
            return len(word) < self._too_long and _in_own_time(
                lambda: any(self._compiled.fullmatch(form, timeout=TIMEOUT) for form in forms)
            )
        except TimeoutError:
            self._give_up(word)
            return False

    @cached_property
    def strength(self) -> float:
        """How much a match proves: little if ordinary words match too, more if only numbers do."""
        if self.spans("Some plain words"):
            return 0.1
        return 0.4 if self.spans("7 and 42") else 0.9

    def _spans(self, text: str) -> list[tuple[int, int]]:
        spans: list[tuple[int, int]] = []
        if len(text) >= self._too_long:
            return spans
        timeout = None if len(text) <= self._harmless else TIMEOUT
        try:
            for match in _in_own_time(lambda: [*self._compiled.finditer(text, timeout=timeout)]):
                groups = self._groups and [n for n in self._groups if match.start(n) >= 0]
                start, end = match.span(groups[0] if groups else 0)
                if start < end:
                    spans.append((start, end))
        except (TimeoutError, MemoryError):
            self._give_up(text)
        return spans

    def _give_up(self, text: str) -> None:
        if not self._timeouts:
            _log.warning(
                "the regex %r took over %s s on a text of %d characters; such texts give no "
                "value. Remove its nested or leading repeats",
                *(self.source, TIMEOUT, len(text)),
            )
        self._timeouts.append(len(text))
        if len(self._timeouts) >= PATIENCE:
            self._too_long = min(self._timeouts)


def _in_own_time(match: Callable[[], Result]) -> Result:
    """The result of a match, which times out only once this thread has worked on it that long.

    The `regex` module's clock also runs while other threads work and while garbage is collected.
    So on a busy machine a sound expression can time out, and is then simply tried again.
    """
    deadline = None
    while True:
        try:
            return match()
        except TimeoutError:
            if deadline is None:
                deadline = time.thread_time() + TIMEOUT
            elif time.thread_time() >= deadline - TIMEOUT / 10:
                raise
