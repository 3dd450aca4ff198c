"""Which of a document's mentions name the same thing.

Юрия Лужкова, Ю. Лужков, Лужкову          a person: by surname, with given names that agree
Norda Cycles Inc., Norda Cycles, Norda     anything else: by name, or by its first words
World Cycling Union (WCU), WCU             or by its abbreviation
"""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from gleanery.language.folding import phrase, words
from gleanery.language.morphology import stem
from gleanery.language.tables import row
from gleanery.prose.names.known import known_name, likeliest_place
from gleanery.prose.text import CERTAIN, GUESSED, LIKELY, Entity, Kind, Mention, Sentence, Use

_MOST_NAMESAKES = 20  # of one surname that a further mention is compared with; keeps it linear
_MINOR_WORDS = frozenset("of for the and on in по и в для при на".split())
_WOMAN = "♀"  # keeps Александра Иванова from Александр Иванов, whose stems are the same
_NAME_PART = re.compile(r"[^\s.,\"“”]+")

Key = tuple[str, ...]


@dataclass(slots=True, eq=False)
class _Group:
    key: Key
    mentions: list[Mention] = field(default_factory=list)

    @property
    def kind(self) -> Kind | None:
        """The kind that most of its mentions have.

        A sure mention outweighs any number of guesses.
        """
        votes: Counter[Kind] = Counter()
        best = self.score
        for mention in self.mentions:
            if mention.kind and (mention.score > GUESSED or best <= GUESSED):
                votes[mention.kind] += 1
        return max(votes, key=votes.__getitem__, default=None)

    @property
    def score(self) -> float:
        return max(mention.score for mention in self.mentions)

    @property
    def gender(self) -> str | None:
        return next((mention.gender for mention in self.mentions if mention.gender), None)


def join_mentions(sentences: Sequence[Sentence]) -> None:
    """Give every mention its entity."""
    groups: dict[Key, _Group] = {}
    written: dict[Mention, str] = {}
    for sentence in sentences:
        for mention in sentence.mentions:
            written[mention] = sentence.text[mention.core : mention.end]
            _standardise(mention, sentence)
            key = _key(mention)
            groups.setdefault(key, _Group(key)).mentions.append(mention)
    abbreviations = _bracketed(sentences, groups)
    kinds = {group: group.kind for group in groups.values()}
    fuller = _fuller_names(kinds) | abbreviations
    order = {mention: number for number, mention in enumerate(written)}
    entities = {g: _entity(g, kinds[g], written) for g in groups.values() if g not in fuller}
    for group in groups.values():
        candidates = [full for full in fuller.get(group, ()) if full in entities]
        if not candidates and group not in entities:
            entities[group] = _entity(group, kinds[group], written)
        for mention in group.mentions:
            mention.entity = entities[_latest(candidates, mention, order) or group]
            mention.entity.gender = mention.entity.gender or mention.gender


def _standardise(mention: Mention, sentence: Sentence) -> None:
    """Give a well-known name its one spelling, or that of the user's dictionary if it has one."""
    own = sentence.dictionary.own
    if own and (head := own.get(phrase(sentence.text[mention.core : mention.end]))):
        mention.name = head
    elif mention.kind != "person" and (known := known_name(mention.name)):
        is_spelt_so = not known.name.isascii() and phrase(known.name) == phrase(mention.name)
        mention.name = mention.name if is_spelt_so else known.name
    elif mention.kind == "place" and mention.name.isascii():
        place = likeliest_place(mention.name)
        mention.name = place.name if place and place.kind == "country" else mention.name


def _key(mention: Mention) -> Key:
    return _key_of(mention.name, mention.gender)


@lru_cache(maxsize=20_000)
def _key_of(name: str, gender: str | None) -> Key:
    parts = list(filter(None, map(phrase, _NAME_PART.findall(name))))
    if not parts or not "а" <= parts[0][0] <= "я":
        return tuple(parts) or (name,)
    # Twice, since `Лужкова` loses only its `а`, and `Лужков` its `ов`.
    stems = tuple(stem(stem(part)) for part in parts)
    return (_WOMAN, *stems) if gender == "female" and len(stems) > 1 else stems


