"""Places in Persian text, and the names that a list or a Latin spelling gives away."""

from functools import cache, lru_cache

from gleanery.language.lexicons import opens_a_name
from gleanery.language.morphology import is_common
from gleanery.prose.names.known import cues, is_notable, likeliest_place, well_known
from gleanery.prose.names.persian.people import is_given, is_plain, person_at
from gleanery.prose.text import CERTAIN, LIKELY, UNSORTED, Mention, Sentence, key_at, phrase_end

Found = tuple[int, Mention]
_LONGEST_KNOWN = 4
_FAMILIAR_TOWN = 50_000  # people, in Iran
_FAMILIAR_CITY = 1_000_000  # elsewhere
opens_a_place = lru_cache(maxsize=50_000)(opens_a_name)


def latin_at(sentence: Sentence, at: int) -> Found | None:
    words, end = sentence.words, at
    while end < len(words) and words[end].is_capitalised:
        end += 1
    if end == at:
        return None
    known = well_known().get(" ".join(sentence.keys[at:end]))
    return end, sentence.mention(at, end, known and known.kind, CERTAIN if known else UNSORTED)


def known_at(sentence: Sentence, at: int) -> Found | None:
    keys = sentence.keys
    if keys[at].split()[0] in first_words():
        if (end := phrase_end(keys, at, well_known(), _LONGEST_KNOWN)) > at:
            kind = well_known()[" ".join(keys[at:end])].kind
            return end, sentence.mention(at, end, kind, CERTAIN)
    ends = (at + 2, at + 1) if opens_a_place(keys[at]) and at + 1 < len(keys) else (at + 1,)
    for end in ends:
        if not is_plain(keys[end - 1]) and is_a_place(" ".join(keys[at:end])):
            return end, sentence.mention(at, end, "place", LIKELY)
    return None


@lru_cache(maxsize=50_000)
def is_a_place(name: str) -> bool:
    """Whether a Persian reader would take the word for the place, and not for its namesake."""
    place = likeliest_place(name)
    if not place or name in cues("fa", "doubtful places") or is_given(name) or len(name) < 3:
        return False
    is_near = place.country == "IR"
    if place.kind == "country" or place.population > (
        _FAMILIAR_TOWN if is_near else _FAMILIAR_CITY
    ):
        return True
    return (is_near or is_notable(place)) and len(name) > 3 and not is_common(name.split()[0])


@cache
def first_words() -> frozenset[str]:
    return frozenset(name.split()[0] for name in well_known())


def headed_place_at(sentence: Sentence, at: int) -> Found | None:
    keys = sentence.keys
    is_noun = keys[at] in cues("fa", "place nouns")
    if not (is_noun or keys[at] in cues("fa", "place heads")) or at + 1 == len(keys):
        return None
    name = keys[at + 1]
    if is_plain(name) or key_at(sentence.words, at - 1) == "این":
        return None
    if found := known_at(sentence, at + 1) or person_at(sentence, at + 1):
        end = found[0]
    elif keys[at] == "کشور":  # every country is listed, and alone the word means Iran
        return None
    elif likeliest_place(name) or not is_common(name) or keys[at] in cues("fa", "named freely"):
        end = at + 2
    else:
        return None
    if is_noun or keys[at] in cues("fa", "divisions"):
        return end, sentence.mention(at + 1, end, "place", CERTAIN, lead=1)
    return end, sentence.mention(at, end, "place", LIKELY)
