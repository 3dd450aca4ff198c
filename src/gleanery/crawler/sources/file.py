"""Reading a sources file into a plan."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import regex

from gleanery.crawler.http import Access, Secrets
from gleanery.crawler.receivers import checked_address
from gleanery.crawler.sources.cookies import read_cookies
from gleanery.crawler.sources.model import Alert, Plan, Source, start_urls, webhook_url
from gleanery.crawler.urls import canonical
from gleanery.decoding import known_encoding
from gleanery.errors import OntologyError, SourcesError, UsageError
from gleanery.geo.systems import chosen_system
from gleanery.lifecycle.examples import ExampleRow, read_rows
from gleanery.ontology import Ontology, load_ontology
from gleanery.ontology.builtins import builtin_names
from gleanery.ontology.files import Location, Node, read_bytes, syntax_of
from gleanery.ontology.patterns import checked_expression
from gleanery.ontology.yaml import read_yaml
from gleanery.store.changes import ChangeFilter, period

VERSION = 1

_T = TypeVar("_T")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HOST = re.compile(r"\s*\w+://((?:[^/?#]*@)?)[^/?#]*")
_VARIABLE = re.compile(r"\$\{(\w+)\}")


def read_sources(file: Path, ontology: Ontology | None = None) -> Plan:
    """The plan in a sources file.

    Paths in the file count from its folder. `ontology` serves where the file names none.
    """
    data = read_bytes(file, Location("--sources", error=SourcesError))
    if syntax_of(data) == "yaml":
        root = read_yaml(data, str(file), SourcesError)
    else:
        from gleanery.crawler.sources.owl import translate

        root = translate(data, str(file))
    return _Reader(file, ontology).plan(root)


class _Reader:
    def __init__(self, file: Path, ontology: Ontology | None) -> None:
        self._folder, self._files, self._ontology = file.parent, [file], ontology
        self._ontologies: dict[str, Ontology] = {}
        self._rows: dict[tuple[Path, Ontology], tuple[ExampleRow, ...]] = {}

    def plan(self, root: Node) -> Plan:
        root.check_version("the sources file", VERSION)
        top = root.fields("the sources file", FILE_KEYS)
        shared = {key: node for key, node in top.items() if key in SOURCE_KEYS}
        sources: dict[int, Source] = {}
        for node in top["sources"].items() if "sources" in top else ():
            own = (
                {"start": node}
                if isinstance(node.value, str)
                else node.fields("a source", SOURCE_KEYS)
            )
            for source in self._sources(node, shared | own):
                if sources.setdefault(source.id, source) is not source:
                    node.fail(f"{source.start[0]} already starts a source; keep one of the two")
        if not sources:
            root.fail("there is nothing to crawl; list start URLs under 'sources'")
        every = (
            _placed(top["every"], period, top["every"].text("every")) if "every" in top else None
        )
        hook = top.get("webhook")
        webhook = _placed(hook, webhook_url, _secret(hook, "webhook")) if hook else None
        plan = Plan(tuple(sources.values()), every, webhook, tuple(self._files))
        alerts = top["alerts"].items() if "alerts" in top else []
        return replace(plan, alerts=tuple(a for node in alerts for a in _alerts(node, plan)))

    def _sources(self, node: Node, fields: dict[str, Node]) -> list[Source]:
        starts = fields["start"].items() if "start" in fields else []
        if not starts:
            node.fail("a source needs 'start', with one URL or a list of them")
        headers = fields["headers"].entries("headers").values() if "headers" in fields else ()
        secrets = _secrets_in(starts, headers)
        urls = [_start(start, secrets) for start in starts]
        ontology = (
            self._named_ontology(fields["ontology"]) if "ontology" in fields else self._ontology
        )
        if ontology is None:
            node.fail("this source has no 'ontology'; name one here, or at the top of the file")
        settings = {key: read(fields[key], key) for key, read in _SETTINGS.items() if key in fields}
        if "wrappers" in fields:
            settings["wrappers"] = self._path(fields["wrappers"].text("wrappers"))
        if "examples" in fields:
            settings["examples"] = self._examples(fields["examples"], ontology)
        return Source(
            ontology, access=replace(self._access(fields), secrets=secrets), **settings
        ).starting_at(urls)

    def _named_ontology(self, node: Node) -> Ontology:
        name = node.text("ontology")
        if name not in self._ontologies:
            path = self._path(name)
            is_builtin = name.lower() in builtin_names() and not path.is_file()
            try:
                self._ontologies[name] = load_ontology(name if is_builtin else path)
            except OntologyError as error:
                if os.path.isfile(path):  # noqa: PTH113 (a Path raises on a long name)
                    raise
                node.fail(str(error))
            self._files.append(path)
        return self._ontologies[name]

    def _examples(self, node: Node, ontology: Ontology) -> tuple[ExampleRow, ...]:
        if (key := (self._path(node.text("examples")), ontology)) not in self._rows:
            if not os.path.isfile(key[0]):  # noqa: PTH113
                node.fail(f"there is no file of examples at {key[0]}")
            self._rows[key] = tuple(read_rows(*key))
            self._files.append(key[0])
        return self._rows[key]

    def _access(self, fields: dict[str, Node]) -> Access:
        access = Access()
        if node := fields.get("headers"):
            access = Access({n: _header(n, v) for n, v in node.entries("headers").items()})
        if node := fields.get("cookies"):
            if "=" in node.text("cookies"):
                node.fail(
                    "cookies names a cookies.txt; for one value, write a Cookie under headers"
                )
            self._files.append(file := self._path(node.text("cookies")))
            access = replace(access, cookies=read_cookies(file, node.place))
        if node := fields.get("proxy"):
            if not canonical(proxy := _secret(node, "proxy")):
                node.fail("proxy must be written like http://user:password@host:3128")
            access = replace(access, proxy=proxy)
        return access

    def _path(self, name: str) -> Path:
        return self._folder / os.path.expanduser(name)  # noqa: PTH111 (a Path raises on ~nobody)


def _placed(node: Node, read: Callable[[str], _T], text: str) -> _T:
    try:
        return read(text)
    except UsageError as error:
        node.fail(str(error))


def _secret(node: Node, what: str) -> str:
    """The node's text, with each `${NAME}` filled in from the environment."""

    def value(name: re.Match[str]) -> str:
        if name[1] not in os.environ:
            node.fail(f"{what} needs the environment variable {name[1]}, which is not set")
        return os.environ[name[1]]

    return _VARIABLE.sub(value, node.text(what)).strip()


