"""Whether the post that a sentence gives someone is held, or was left."""

from gleanery.language.morphology import analyse, is_past
from gleanery.language.tables import row
from gleanery.ontology import Class
from gleanery.prose.statements.modality import cue_forms, is_negated, position_of, verb_of
from gleanery.prose.statements.statement import Statement
from gleanery.prose.text import Sentence

_BEFORE_A_TITLE = 5  # tokens: `former Norda Cycles chief executive`
_TO_THE_VERB = 6  # tokens from a name to what it did: `, has now stepped down`
_PERSIAN_REACH = 12
_PREPOSITIONS = frozenset("of to by with for с у к для о به با از".split())


def holds_posts(cls: Class) -> bool:
    """Whether its facts are posts: a job title beside a name, with no verb, is enough for one."""
    titled = {
        prop.name
        for prop in cls.properties.values()
        if prop.pattern and any(e.argument == "position" for e in prop.pattern.edges("member"))
    }
    return any(
        not any(rule.edges("word")) and any(e.argument in titled for e in rule.edges("value"))
        for rule in cls.rules
    )


def tenure_of(statement: Statement, whole: Sentence, sentence: Sentence) -> str:
    """`former` for a post that was left, else the statement's status.

    One who will resign, or did not, holds the post. `sentence` is the part of `whole` that matched.
    """
    match, words = statement.match, cue_forms(whole)
    first, last = sentence.span(match.start, match.end)
    start, end = whole.token_starts[first], whole.token_ends[last]
    if _leaves(words[start:end]) is not None:
        return "former" if statement.status == "stated" else "stated"
    if statement.status != "stated":
        return statement.status
    is_left = (
        _is_called_former(statement, words, start, end, whole)
        or _is_in_the_past(statement, sentence)
        or _then_leaves(words, start, end, whole)
    )
    return "former" if is_left else "stated"


def _leaves(words: list[str]) -> int | None:
    return position_of(words, "leaving")


def _is_called_former(
    statement: Statement, words: list[str], start: int, end: int, whole: Sentence
) -> bool:
    """Whether a word such as `former` stands by this title, with no other name or title between."""
    title = next((term for _, term in statement.fills if term.match), None)
    if title is None:
        return not row("modality", "former").isdisjoint(words[start:end])
    first, last = whole.token_starts.get(title.start, start), whole.token_ends.get(title.end, end)
    if whole.language == "fa":  # the adjective follows: `وزیر سابق نفت`, `وزیر نفت سابق ایران`
        return not row("modality", "former").isdisjoint(words[first : max(end, last + 1)])
    for at in range(last - 1, max(-1, min(first, start) - 3, first - _BEFORE_A_TITLE - 1), -1):
        if words[at] in row("modality", "former"):
            return words[at] != "then" or words[at + 1] == "-" or words[at - 1] == "the"
        if at < first and words[at] in (",", "and", "и", "current", "now"):
            break
    return False


def _is_in_the_past(statement: Statement, sentence: Sentence) -> bool:
    """Whether the verb puts the post in the past.

    `was`, `served as`, `возглавлял`; but `has served` and `was appointed` may still hold.
    """
    match = statement.match
    tokens = sentence.tokens[match.start : match.end]
    spelt = [step for step in match.steps() if step.edge.kind == "word"]
    verb = verb_of(match, sentence) or next((s for s in spelt if s.edge.argument == "be"), None)
    if verb is None or verb.edge.argument not in row("modality", "holding"):
        return False
    word = sentence.tokens[verb.start].folded
    if sentence.language == "ru":
        return "past" in analyse(word).likeliest
    is_perfect = any(token.folded in ("has", "have") for token in tokens)
    return not is_perfect and (word in ("was", "were") or is_past(word))


def _then_leaves(words: list[str], start: int, end: int, whole: Sentence) -> bool:
    """Whether the titled person is the subject of `resigned`, or the object of `dismissed`."""
    is_persian = whole.language == "fa"
    if position_of(words[max(0, start - 2) : start], "dismissing") is not None:
        return _is_done(words, max(0, start - 5), start, whole)
    if start and words[start - 1] in _PREPOSITIONS:
        return False
    following = words[end : end + (_PERSIAN_REACH if is_persian else _TO_THE_VERB)]
    at = _leaves(following)
    if at is None or not row("modality", "saying").isdisjoint(following[:at]):
        return False
    has_other = any(
        m.start >= whole.tokens[end].start
        and m.end <= whole.tokens[end + at].start
        and m.kind == "person"
        for m in whole.mentions
    )
    return not has_other and _is_done(words, end, end + at + (3 if is_persian else 1), whole)


def _is_done(words: list[str], start: int, end: int, whole: Sentence) -> bool:
    clause = words[start:end]
    if is_negated(clause) or "to" in clause or is_negated(clause[:-1]):
        return False
    others = [word for word in clause if word != "dismissed"]  # which denies a rumour too
    if (position_of(others, "plans"), position_of(others, "denials")) != (None, None):
        return False
    grammemes = (
        analyse(t.folded).likeliest
        for t in whole.tokens[start:end]
        if whole.language == "ru" and t.kind == "word"
    )
    return all(each.isdisjoint(("futr", "INFN")) for each in grammemes)
