"""The posts that a wrapper read: checking them, and completing their dates and texts."""

from gleanery.forums.posts.checks import PostVerifier
from gleanery.forums.posts.notes import SIGNATURE_RULE, is_edit_note
from gleanery.forums.posts.post import Post, finished

__all__ = ["SIGNATURE_RULE", "Post", "PostVerifier", "finished", "is_edit_note"]
