"""People in Persian text."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from gleanery.language.lexicons import gender_of
from gleanery.language.morphology import is_common, persian_verb
from gleanery.prose.names.known import cues, likeliest_place, well_known
from gleanery.prose.text import (
    CERTAIN,
    GUESSED,
    LIKELY,
    Mention,
    Sentence,
    key_at,
    phrase_end,
    quote_end,
)

_SHORT = ("با", "در", "از")
_ENDINGS = (
    "ها",
    "های",
    "هایی",
    "ان",
    "ات",
    "ی",
    "یی",
    "ای",
    "ش",
    "شان",
    "مان",
    "اند",
    "تر",
    "ترین",
    "ست",
)
# A foreign name is spelt without the article and the letters that only Arabic words have.
_ARABIC = re.compile("^ال..|[ثحذصضطظع]")
# Only a surname ends so.
_FAMILY = ("زاده", "پور", "نژاد", "شویلی", "ویچ", "وفسکی")
_LONGEST_NAME = 4  # words


@lru_cache(maxsize=50_000)
def is_plain(key: str) -> bool:
    """Whether a word is one that no name holds: a sign, a number, a particle or a verb."""
    if not key[:1].isalpha() or key in cues("fa", "function words", "verbal nouns"):
        return True
    parts = key.split()
    if not is_common(parts[0]) and _is_run_together(key):
        return True
    return parts[0] in ("می", "نمی") or (
        persian_verb(parts[0]) is not None and len(parts[-1]) <= len(parts[0])
    )


def _is_run_together(key: str) -> bool:
    """Whether it is two words with no space between.

    Typists drop the space after a letter that joins no other: `خبرداد`, `بااشاره`.
    """
    nouns = cues("fa", "verbal nouns")
    return any(
        (key[:cut] in nouns and persian_verb(key[cut:]))
        or (key[:cut] in _SHORT and key[cut:] in nouns)
        for cut in range(2, len(key) - 1)
    )


@lru_cache(maxsize=50_000)
def is_given(key: str) -> bool:
    """Whether it is a given name, by the list, as two in one, or by its shape: `عبدالرحیم`."""
    joined = key.replace(" ", "")
    if gender_of(key) or gender_of(joined):
        return True
    if len(joined) > 5 and (joined.startswith("عبدال") or joined.endswith("الدین")):
        return True
    return any(
        (joined[:cut] in ("سید", "میر") or gender_of(joined[:cut])) and gender_of(joined[cut:])
        for cut in range(3, len(joined) - 2)
    )


def person_at(sentence: Sentence, at: int) -> tuple[int, Mention] | None:
    keys = sentence.keys
    first = (
        phrase_end(keys, at, cues("fa", "titles"), 4)
        if keys[at].split()[0] in title_words()
        else at
    )
    given = first + (key_at(sentence.words, first) in cues("fa", "name openers"))
    end = _given_end(sentence, given)
    is_marked = given > at
    if end == given and not is_marked:
        return _blessed_at(sentence, at) or _speaker_at(sentence, at) or _foreigner_at(sentence, at)
    is_doubtful = not is_marked and end == given + 1 and keys[given] in cues("fa", "doubtful names")
    named = _surname_end(sentence, end, is_sure=end > given and not is_doubtful)
    blessed = blessing_end(sentence, named)
    if named == end and end - given < 2 - (is_marked or blessed > named):
        return _blessed_at(sentence, at) or _speaker_at(sentence, at)
    mention = sentence.mention(
        first, named, "person", LIKELY if is_doubtful else CERTAIN, lead=first - at
    )
    mention.gender = gender_of(keys[given])
    mention.end = sentence.words[blessed - 1].end
    return blessed, mention


def _given_end(sentence: Sentence, at: int) -> int:
    """The end of up to three given names, of which one may be two words: `روح الله`."""
    keys, end = sentence.keys, at
    while end < min(len(keys), at + 3):
        if key_at(sentence.words, end + 1) in ("الله", "الدین") and is_given(
            " ".join(keys[end : end + 2])
        ):
            end += 2
        elif is_given(keys[end]) or (end > at and keys[end] in ("الله", "بن", "سادات")):
            end += 1
        else:
            break
    return end


def blessing_end(sentence: Sentence, at: int) -> int:
    """The word after `(ع)` or `(ره)`, if one opens here; else `at`."""
    opening, blessing, closing = (key_at(sentence.words, at + step) for step in range(3))
    return at + 3 * ((opening, closing) == ("(", ")") and blessing in cues("fa", "blessings"))


def _blessed_at(sentence: Sentence, at: int) -> tuple[int, Mention] | None:
    """The name here and its end, if a blessing follows it: `امام زمان (عج)`."""
    is_titled = sentence.keys[at] in cues("fa", "titles", "name openers")
    last = at + 1 + is_titled
    if (end := blessing_end(sentence, last)) == last:
        return None
    return end, sentence.mention(at, end, "person", CERTAIN, sentence.text_of(at, last))


def _foreigner_at(sentence: Sentence, at: int) -> tuple[int, Mention] | None:
    """A foreigner's name here and its end.

    It is two or three words that no dictionary has, or a few in quotes that end with one.
    """
    keys, end = sentence.keys, at
    if closed := quote_end(sentence.words, at - 1):
        parts = keys[at : closed - 1]
        is_a_name = (
            len(parts) in (2, 3) and not any(map(is_plain, parts)) and _is_foreign(parts[-1])
        )
        return (
            (closed - 1, sentence.mention(at, closed - 1, "person", GUESSED)) if is_a_name else None
        )
    while end < len(keys) and _is_foreign(keys[end]):
        end += 1
    is_a_name = end - at in (2, 3) and len(set(keys[at:end])) > 1
    is_apart = _stands_as_a_name(sentence, at) or keys[at - 1] in cues("fa", "positions")
    return (end, sentence.mention(at, end, "person", GUESSED)) if is_a_name and is_apart else None


@lru_cache(maxsize=50_000)
def _is_foreign(key: str) -> bool:
    """Whether it is an unknown word: not a known one with an ending, nor two run together."""
    if not _is_strange(key) or " " in key or likeliest_place(key) or _ARABIC.search(key):
        return False
    if is_common(key.replace("یی", "ئی", 1)) or is_common(key.replace("وو", "ئو", 1)):
        return False
    if any(key.endswith(end) and is_common(key.removesuffix(end)) for end in _ENDINGS):
        return False
    return not any(is_common(key[:cut]) and is_common(key[cut:]) for cut in range(4, len(key) - 3))


@cache
def title_words() -> frozenset[str]:
    return frozenset(title.split()[0] for title in cues("fa", "titles"))


def _surname_end(sentence: Sentence, at: int, is_sure: bool) -> int:
    """The end of the surname that starts here, or `at`.

    After a sure given name any word will do; else it has to look like a surname.
    """
    words = sentence.words
    key = key_at(words, at)
    parts = cues("fa", "surname parts")
    following = key_at(words, at + 1)
    if key.isalpha() and following in _FAMILY and key not in ("و", "از", "به", "با", "در"):
        return at + 2
    if is_plain(key) or key in cues("fa", "positions"):
        return at
    is_closed = following in cues("fa", "speech", "positions") or following in parts
    if not (
        is_sure
        or not is_common(key.split()[0])
        or (_has_ending(key) and (is_closed or (len(key) > 5 and is_plain(following))))
        or key.split()[-1] in parts
        or is_given(key.removesuffix("ی"))
        or key in cues("fa", "surnames")
    ):
        return at
    end = at + 1
    while end < at + 3 and (key_at(words, end) in parts or _is_second_surname(sentence, end)):
        end += 1
    return end


def _has_ending(key: str) -> bool:
    return key.endswith(tuple(cues("fa", "surname endings")))


def _is_second_surname(sentence: Sentence, at: int) -> bool:
    """Whether the word goes on a surname: it is nothing else, or a title or a verb follows it."""
    key, following = key_at(sentence.words, at), key_at(sentence.words, at + 1)
    if is_plain(key) or key.isascii() or key in well_known() or key in cues("fa", "positions"):
        return False
    if key in cues("fa", "surnames") or following == "»":
        return True
    if following in cues("fa", "positions") and (_has_ending(key) or _is_strange(key)):
        return True
    if _is_foreign(key) and is_plain(following):
        return True
    return _has_ending(key) and not is_common(key.split()[0]) and not likeliest_place(key)


def _speaker_at(sentence: Sentence, at: int) -> tuple[int, Mention] | None:
    """A name with no known given name, and its end, before a position or a verb of speech."""
    words, keys = sentence.words, sentence.keys
    if end := _family_name_end(sentence, at):
        return end, sentence.mention(at, end, "person", LIKELY)
    if not is_plain(key_at(words, at - 1)) and not _is_strange(keys[at]):
        return None
    end = _run_end(sentence, at)
    if keys[at] in cues("fa", "surnames") and _stands_as_a_name(sentence, at):
        end = _surname_end(sentence, at, is_sure=True)
        return end, sentence.mention(at, end, "person", LIKELY)
    if not any(_is_strange(key) or _has_ending(key) for key in keys[at:end][-2:]):
        return None
    is_quoted = quote_end(words, at - 1) == end + 1
    after = end + is_quoted + (key_at(words, end + is_quoted) == "،")
    strange = sum(map(_is_strange, keys[at:end]))
    opens = at == 0 or (keys[at - 1] == "،" and "گزارش" in keys[:2])
    if (
        opens
        and phrase_end(keys, after, cues("fa", "speech")) > after
        and (strange or end == at + 1)
    ):
        score = GUESSED
    elif key_at(words, after) in cues("fa", "positions") and strange >= 2 - (is_quoted or opens):
        score = LIKELY
    else:
        return None
    return end, sentence.mention(at, end, "person", score)


def _family_name_end(sentence: Sentence, at: int) -> int:
    """The end of a surname that its ending shows, as in `نعمت زاده` and `عاشورزاده`; else 0."""
    key = sentence.keys[at]
    if key in ("امام", "شاه", "آقا", "امامزاده", "شاهزاده") or likeliest_place(key):
        return 0
    if key_at(sentence.words, at + 1) in _FAMILY[:3] and _stands_as_a_name(sentence, at):
        is_born = key_at(sentence.words, at + 2).startswith(("شد", "می"))  # `زاده شد`
        return at + 2 if key.isalpha() and not is_born else 0
    return (
        at + 1 if key.endswith(_FAMILY) and len(key) > 6 and (" " in key or _is_strange(key)) else 0
    )


def opens_in_two(sentence: Sentence, at: int) -> bool:
    """Whether the next word makes a name of this one, which alone is an everyday word."""
    return key_at(sentence.words, at + 1) in ("الله", "الدین", *_FAMILY)


def _stands_as_a_name(sentence: Sentence, at: int) -> bool:
    """Whether a surname that is also an adjective follows no noun that it could describe."""
    before = key_at(sentence.words, at - 1)
    return is_plain(before) and before not in ("یک", "این", "هر")


def _run_end(sentence: Sentence, at: int) -> int:
    """The end of a few words that may each be part of a name; `at` if there are too many."""
    for end in range(at, at + _LONGEST_NAME + 1):
        key = key_at(sentence.words, end)
        if is_plain(key) or key.isascii() or key in cues("fa", "positions"):
            return end
        others = cues("fa", "fields", "organization heads", "organization nouns", "titles")
        if key in well_known() or key in others or (end == at + 1 and is_given(key)):
            break
    return at


def _is_strange(key: str) -> bool:
    is_listed = key in well_known() or key in cues("fa", "positions")
    return not (is_plain(key) or key.isascii() or is_listed or is_common(key.split()[0]))


def listed_people(sentence: Sentence) -> None:
    """Add the people whose names a comma or `و` joins to a known person's name."""
    keys, starts = sentence.keys, {word.end: at + 2 for at, word in enumerate(sentence.words)}
    pending = [mention for mention in sentence.mentions if mention.kind == "person"]
    for person in pending:
        at = starts.get(person.end, len(keys))
        if at >= len(keys) or keys[at - 1] not in ("،", "و"):
            continue
        end = _run_end(sentence, at)
        is_a_name = any(map(_is_strange, keys[at:end])) or _has_ending(keys[end - 1])
        if end - at in (2, 3) and is_a_name:
            found = sentence.mention(at, end, "person", LIKELY)
            within = [m for m in sentence.mentions if m.start < found.end and found.start < m.end]
            if all(mention.kind is None for mention in within):
                sentence.mentions = [m for m in sentence.mentions if m not in within] + [found]
                pending.append(found)


def surnames_again(sentences: Sequence[Sentence]) -> None:
    """Find the surnames of the people who were named in full, where they stand alone."""
    surnames = {
        sentence.keys[at]
        for sentence in sentences
        for ends in [{m.end for m in sentence.mentions if m.kind == "person" and " " in m.name}]
        for at, word in enumerate(sentence.words)
        if word.end in ends and word.key.isalpha()
    } - cues("fa", "surname parts")
    for sentence in sentences:
        if surnames.isdisjoint(sentence.keys):
            continue
        for at, word in enumerate(sentence.words):
            # One that is also an everyday word counts only where a subject would stand.
            is_subject = at == 0 or not sentence.keys[at - 1].isalpha()
            if word.key in surnames and (is_subject or not is_common(word.key)):
                if not any(m.start <= word.start < m.end for m in sentence.mentions):
                    sentence.mentions.append(sentence.mention(at, at + 1, "person", LIKELY))
