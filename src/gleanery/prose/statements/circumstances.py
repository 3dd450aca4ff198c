"""The date and the amount of an event, which stand anywhere in its clause and so in no rule."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import cache

from gleanery.language.folding import fold_in_place
from gleanery.language.phrases import PhraseIndex
from gleanery.language.tables import row
from gleanery.ontology import Property
from gleanery.prose.statements.modality import verb_of
from gleanery.prose.statements.statement import Statement
from gleanery.prose.terms import Term, Terms
from gleanery.prose.text import Sentence
from gleanery.values.dates import WHOLE_DAY

_OPENING = 3  # tokens before a date that opens its sentence: `Late on Monday, ...`
_A_YEAR = len("2024")


def circumstance(
    prop: Property, terms: Terms, statement: Statement, sentence: Sentence
) -> Term | None:
    """The first of a property's values in the statement's clause that is said of the event."""
    start, end = _clause(statement, sentence)
    found = [(at, stop, term) for at, each in terms.items() for stop, term in each]
    if prop.type == "date":
        found += _weekdays(sentence, statement.status == "planned", found)
    taken = [(term.start, term.end) for _, term in statement.fills]
    for at, stop, term in sorted(found, key=lambda each: (each[0], -each[1])):
        is_opening = prop.type == "date" and at <= _OPENING and not _is_reported(sentence, start)
        is_free = not any(a < term.end and term.start < b for a, b in taken)
        taken.append((term.start, term.end))
        if is_free and at < end and (at >= start or is_opening):
            if _is_of_the_event(prop, at, stop, term, sentence):
                return _ahead(term, sentence) if statement.status == "planned" else term
    return None


def _clause(statement: Statement, sentence: Sentence) -> tuple[int, int]:
    """The tokens from the match's start to the next clause; Persian ends one with its verb."""
    match = statement.match
    first, last = match.passage.span(match.start, match.end)
    start, end = sentence.token_starts[first], sentence.token_ends[last]
    is_closed = sentence.language == "fa" and verb_of(match, sentence) is not None
    stops = _stops()
    while not is_closed and end < len(sentence.tokens):
        if sentence.tokens[end].folded in stops:
            break
        end += 1
    return start, end


def _is_reported(sentence: Sentence, start: int) -> bool:
    """Whether a word such as `said` comes before this token.

    In `On Monday Norda said that it had ...`, the date is that of the saying.
    """
    return any(token.folded in _stops() for token in sentence.tokens[:start])


def _is_of_the_event(prop: Property, at: int, stop: int, term: Term, sentence: Sentence) -> bool:
    before = sentence.word_before(sentence.tokens[at].start)
    earlier = {token.folded for token in sentence.tokens[max(0, at - 3) : at]}
    after = " ".join(token.folded for token in sentence.tokens[stop : stop + 2])
    if prop.type == "money":
        is_rate = after in row("modality", "per share")
        return not is_rate and earlier.isdisjoint(row("modality", "other amounts"))
    is_a_number = term.end - term.start == _A_YEAR and sentence.text[term.start].isdecimal()
    if is_a_number and before not in row("modality", "before a year"):
        return False
    return earlier.isdisjoint(row("modality", "other dates"))


def _weekdays(
    sentence: Sentence, is_ahead: bool, dates: list[tuple[int, int, Term]]
) -> Iterator[tuple[int, int, Term]]:
    """The dates that bare weekdays stand for.

    News names the days of the week around it, its own day included.
    """
    folded = fold_in_place(sentence.text)
    for at, token in enumerate(sentence.tokens):
        found = _weekday_names().after(folded, token.start)
        if found and found[2] in sentence.token_ends and not any(a <= at < b for a, b, _ in dates):
            today, before = sentence.context.now().date(), sentence.word_before(token.start)
            days = (
                (found[0] - today.weekday()) % 7
                if is_ahead
                else -((today.weekday() - found[0]) % 7)
            )
            if not days and before in ("last", "next"):
                days = 7 if before == "next" else -7
            day = today + timedelta(days)
            yield at, sentence.token_ends[found[2]], Term(day.isoformat(), found[1], found[2], 0.6)


def _ahead(term: Term, sentence: Sentence) -> Term:
    """The date of a plan, in which a day with no year is the next such day and not the latest."""
    if not _lacks_year(term, sentence):
        return term
    day, today = date.fromisoformat(term.value[:WHOLE_DAY]), sentence.context.now().date()
    if day >= today or (day.month, day.day) == (2, 29):
        return term
    return replace(term, value=f"{day.year + 1}{term.value[_A_YEAR:]}", warning=None)


def _lacks_year(term: Term, sentence: Sentence) -> bool:
    written = sentence.text[term.start : term.end]
    digits = sum(map(str.isdecimal, written))
    is_day = isinstance(term.value, str) and len(term.value) == WHOLE_DAY
    return is_day and 0 < digits < _A_YEAR and term.precision is None


@cache
def _stops() -> frozenset[str]:
    kinds = ("turns", "sidetracks", "subordinators", "saying")
    return frozenset().union(*(row("modality", kind) for kind in kinds))


@cache
def _weekday_names() -> PhraseIndex[int]:
    days = ((name, day) for day in range(7) for name in row("date_words", f"weekday {day}"))
    return PhraseIndex(
        {
            name: day
            for name, day in days
            if name.endswith("day") or (len(name) > 3 and not name.isascii())
        }
    )
