"""Teaching forums: the forum reader finds the posts, and an example corrects their fields."""

from collections.abc import Iterable
from dataclasses import replace

from gleanery.documents import Document
from gleanery.documents.emoji import spell_out_emoji
from gleanery.forums.engines import identify
from gleanery.forums.pages import paging_of
from gleanery.forums.reader import Attempt, PostReader
from gleanery.forums.threads import ThreadPage, Threads
from gleanery.lifecycle.corrections.readers import Reader
from gleanery.ontology import Class
from gleanery.records import Record
from gleanery.wrappers.model import Wrapper


class ForumReader(Reader):
    is_forum = True

    def __init__(self, posts: PostReader) -> None:
        self.posts, self.fingerprint = posts, posts.fingerprint
        classes = {n: replace(cls, abstract=True) for n, cls in posts.ontology.classes.items()}
        classes[posts.cls.name] = replace(posts.cls, origin="list")
        self.ontology = replace(posts.ontology, classes=classes)

    def records(self, wrapper: Wrapper, document: Document) -> list[Record]:
        spell_out_emoji(document)
        attempt = Attempt(document, identify(document))
        self.posts.retry(attempt, [self.posts.verifier(wrapper)])
        if not attempt.posts:
            return []
        page = ThreadPage(document.source, paging_of(document), self.posts.posts(attempt))
        Threads().place([page])
        return self.posts.records(page.posts)

    def learned(self, cls: Class) -> list[str]:
        return [prop.name for prop in self.posts.extras]

    def studied(self, kind: str, names: Iterable[str]) -> Class:
        """The class with only the named properties, since the forum learner finds the others."""
        cls = self.ontology.classes[kind]
        return replace(cls, properties={name: cls.properties[name] for name in names})
