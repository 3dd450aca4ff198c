"""Finding a label on a page."""

import re
from collections.abc import Iterator, Sequence

from selectolax.lexbor import LexborNode

from gleanery.wrappers.finds import Find
from gleanery.wrappers.locate.extents import following, value_after
from gleanery.wrappers.page import SEPARATORS, UNSEEN, after_dash, inline_pairs, label_key, tidy

_LETTERS = re.compile(r"[^\W_]+")


def css_string(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + re.sub(r"[\x00-\x1f]", lambda control: f"\\{ord(control[0]):x} ", escaped) + '"'


def holding(select: str | None, label: str) -> str:
    """CSS for the elements that may hold the label, so that the parser does the searching."""
    word = max(_LETTERS.findall(label), key=len, default=label).rstrip("sS") or label
    host = f":is({select})" if select and "," in select else select or ""
    return f"{host}:lexbor-contains({css_string(word)} i)"


class Anchor:
    """A find with a label, compiled."""

    def __init__(self, find: Find) -> None:
        assert find.label is not None
        self._find = find
        self._key = label_key(find.label)
        self._section = label_key(find.section) if find.section else None
        self._query = holding(find.select, find.section or find.label)

    def texts(self, roots: Sequence[LexborNode]) -> tuple[list[str], str] | None:
        """The texts after the label and the context of the first, or None if there is no label."""
        found = None
        for node, rest in self._labels(roots):
            if (found := value_after(node, rest, self._find))[0]:
                break
        return found

    def labels(self, roots: Sequence[LexborNode]) -> list[LexborNode]:
        """The text nodes that are the label and have a value after them."""
        return [n for n, rest in self._labels(roots) if value_after(n, rest, self._find)[0]]

    def _labels(self, roots: Sequence[LexborNode]) -> Iterator[tuple[LexborNode, str]]:
        """Each text node that starts with the label, and what it holds after that."""
        for root in roots:
            is_text = root.is_text_node
            for element in [root] if is_text else root.css(self._query):
                if element.tag in UNSEEN:
                    continue
                nodes = iter([root]) if is_text else element.iter(include_text=True)
                for node in nodes if self._section is None else self._in_section(nodes):
                    if (text := node.text_content) and (rest := self._after(text)) is not None:
                        yield node, rest

    def _in_section(self, nodes: Iterator[LexborNode]) -> Iterator[LexborNode]:
        for node in nodes:
            if (text := node.text_content) and label_key(text) == self._section:
                yield from (step.node for step in following(node))

    def _after(self, text: str) -> str | None:
        """What the text holds after the label, or None if it does not start with the label."""
        if text.strip(" :\n\t") == self._find.label or label_key(text := tidy(text)) == self._key:
            return ""
        for label, value in inline_pairs(text):
            if label_key(label) == self._key:
                return value
        if self._find.take == "next":
            *first, rest = text.lstrip(SEPARATORS).split(None, self._key.count(" ") + 1) or [""]
            if label_key(" ".join(first)) == self._key:
                return after_dash(rest)
        return None
