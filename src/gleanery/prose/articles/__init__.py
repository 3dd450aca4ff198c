"""An article on a page: its main text, its byline, and the record made of them."""

from gleanery.prose.articles.content import main_text, paragraphs_of
from gleanery.prose.articles.records import ArticleReader, date_of

__all__ = ["ArticleReader", "date_of", "main_text", "paragraphs_of"]
