"""What a page holds, whatever the wrapper: text, tables, embedded JSON and coordinates."""

from gleanery.wrappers.page.addresses import compile_template, last_match, templates_for
from gleanery.wrappers.page.coordinates import position_in
from gleanery.wrappers.page.excerpts import excerpts, may_be_crossed_out
from gleanery.wrappers.page.inline import (
    BARS,
    COLONS,
    MAX_LABEL_WORDS,
    SEPARATORS,
    after_dash,
    has_content,
    inline_pairs,
    is_note,
    is_short,
    label_key,
    paired,
    parts_of,
    shared_start,
)
from gleanery.wrappers.page.json_paths import ANY_KEY, as_text, members, texts_at, values_at
from gleanery.wrappers.page.nodes import enclosing, first_in, first_within, lineage
from gleanery.wrappers.page.own_data import own_blocks
from gleanery.wrappers.page.tables import Grid
from gleanery.wrappers.page.text import (
    BLOCKS,
    BREAK,
    HEADINGS,
    UNSEEN,
    is_crossed_out,
    join,
    marks_old_price,
    own_texts,
    pieces,
    text_of,
    texts_among,
    tidy,
)

__all__ = [
    "ANY_KEY",
    "BARS",
    "BLOCKS",
    "BREAK",
    "COLONS",
    "HEADINGS",
    "MAX_LABEL_WORDS",
    "SEPARATORS",
    "UNSEEN",
    "Grid",
    "after_dash",
    "as_text",
    "compile_template",
    "enclosing",
    "excerpts",
    "first_in",
    "first_within",
    "has_content",
    "inline_pairs",
    "is_crossed_out",
    "is_note",
    "is_short",
    "join",
    "label_key",
    "last_match",
    "lineage",
    "marks_old_price",
    "may_be_crossed_out",
    "members",
    "own_blocks",
    "own_texts",
    "paired",
    "parts_of",
    "pieces",
    "position_in",
    "shared_start",
    "templates_for",
    "text_of",
    "texts_among",
    "texts_at",
    "tidy",
    "values_at",
]
