"""A JSON or XML reply as HTML, so that it is learned from, replayed and repaired like any page.

    {"items": [{"name": "Kettle"}]}      <body data-reply="json">
                                           <div data-key="items">
                                             <div data-item>
                                               <div data-key="name">Kettle</div>

Stored wrappers select by this shape, so it must stay as it is.
"""

from gleanery.documents.replies.json import JSON_GUARD, json_markup, json_value
from gleanery.documents.replies.xml import element_text, is_atom_text, xml_markup

__all__ = ["JSON_GUARD", "element_text", "is_atom_text", "json_markup", "json_value", "xml_markup"]
