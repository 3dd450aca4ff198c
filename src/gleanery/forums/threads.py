"""Giving posts their thread and their place in it, whatever the order of the pages."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from gleanery.forums.pages import Paging, thread_key
from gleanery.forums.posts import Post

_REMEMBERED = 20_000  # threads of one site
_UNPLACED = "this is page {} of its thread, and no other page shows how many posts come before it"


@dataclass
class ThreadPage:
    source: str
    paging: Paging
    posts: list[Post]

    @property
    def key(self) -> str:
        """The key of the page's thread.

        Saved pages with no address are of one thread if they have one title.
        """
        if self.paging.thread:
            return thread_key(self.paging.thread)
        return self.paging.title or self.source


@dataclass
class _Thread:
    name: str
    topic: int | None = None
    """A hash of the opening post, which some engines print again on every page."""
    first_size: int | None = None
    """The posts on its first page, which is full if there is a second."""


class Threads:
    """What one site's pages have shown of its threads so far."""

    def __init__(self) -> None:
        self._threads: dict[str, _Thread] = {}
        self._first_sizes = Counter[int]()
        self._later_sizes = Counter[int]()

    def place(self, pages: Sequence[ThreadPage]) -> None:
        """Fill in `thread`, `title`, `position` and `is_topic`."""
        ordered = sorted(pages, key=lambda page: not page.paging.is_first)
        threads = [self._note(page) for page in ordered]
        for page, thread in zip(ordered, threads, strict=True):
            before = self._posts_before(page, thread)
            for number, post in enumerate(page.posts, 1):
                position = None if before is None else before + number
                if position is None or position != post.values["position"]:
                    post.evidence.pop("position", None)
                if position is None:
                    post.warnings["position"] = _UNPLACED.format(page.paging.page)
                post.values.update(thread=thread.name, position=position, is_topic=position == 1)
                post.values["title"] = page.paging.title or post.values["title"]
        for key in list(self._threads)[:-_REMEMBERED]:
            del self._threads[key]

    def _note(self, page: ThreadPage) -> _Thread:
        paging, name = page.paging, page.paging.thread or page.source
        thread = self._threads.setdefault(page.key, _Thread(name))
        if paging.is_first and (_printed_start(page.posts) or 0) == 0:
            if not paging.thread:  # two threads can have one title
                thread = self._threads[page.key] = _Thread(name)
            thread.topic = _essence(page.posts[0])
            thread.first_size = len(page.posts)
            if paging.has_next:
                self._first_sizes[len(page.posts)] += 1
        elif not paging.is_first:
            if len(page.posts) > 1 and _repeats_topic(page.posts, thread):
                del page.posts[0]
            if paging.has_next:
                self._later_sizes[len(page.posts)] += 1
        return thread

    def _posts_before(self, page: ThreadPage, thread: _Thread) -> int | None:
        paging, printed = page.paging, _printed_start(page.posts)
        if paging.offset:
            return paging.offset
        if printed is not None and (printed or paging.is_first):
            return printed
        if paging.is_first:
            return 0
        later = _commonest(self._later_sizes)
        # The first page may have filled up since it was read.
        first = max(thread.first_size or 0, _commonest(self._first_sizes) or 0) or later
        if first is None or paging.page is None:
            return None
        return first + (paging.page - 2) * (later or first)


def _printed_start(posts: Sequence[Post]) -> int | None:
    """How many posts come before these, by the numbers that they show."""
    numbers = [(at, post.values["position"]) for at, post in enumerate(posts, 1)]
    starts = [number - at for at, number in numbers if number]
    # Deleted posts leave gaps, so numbers may run ahead; an id or a vote count does not keep step.
    if 2 * len(starts) < len(posts) or starts != sorted(starts) or starts[0] < 0:
        return None
    return int(starts[0]) if starts[-1] - starts[0] <= len(posts) else None


def _repeats_topic(posts: Sequence[Post], thread: _Thread) -> bool:
    first, second = (post.values["position"] for post in posts[:2])
    if first == 1 and second and second > 2:
        return True
    return _essence(posts[0]) == thread.topic or posts[0].is_apart


def _essence(post: Post) -> int:
    return hash((post.values["author"], post.values["body"]))


def _commonest(sizes: Counter[int]) -> int | None:
    return max(sizes, key=lambda size: (sizes[size], size), default=None)
