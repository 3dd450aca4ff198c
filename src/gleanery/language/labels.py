"""Words that pages print beside a value, across languages."""

from gleanery.language.folding import words


def equivalents(label: str) -> tuple[str, ...]:
    """The label's known synonyms and translations, folded, the label itself first."""
    return (" ".join(words(label)),)
