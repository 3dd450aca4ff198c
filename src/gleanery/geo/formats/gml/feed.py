"""Handing a GML file to the parser a feature at a time, and passing over those of known forms."""

import re
from collections.abc import Callable, Iterator

from gleanery.geo.features import Feature
from gleanery.geo.formats.gml.feature import FeatureReader
from gleanery.geo.formats.gml.forms import Form, form_of
from gleanery.geo.formats.gml.positions import Frame
from gleanery.geo.formats.xml import Element, local

# From one feature's end to the next one's: the parser is then just where it was before.
_PIECE = re.compile(r"(?s)(\s*+(?:</([^\s<>]+)>\s*+<\2>\s*+)?)((<[^!?/<>][^<>]*+>).*)")
_LONGEST_PIECE = 1 << 20
_MOST_ELEMENTS = 400
_MOST_FORMS = 16
_LONGEST_RUN = 50  # features that are placed together; many more would not stay in the CPU's cache
# Making a form costs as much as parsing some 30 features, so forms must earn further ones.
_FREE_FORMS = 24
_FEATURES_FOR_A_FORM = 60


class Feed:
    """The file's markup. Iterating gives the chunks for the parser."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._text, self._at = "", 0
        self._line = 1
        self._passed_lines = 0
        """The parser gets them as blank ones, so that its line numbers hold."""
        self._names: list[str] = []
        self._ending: re.Pattern[str] | None = None
        """The end tags of the latest kinds of feature, after which a chunk is cut."""
        self._piece = ""
        """The last chunk, if it was cut so."""
        self._setting: object = None
        self._forms: list[tuple[Form, int]] = []
        """Each with the lines that it has before the end of its start tag."""
        self._is_at_an_end = False
        self._credit = _FREE_FORMS * _FEATURES_FOR_A_FORM

    def __iter__(self) -> Iterator[bytes]:
        while self._at < len(self._text) or self._fill() or self._passed_lines:
            end = self._next_end()
            piece = self._text[self._at : end]
            self._piece = "" if end is None else piece
            self._at, self._line = self._at + len(piece), self._line + piece.count("\n")
            blank, self._passed_lines = "\n" * self._passed_lines, 0
            yield (blank + piece).encode()

    def note(
        self, element: Element, frame: Frame, read: Callable[[], FeatureReader], feature: Feature
    ) -> None:
        """Take note of a feature that was parsed, and of its form. The element's texts are lost."""
        name = f"{element.prefix}:{local(element.tag)}" if element.prefix else local(element.tag)
        if name not in self._names and self._credit > 0:
            self._names, self._credit = [name, *self._names[:_MOST_FORMS]], self._credit - 1
            self._ending = re.compile(f"</(?:{'|'.join(map(re.escape, self._names))})>")
        piece, self._piece = _PIECE.fullmatch(self._piece), ""
        self._is_at_an_end = (
            piece is not None and piece[2] != name and _is_all_of(piece[3], element, name)
        )
        if piece is None or not self._is_at_an_end:
            return
        parent = element.getparent()
        setting = piece[2], frame, None if parent is None else (parent.tag, parent.nsmap)
        if setting != self._setting:
            self._setting, self._forms = setting, []
        if self._credit > 0 and not any(f.pattern.fullmatch(piece[0]) for f, _ in self._forms):
            self._credit -= _FEATURES_FOR_A_FORM
            if form := form_of(piece[1], piece[3], element, read, feature):
                self._forms.insert(0, (form, (piece[1] + piece[4]).count("\n")))
                del self._forms[_MOST_FORMS:]

    def alike(self) -> Iterator[Feature]:
        """The features of known forms that follow the one last noted."""
        while self._is_at_an_end:
            for form, lead in self._forms:
                if run := self._run_of(form, lead):
                    yield from form.features(run)
                    break
            else:
                unread = len(self._text) - self._at  # the next one may only be incomplete so far
                self._is_at_an_end = (
                    bool(self._forms and self._next_end()) and len(self._text) - self._at > unread
                )

    def _run_of(self, form: Form, lead: int) -> list[tuple[tuple[str, ...], int]]:
        """Pass over the features of this form that come next, and give their texts and lines."""
        run: list[tuple[tuple[str, ...], int]] = []
        text, at, line = self._text, self._at, self._line
        while len(run) < _LONGEST_RUN and (found := form.pattern.match(text, at)):
            run.append((found.groups(), line + lead))
            line += text.count("\n", at, at := found.end())
        self._passed_lines += line - self._line
        self._at, self._line, self._credit = at, line, self._credit + len(run)
        return run

    def _next_end(self) -> int | None:
        """Where the next feature of a known name ends, unless that is far off."""
        while self._ending:
            if found := self._ending.search(self._text, self._at):
                return found.end()
            if len(self._text) - self._at > _LONGEST_PIECE or not self._fill():
                break
        return None

    def _fill(self) -> bool:
        if (chunk := next(self._chunks, None)) is not None:
            self._text, self._at = self._text[self._at :] + chunk.decode(), 0
        return chunk is not None


def _is_all_of(markup: str, element: Element, name: str) -> bool:
    """Whether the markup is that of this element and no more, with only tags and text in it."""
    starts, ends = markup.count("<") - markup.count("</"), markup.count("</") + markup.count("/>")
    is_named = markup.startswith(f"<{name}") and markup.endswith(f"</{name}>")
    is_plain = starts <= _MOST_ELEMENTS and "<!" not in markup and "<?" not in markup
    return is_named and is_plain and starts == ends == sum(1 for _ in element.iter())