def _secrets_in(starts: Sequence[Node], headers: Iterable[Node]) -> Secrets:
    """The environment's values in a source's start URLs and headers, apart from host names."""
    texts = [_HOST.sub(r"\1", start.text("a start URL")) for start in starts]
    texts += [node.value for node in headers if isinstance(node.value, str)]
    names = (name for text in texts for name in _VARIABLE.findall(text))
    return Secrets.of({name: os.environ[name].strip() for name in names if name in os.environ})


def _start(node: Node, secrets: Secrets) -> str:
    """The start URL, with a placeholder for each secret that comes after the host."""
    url = _secret(node, "a start URL")
    origin = _HOST.match(url)
    end = origin.end() if origin else 0
    hidden = url[:end] + secrets.hide(url[end:])
    try:
        start_urls(hidden)
    except UsageError as error:
        is_given = _VARIABLE.search(node.text("a start URL"))
        node.fail(
            "with its variables filled in, this is no http or https URL" if is_given else str(error)
        )
    return hidden


def _alerts(node: Node, plan: Plan) -> list[Alert]:
    fields = node.fields("an alert", ("where", "to"))
    if "to" not in fields:
        node.fail("an alert needs 'to', with a webhook's URL or an Apprise URL")
    where = fields["where"].items() if "where" in fields else []
    for condition in where:
        _placed(
            condition,
            lambda text: ChangeFilter.read([text], plan.classes),
            condition.text("a condition"),
        )
    conditions = tuple(condition.text("a condition") for condition in where)
    return [
        Alert(_placed(to, checked_address, _secret(to, "an alert's 'to'")), conditions)
        for to in fields["to"].items()
    ]


def _header(name: str, node: Node) -> str:
    if not _HEADER_NAME.fullmatch(name):
        node.fail_at_key("this is not the name of a header; write 'Name: value'")
    if not (value := _secret(node, f"the header {name}")).isprintable():
        node.fail(f"the header {name} must be one line")
    return value


def _delay(node: Node, what: str) -> float:
    text = node.text(what)
    seconds = _placed(node, period, text) if text[-1].isalpha() else node.number(what)
    if seconds < 0:
        node.fail("delay must be 0 or more seconds")
    return seconds


def _filters(node: Node, what: str) -> tuple[regex.Pattern[str], ...]:
    return tuple(regex.compile(checked_expression(item, what)) for item in node.items())


def _selector(node: Node, what: str) -> str:
    from cssselect import SelectorError, parse
    from lxml import etree

    text = node.text(what)
    try:
        etree.XPath(text) if text.lstrip().startswith(("/", "./", "(")) else parse(text)
    except (SelectorError, etree.XPathError, ValueError) as error:
        node.fail(f"{what} is neither XPath nor CSS: {error}")
    return text


def _encoding(node: Node, what: str) -> str:
    _placed(node, known_encoding, node.text(what))
    return node.text(what)


def _crs(node: Node, what: str) -> str:
    _placed(node, chosen_system, node.text(what))
    return node.text(what)


_SETTINGS: dict[str, Callable[[Node, str], Any]] = {
    "depth": Node.integer,
    "delay": _delay,
    "include": _filters,
    "exclude": _filters,
    "exclude_words": Node.texts,
    "max_url_length": Node.integer,
    "content": _selector,
    "render": Node.flag,
    "pseudonymise": Node.flag,
    "encoding": _encoding,
    "crs": _crs,
}
_PATHS = ("ontology", "examples", "wrappers")
SOURCE_KEYS = ("start", *_PATHS, *_SETTINGS, "headers", "cookies", "proxy")
# Headers and cookies are for one site, so they cannot be set for all sources at once.
FILE_KEYS = ("version", "every", "webhook", "alerts", "sources", *_PATHS, *_SETTINGS, "proxy")