def _fuller_names(kinds: dict[_Group, Kind | None]) -> dict[_Group, list[_Group]]:
    """For each short form, the longer names that it may stand for."""
    index: dict[Key, list[_Group]] = defaultdict(list)
    fuller = {}
    for group in sorted(kinds, key=lambda group: -sum(map(len, group.key))):
        key, kind = _bare(group.key), kinds[group]
        is_open = group.score <= GUESSED
        candidates = [
            full for full in index.get(key, ()) if is_open or _may_shorten(group, kind, kinds[full])
        ]
        if kind == "person" or is_open:
            namesakes = index.get(("surname", key[-1]), ())
            candidates = [full for full in namesakes if _agrees(group, full)] or candidates
        elif len(key) == 1 and group.score < CERTAIN:  # `Lincoln`, after `Abraham Lincoln`
            candidates = candidates or index.get(("surname", key[0]), [])
        if candidates:
            fuller[group] = candidates
        else:
            for short in _short_forms(group, kind):
                if len(index[short]) < _MOST_NAMESAKES:
                    index[short].append(group)
    return fuller


def _bare(key: Key) -> Key:
    if len(key) > 2 and key[-1] in row("name_words", "after a person"):
        key = key[:-1]
    return key[1:] if key[0] == _WOMAN else key


def _may_shorten(short: _Group, kind: Kind | None, full_kind: Kind | None) -> bool:
    is_distinct = (
        short.score >= CERTAIN and kind == "organization" and not short.mentions[0].name.isupper()
    )
    return kind == full_kind and not is_distinct


def _short_forms(group: _Group, kind: Kind | None) -> list[Key]:
    key = _bare(group.key)
    if len(key) < 2:
        return []
    if kind == "person":
        return [("surname", key[-1]), key[:1], *([key[:2], key[-2:]] if len(key) > 2 else ())]
    if kind == "place":
        return []
    letters = "".join(word[0] for word in words(group.mentions[0].name) if word not in _MINOR_WORDS)
    openings = [key[:size] for size in range(1, min(len(key), 4))] if kind else []
    return [(letters,), *openings] if len(letters) > 1 else openings


def _agrees(short: _Group, full: _Group) -> bool:
    """Whether each given name or initial of the shorter name is among the fuller one's."""
    own, others = _bare(short.key)[:-1], _bare(full.key)[:-1]
    if own and short.gender and full.gender and short.gender != full.gender:
        return False
    return all(
        any(
            part == other or (min(len(part), len(other)) == 1 and part[0] == other[0])
            for other in others
        )
        for part in own
    )


def _bracketed(
    sentences: Sequence[Sentence], groups: dict[Key, _Group]
) -> dict[_Group, list[_Group]]:
    """The full name for each that follows one in brackets: an abbreviation, or another spelling."""
    defined = {}
    for sentence in sentences:
        names = [mention for mention in sentence.mentions if mention.use is Use.NAME]
        for full, short in itertools.pairwise(names):
            is_enclosed = (
                sentence.text[full.end : short.start].strip() == "("
                and sentence.text[short.end : short.end + 1] == ")"
            )
            is_short = sentence.text[short.core : short.end].isupper() and short.kind != "place"
            is_original = short.name.isascii() and not full.name[0].isascii() and not is_short
            is_same = (is_short and full.kind != "person") or (
                is_original and short.name.count(" ") == full.name.count(" ")
            )
            if is_enclosed and is_same and _key(full) != _key(short):
                if full.kind is None and is_short:
                    full.kind, full.score = "organization", LIKELY
                defined[groups[_key(short)]] = [groups[_key(full)]]
    return defined


def _latest(candidates: list[_Group], mention: Mention, order: dict[Mention, int]) -> _Group | None:
    """The namesake of the right gender that was introduced last before the mention."""
    if len(candidates) < 2:
        return next(iter(candidates), None)
    fitting = [full for full in candidates if full.gender == mention.gender] or candidates
    earlier = [full for full in fitting if order[full.mentions[0]] < order[mention]]
    return max(earlier, key=lambda full: order[full.mentions[0]], default=fitting[0])


def _entity(group: _Group, kind: Kind | None, written: dict[Mention, str]) -> Entity:
    """The entity that a group of mentions names.

    A name that stands somewhere in its dictionary form is surer than one worked out.
    """
    names = Counter(mention.name for mention in group.mentions)
    as_written = {mention.name for mention in group.mentions if mention.name == written[mention]}
    name = max(names, key=lambda name: (not name.isupper(), name in as_written, names[name]))
    return Entity(kind, name, group.score, group.gender)
