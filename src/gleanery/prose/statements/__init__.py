"""What a sentence that matches a rule says: of whom, when, and whether as a fact."""

from gleanery.prose.statements.circumstances import circumstance
from gleanery.prose.statements.modality import verb_of
from gleanery.prose.statements.statement import Statement, statements_of
from gleanery.prose.statements.tenure import holds_posts, tenure_of

__all__ = ["Statement", "circumstance", "holds_posts", "statements_of", "tenure_of", "verb_of"]
