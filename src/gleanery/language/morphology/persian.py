"""Persian verbs. simplemma gives `کرد` for `شد`, and keeps `خرید` and `خریدند` apart."""

from functools import cache
from typing import NamedTuple

from gleanery.language.tables import row, table

_PAST_ENDINGS = ("", "م", "ی", "یم", "ید", "ند", "ه", "ن")
_PRESENT_ENDINGS = ("م", "د", "یم", "ید", "ند")


class Verb(NamedTuple):
    infinitive: str
    is_negative: bool


def persian_verb(folded: str) -> Verb | None:
    """The common verb that this is a form of, with or without `می` written on to it."""
    return _forms().get(folded)


@cache
def _forms() -> dict[str, Verb]:
    forms: dict[str, Verb] = {}
    for stems in table("persian_verbs")["stems"]:
        past, present = stems.split()
        plain = [past + ending for ending in _PAST_ENDINGS]
        finite = [present + ending for ending in _PRESENT_ENDINGS]
        for form in (*plain, *finite):
            # A prefix turns an opening long vowel into a glide: آمد, نیامد.
            bound = f"یا{form[1:]}" if form[0] == "آ" else form
            for spelt in (form, f"می{form}", *([f"ب{bound}"] if form in finite else ())):
                forms.setdefault(spelt, Verb(f"{past}ن", is_negative=False))
            for spelt in (f"ن{bound}", f"نمی{form}"):
                forms.setdefault(spelt, Verb(f"{past}ن", is_negative=True))
    nouns = row("persian_verbs", "other words")
    return {form: verb for form, verb in forms.items() if form not in nouns}
