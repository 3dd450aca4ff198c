"""The one habit of XHTML that makes an HTML parser lose the page."""

import re

_DECLARATION = re.compile(rb"\s*<\?xml\s[^>]*>\s*<(?i:!doctype\s+html|html)")
# In HTML the slash means nothing, and all that follows such a tag is its text.
_SELF_CLOSED = re.compile(rb"<(script|style|title|textarea|iframe)((?:\s[^<>]{0,2000}?)?)/>")


def as_html(markup: bytes, source: str, content_type: str | None) -> bytes:
    """`<script/>` as `<script></script>` in a page that says it is XML; others as they are."""
    if source.endswith(".xhtml") or "xhtml" in (content_type or "") or _DECLARATION.match(markup):
        return _SELF_CLOSED.sub(rb"<\1\2></\1>", markup)
    return markup
