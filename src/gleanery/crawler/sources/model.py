"""What to crawl, and how: the model behind the command line and the sources file."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

import regex

from gleanery.crawler.http import Access, is_loopback, login_in
from gleanery.crawler.paging import expanded
from gleanery.crawler.urls import MAX_LENGTH, canonical, is_login, path_of, without_credentials
from gleanery.documents import site_of
from gleanery.errors import UsageError
from gleanery.forums.pseudonyms import AliasStore
from gleanery.language.folding import phrase
from gleanery.lifecycle.examples import ExampleRow
from gleanery.ontology import Class, Ontology
from gleanery.store.crawls import Entry
from gleanery.store.db import digest

DEPTH = 3
DELAY = 1.0

_FILTER_SECONDS = 0.1


@dataclass(frozen=True, eq=False)
class Source:
    """One site's part of a crawl. It has rounds of its own."""

    ontology: Ontology
    start: tuple[str, ...] = ()
    depth: int = DEPTH
    delay: float | None = None
    include: tuple[regex.Pattern[str], ...] = ()
    exclude: tuple[regex.Pattern[str], ...] = ()
    exclude_words: tuple[str, ...] = ()
    max_url_length: int = MAX_LENGTH
    content: str | None = None
    render: bool = False
    encoding: str | None = None
    crs: str | None = None
    pseudonymise: bool = False
    access: Access = field(default_factory=Access)
    wrappers: Path | None = None
    examples: tuple[ExampleRow, ...] = ()

    @cached_property
    def site(self) -> str:
        return site_of(self.start[0]) or ""

    @cached_property
    def id(self) -> int:
        """A hash of the ontology's name and the first start URL, which outlives other edits."""
        start = canonical(self.access.secrets.reveal(self.start[0], in_url=True))
        return digest(f"{self.ontology.name} {start}")

    @cached_property
    def reading(self) -> int:
        """A hash of the settings under which the same page gives the same records."""
        settings = self.content, self.encoding, self.crs, self.render
        return digest(f"{self.ontology.fingerprint} {settings}")

    def delay_for(self, url: str) -> float:
        return self.delay if self.delay is not None else 0 if is_loopback(url) else DELAY

    def needs_login(self, entry: Entry) -> bool:
        """Whether it is a fault that this page asks for a login. For "My account" it is not."""
        has_login = self.access.cookies or {"cookie", "authorization"} & set(
            map(str.lower, self.access.headers)
        )
        return bool(
            entry.records or entry.url in self.start or (has_login and not is_login(entry.url))
        )

    def admits(self, url: str) -> bool:
        """Whether the user's filters let a link through."""
        if len(url) > self.max_url_length:
            return False
        if self.exclude_words:
            words = f" {phrase(unquote(path_of(url)).replace('_', ' '))} "
            if any(f" {phrase(word)} " in words for word in self.exclude_words):
                return False
        if self.include and not _matches(self.include, url):
            return False
        return not (self.exclude and _matches(self.exclude, url))

    def starting_at(self, urls: Iterable[str]) -> list["Source"]:
        """A source with these settings for each site among the URLs."""
        by_site: dict[str | None, Source] = {}
        for written in urls:
            url, *others = start_urls(written)
            source = by_site.get(site_of(url), replace(self, start=()))
            access = replace(source.access, headers={**login_in(written), **source.access.headers})
            start = tuple(dict.fromkeys((*source.start, url, *others)))
            by_site[site_of(url)] = replace(source, start=start, access=access)
        return list(by_site.values())


@dataclass(frozen=True)
class Alert:
    to: str = field(repr=False)
    """A webhook's URL, or an Apprise URL."""
    where: tuple[str, ...] = ()


@dataclass(frozen=True)
class Plan:
    """All the sources of a crawl, with the settings that they share."""

    sources: tuple[Source, ...]
    every: float | None = None
    """Seconds from the start of a round to the start of the next; None for one round."""
    webhook: str | None = field(default=None, repr=False)
    files: tuple[Path, ...] = ()
    """The files that it was read from, which are watched for edits."""
    alias_store: AliasStore | None = None
    """If set, all forum authors get aliases. A pseudonymised database always sets it."""
    alerts: tuple[Alert, ...] = ()

    @property
    def classes(self) -> list[Class]:
        ontologies = dict.fromkeys(source.ontology for source in self.sources)
        return [cls for ontology in ontologies for cls in ontology.classes.values()]


def start_urls(written: str) -> list[str]:
    """One URL, or those of its ranges."""
    urls = list(map(_start_url, expanded(written)))
    if len(set(map(site_of, urls))) > 1:
        raise UsageError("a range cannot be in a URL's host or port; give each site's URL")
    return urls


def _start_url(written: str) -> str:
    url = canonical(written.strip())
    if url and site_of(url):
        return url
    shown = without_credentials(written)
    if "://" not in written and not Path(written).exists() and canonical(f"https://{written}"):
        shown = without_credentials(f"https://{written}")
        raise UsageError(f"a URL starts with http:// or https://; did you mean {shown}?")
    raise UsageError(f"{shown!r} is not an http or https URL; for saved pages, use `extract`")


def webhook_url(written: str) -> str:
    if not canonical(written.strip()):
        raise UsageError("the webhook must be an http or https URL")
    return written


def _matches(patterns: Iterable[regex.Pattern[str]], url: str) -> bool:
    # People write `/велосипеды/` as the address bar shows it, and `%D0%B2` as they copied it.
    for pattern in patterns:
        try:
            if any(pattern.search(form, timeout=_FILTER_SECONDS) for form in {url, unquote(url)}):
                return True
        except TimeoutError:
            raise UsageError(
                f"the filter {pattern.pattern!r} takes too long on {url}; simplify it"
            ) from None
    return False
