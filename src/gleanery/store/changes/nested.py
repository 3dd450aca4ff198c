"""Which members of a nested list, such as a product's variants, came, went or changed."""

from gleanery.records import Value
from gleanery.store.records import Fields, IdentityRules, differences_between


def part_changes(rules: IdentityRules, before: Value, after: Value) -> list[dict[str, Value]]:
    """The members' changes, each with `change`, `name`, `record` and `fields`.

    Members are paired by their key or title, and those with neither by their order.
    """
    old, new = (
        [member for member in members or () if isinstance(member, dict)]
        for members in (before, after)
    )
    unpaired = [member for member in old if member not in new]
    changes = []
    for place, member in enumerate(new, 1):
        if member in old:
            continue
        earlier = next((other for other in unpaired if _is_same(rules, other, member)), None)
        if earlier is None:
            changes.append(_change("added", rules, member, place))
            continue
        unpaired.remove(earlier)
        if fields := differences_between(rules, earlier, member):
            changes.append(_change("changed", rules, member, place) | {"fields": fields})
    return changes + [_change("removed", rules, gone, old.index(gone) + 1) for gone in unpaired]


def _is_same(rules: IdentityRules, old: Fields, new: Fields) -> bool:
    agreed = rules.keys_agree(old, new)
    return rules.title_of(old) == rules.title_of(new) if agreed is None else agreed


def _change(kind: str, rules: IdentityRules, member: Fields, place: int) -> dict[str, Value]:
    names = (member.get(name or "") for name in (rules.title, *rules.cls.key))
    name = next((name for name in names if isinstance(name, str | int)), place)
    return {"change": kind, "name": str(name), "record": member, "fields": {}}
