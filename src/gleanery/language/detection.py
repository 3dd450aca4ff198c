"""Which language a text is in."""

import re
from collections import Counter

from gleanery.language.tables import table

_SAMPLE = 20_000
_LATIN_WORD = re.compile(r"[a-zà-öø-ɏșț]+")
# Each script with the languages that use it, the likeliest first.
_SCRIPTS = {
    "[а-яёіїєґ]+": ("ru", "uk", "be", "bg", "sr", "mk", "kk", "ky", "tg", "mn", "uz"),
    "[\u0620-\u064a\u066e-\u06d3]+": ("fa", "ar", "ur", "ps", "ku"),
    "[α-ωά-ώ]+": ("el",),
    "[א-ת]+": ("he",),
    "[\u0900-\u097f]+": ("hi", "mr", "ne"),
    "[\u0e00-\u0e7f]+": ("th",),
    "[\uac00-\ud7af]+": ("ko",),
    "[\u3040-\u30ff\u4e00-\u9fff]+": ("zh", "ja"),
}
# Letters that the second language has and the first lacks, and the other way round.
_TELLING_LETTERS = {
    "ru": ("uk", "[іїєґ]", "[ыэёъ]"),
    "fa": ("ar", "[ةىإ]|\\bال", "[پچژگکی]"),
    "zh": ("ja", "[\u3040-\u30ff]", "[这们为个]"),
}
# Brands, models and addresses are in Latin letters on pages of every language.
_LATIN_DISCOUNT = 0.4
# Function words overrule a stated language only when there are this many, and thrice its own.
_ENOUGH_TO_OVERRULE = 8


def detect_language(text: str, stated: str | None = None) -> str | None:
    """The text's two-letter language code; None if it is too short to tell.

    `stated`, such as a page's `lang`, is believed unless the text plainly is in another language.
    """
    sample = text[:_SAMPLE].lower()
    latin = _LATIN_WORD.findall(sample)
    if not sample.isascii():
        letters = "".join(set(sample))  # spares a pass for each script that is not there
        there = [script for script in _SCRIPTS if re.search(script, letters)] or [*_SCRIPTS][:1]
        sizes = {script: sum(map(len, re.findall(script, sample))) for script in there}
        script = max(sizes, key=sizes.__getitem__)
        if sizes[script] > _LATIN_DISCOUNT * sum(map(len, latin)):
            return (
                stated if stated in _SCRIPTS[script] else _by_letters(sample, _SCRIPTS[script][0])
            )
    counts = Counter(latin)
    votes = {
        code: sum(counts[w] for w in common) for code, common in table("function_words").items()
    }
    best = max(votes, key=votes.__getitem__)
    if stated is None:
        # One word proves little: `met` is Dutch, and `die` German.
        return best if votes[best] > (best != "en" and sample.isascii()) else None
    own = votes.get(stated)
    overruled = own is not None and votes[best] >= max(_ENOUGH_TO_OVERRULE, 3 * own)
    return best if overruled else stated


def _by_letters(sample: str, likeliest: str) -> str:
    if likeliest not in _TELLING_LETTERS:
        return likeliest
    other, its_letters, own_letters = _TELLING_LETTERS[likeliest]
    is_other = len(re.findall(its_letters, sample)) > len(re.findall(own_letters, sample)) + 1
    return other if is_other else likeliest
