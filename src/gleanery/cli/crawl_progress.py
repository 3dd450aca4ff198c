"""Following a crawl on the terminal: its progress, Ctrl-C and the summary."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gleanery.cli.messages import counted, say
from gleanery.crawler import Crawl, Progress

_REFRESH = 0.25
_KINDS = ("added", "changed", "removed", "corrected")


def follow(crawl: Crawl) -> int:
    """Run the crawl to its end, and give the exit status."""
    signals: list[int] = []

    def stop(number: int, _: object) -> None:
        signals.append(number)
        signal.signal(number, signal.SIG_DFL)  # a second one ends it at once, which is safe too
        crawl.stop()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    crawl.start()
    told, announced = Progress(), None
    with _status_line() as show:
        while not crawl.wait(_REFRESH):
            now = crawl.progress
            if now.next_round and now.pages != told.pages and now.next_round != announced:
                say(f"{_summary(now, told)}; the next round is at {_clock(now.next_round)}")
                told, announced = now, now.next_round
            show("stopping" if signals else _activity(now, told))
    end = crawl.progress
    if end.pages != told.pages or not announced:
        say(_summary(end, told))
    if not end.finished:
        say("the round is unfinished; the same command resumes it")
    if end.has_failed:
        say(f"no page could be read; see {crawl.log.file}")
    elif end.finished and end.pages and not end.records:
        say(f"no record was found; the reasons are in {crawl.log.file}")
        if end.is_cut_short:
            say("some links lay too far from the start; try a larger --depth")
    if end.logged_out:
        say(f"logged out of {', '.join(sorted(end.logged_out))}; renew the source's cookies")
    return 1 if (end.has_failed or end.logged_out) and not signals else 0


@contextmanager
def _status_line() -> Iterator[Callable[[str], object]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console

    with Console(stderr=True, markup=False, highlight=False).status("starting") as status:
        yield status.update


def _activity(now: Progress, before: Progress) -> str:
    if now.next_round:
        return f"waiting until {_clock(now.next_round)}"
    fetched = now.fetched - before.fetched
    return f"{fetched:,} fetched, {now.queued:,} queued; {_changes(now, before)}"


def _summary(now: Progress, before: Progress) -> str:
    pages = now.pages - before.pages
    fates = ", ".join(f"{count:,} {fate}" for fate, count in pages.most_common())
    read = counted(pages.total(), "page") + (f" ({fates})" if fates else "")
    return f"{read}; {_changes(now, before)}"


def _changes(now: Progress, before: Progress) -> str:
    changes = now.changes - before.changes
    counts = [(changes[kind], kind) for kind in _KINDS if changes[kind]]
    if not counts:
        return "no changes"
    (count, kind), *rest = counts
    return ", ".join([f"{counted(count, 'record')} {kind}", *(f"{n:,} {k}" for n, k in rest)])


def _clock(moment: float) -> str:
    is_today = time.localtime(moment)[:3] == time.localtime()[:3]
    return time.strftime("%H:%M:%S" if is_today else "%Y-%m-%d %H:%M", time.localtime(moment))
