"""What an English word's form tells of its part in a sentence."""

from functools import lru_cache

from gleanery.language.morphology.lemmas import lemma
from gleanery.language.tables import keys_by_entry, row


@lru_cache(maxsize=50_000)
def english_lemma(folded: str) -> str:
    """The dictionary form of an English word, as a verb where it can be one.

    The dictionary has `buying` and `won` as nouns, but a rule's `buy` or `win` means them too.
    """
    found = keys_by_entry("english_verbs").get(folded) or lemma(folded)
    if found != folded or not folded.endswith("ing"):
        return found
    stems = (folded[:-3], f"{folded[:-3]}e", folded[:-4])
    return next((each for each in stems if len(each) > 2 and lemma(f"{each}s") == each), folded)


def is_function_word(folded: str) -> bool:
    return folded in row("cues_en", "openers") or folded in row("modality", "auxiliaries")


def is_inflected(folded: str) -> bool:
    """Whether it is a past form or one in `-s`. A word in `-ing` is as often a noun."""
    return not folded.endswith(("ing", "er", "est")) and english_lemma(folded) != folded


def is_past(folded: str) -> bool:
    """Whether it is a past form or a participle: `fined`, `bought`, `taken`."""
    return folded.endswith("ed") or (is_inflected(folded) and not folded.endswith("s"))
