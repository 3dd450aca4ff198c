"""A page as the learner sees it: its layout, scopes, labels, tables and template."""

from gleanery.learning.page.labels import (
    Label,
    common_box,
    heading_over,
    is_among_labels,
    is_content,
    is_prompt,
    label_after,
    label_before,
)
from gleanery.learning.page.layout import (
    BOLD,
    CONTROL,
    HEADING,
    HIDDEN,
    LINK,
    NAMED_LIKE_A_MENU,
    STRUCK,
    TIP,
    Element,
    Layout,
    Text,
    align,
    announces_others,
    names_a_tip,
)
from gleanery.learning.page.microdata import microdata_of
from gleanery.learning.page.names import link_folders, names_in, picture_before
from gleanery.learning.page.scopes import LONG_RUN, Scope
from gleanery.learning.page.table_labels import (
    heading_of_first_row,
    heads_a_column,
    is_sub_label,
    section_of,
)
from gleanery.learning.page.tables import Header, Table, table_of
from gleanery.learning.page.templates import CLOSELY_ALIKE, templates

__all__ = [
    "BOLD",
    "CLOSELY_ALIKE",
    "CONTROL",
    "HEADING",
    "HIDDEN",
    "LINK",
    "LONG_RUN",
    "NAMED_LIKE_A_MENU",
    "STRUCK",
    "TIP",
    "Element",
    "Header",
    "Label",
    "Layout",
    "Scope",
    "Table",
    "Text",
    "align",
    "announces_others",
    "common_box",
    "heading_of_first_row",
    "heading_over",
    "heads_a_column",
    "is_among_labels",
    "is_content",
    "is_prompt",
    "is_sub_label",
    "label_after",
    "label_before",
    "link_folders",
    "microdata_of",
    "names_a_tip",
    "names_in",
    "picture_before",
    "section_of",
    "table_of",
    "templates",
]
