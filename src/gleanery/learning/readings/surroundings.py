"""What the boxes around a list say about its standing on the page."""

from functools import cache, lru_cache
from importlib.resources import files

import yaml

from gleanery.learning.names import is_state, name_words
from gleanery.learning.page import Scope

_MAIN = 1.5
_SIDE = 0.4
_MOST_OF_THE_PAGE = 0.6  # a larger box is the page, and `with-sidebar` only describes it


def setting_of(entry: Scope) -> float:
    """A factor for the score of the entry's list: over 1 in the main box, under 1 in a side bar."""
    limit = _MOST_OF_THE_PAGE * len(entry.layout.texts)
    is_main = False
    for box in entry.roots[0].lineage():
        if box.depth < 2:
            break
        names = (box.tag, *box.classes, box.attributes.get("id"), box.attributes.get("role"))
        kinds = {_kind(name) for name in names if name}
        if "side" in kinds and box.size < limit and box is not entry.roots[0]:
            return 1.0 if is_main else _SIDE
        is_main = is_main or "main" in kinds
    return _MAIN if is_main else 1.0


@lru_cache(maxsize=50_000)
def _kind(name: str) -> str | None:
    parts = () if is_state(name) else name_words(name)
    return next((kind for kind in ("side", "main") if not _words()[kind].isdisjoint(parts)), None)


@cache
def _words() -> dict[str, frozenset[str]]:
    text = files("gleanery.learning").joinpath("data/lists.yaml").read_text(encoding="utf-8")
    return {kind: frozenset(words) for kind, words in yaml.safe_load(text).items()}
