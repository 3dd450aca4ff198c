"""The features that can only speak for, or only against, whatever the labelled sites suggest.

A few hundred sites are too few to rule out accidents, such as a label that seems to do harm.
"""

_FOR = """
is called so, labelled, label fits, captioned, label resembles, under its heading,
label of its kind, named in markup, name resembles, name of its kind, keyed, keyed by its term,
declared of its class, beside its noun, crossed out as wanted, looks right, fits its name,
has its usual form, readable, share of its text, fills its text, starts a line, ends a line,
best looks, mean looks, values that look right, filled, odds alone, chance alone, behind the best,
ahead of its rival, places that agree, said elsewhere, best that agrees, ahead of other claims,
among other values, in the company of many, properties fit, telling properties fit,
telling properties found, best telling property, title fits, properties called so,
share called so, properties labelled, properties that look right, class is in the title,
class is on the page, class is declared, class is in its names, class is over it,
share of the content, share of the signs, likeness, in the main box, fits better than lists,
fits better than the page, more called so than others, weightier than other lists,
more prominent than others, titles are filled, titles vary, is side by side,
named more than others, values hold, telling values hold, best value holds,
values hold better than others, value, slot, anything, reading
"""
_AGAINST = """
is a piece, among rivals, is vague, has a fragment, starts with its label, with trimmings,
is called otherwise, beside another noun, labelled as something else, is a label,
qualified by its label, qualified by its name, only cents, is an ornament, in an aside,
under an aside key, on a card, is hidden, in a control, ends with a colon, runs past its label,
breaks up rows, cut short, second of its type, best rival, claimed by another, needed by another,
repeats another, strangers, opens with a stranger, hidden text, properties as entries,
labelled otherwise, values in asides, holds a longer list, part of a wider list, rival slot,
within a date, less called so than a rival, looks worse than a rival, styled as a button,
like siblings left out, entries of like parts, sections named otherwise,
is one entry of a list
"""
RISING, FALLING = (
    {" ".join(name.split()) for name in names.split(",")} for names in (_FOR, _AGAINST)
)


def direction_of(feature: str) -> int:
    feature = feature.removeprefix("at best, ")
    return (feature in RISING) - (feature in FALLING)
