"""Addresses: their one spelling, and what their words say about them."""

from gleanery.crawler.urls.logins import is_login, is_logout
from gleanery.crawler.urls.spelling import (
    MAX_LENGTH,
    canonical,
    endpoint_of,
    origin_of,
    path_of,
    resolve,
    with_query_in,
    without_credentials,
)
from gleanery.crawler.urls.words import crawling_words, label_text, labels_for

__all__ = [
    "MAX_LENGTH",
    "canonical",
    "crawling_words",
    "endpoint_of",
    "is_login",
    "is_logout",
    "label_text",
    "labels_for",
    "origin_of",
    "path_of",
    "resolve",
    "with_query_in",
    "without_credentials",
]
