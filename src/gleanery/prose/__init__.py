"""Running text: a page's main text, the names in it, and the facts that rules find."""

from gleanery.prose.extractor import ProseExtractor

__all__ = ["ProseExtractor"]
