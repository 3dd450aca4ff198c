"""People in Persian text."""

from collections.abc import Sequence
from functools import cache, lru_cache

from gleanery.language.lemmas import is_common
from gleanery.language.names import gender_of
from gleanery.language.persian import persian_verb
from gleanery.prose.mentions import CERTAIN, GUESSED, LIKELY, Mention
from gleanery.prose.names.known import cues, likeliest_place, well_known
from gleanery.prose.text import Sentence
from gleanery.prose.words import key_at, phrase_end, quote_end

_SHORT = ("با", "در", "از")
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
    """Typists drop the space after a letter that joins no other: `خبرداد`, `بااشاره`."""
    nouns = cues("fa", "verbal nouns")
    return any(
        (key[:cut] in nouns and persian_verb(key[cut:]))
        or (key[:cut] in _SHORT and key[cut:] in nouns)
        for cut in range(2, len(key) - 1)
    )


@lru_cache(maxsize=50_000)
def is_given(key: str) -> bool:
    """Also two names in one, and those that only their shape tells: `عبدالرحیم`, `سیدعلی`."""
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
    end = given
    while end < min(len(keys), given + 3) and (
        is_given(keys[end]) or (end > given and keys[end] in ("الله", "بن"))
    ):
        end += 1
    is_marked = given > at
    if end == given and not is_marked:
        return _speaker_at(sentence, at)
    is_doubtful = not is_marked and end == given + 1 and keys[given] in cues("fa", "doubtful names")
    named = _surname_end(sentence, end, is_sure=end > given and not is_doubtful)
    if named == end and end - given < 2 - is_marked:
        return None
    mention = sentence.mention(
        first, named, "person", LIKELY if is_doubtful else CERTAIN, lead=first - at
    )
    mention.gender = gender_of(keys[given])
    return named, mention


@cache
def title_words() -> frozenset[str]:
    return frozenset(title.split()[0] for title in cues("fa", "titles"))


def _surname_end(sentence: Sentence, at: int, is_sure: bool) -> int:
    """After a sure given name any word will do; else it has to look like a surname."""
    words = sentence.words
    key = key_at(words, at)
    if is_plain(key) or key in cues("fa", "positions"):
        return at
    parts = cues("fa", "surname parts")
    following = key_at(words, at + 1)
    is_closed = following in cues("fa", "speech", "positions") or following in parts
    if not (
        is_sure
        or not is_common(key.split()[0])
        or (is_closed and _has_ending(key))
        or key.split()[-1] in parts
        or is_given(key.removesuffix("ی"))
    ):
        return at
    end = at + 1
    while end < at + 3 and ((key := key_at(words, end)) in parts or _is_second_surname(key)):
        end += 1
    return end


def _has_ending(key: str) -> bool:
    return key.endswith(tuple(cues("fa", "surname endings")))


def _is_second_surname(key: str) -> bool:
    if is_plain(key) or key.isascii() or key in well_known() or key in cues("fa", "positions"):
        return False
    return _has_ending(key) and not is_common(key.split()[0]) and not likeliest_place(key)


def _speaker_at(sentence: Sentence, at: int) -> tuple[int, Mention] | None:
    """A name with no known given name in it, before a position or a verb of speech."""
    words, keys = sentence.words, sentence.keys
    if not is_plain(key_at(words, at - 1)) and not _is_strange(keys[at]):
        return None
    end = _run_end(sentence, at)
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
    """Two or three words that a comma or `و` joins to a person's name, and that look like one."""
    keys, starts = sentence.keys, {word.end: at + 2 for at, word in enumerate(sentence.words)}
    pending = [mention for mention in sentence.mentions if mention.kind == "person"]
    for person in pending:
        at = starts[person.end]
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
        if word.end in ends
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
