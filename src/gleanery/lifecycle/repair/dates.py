"""Following a site that changes the order of day and month."""

from dataclasses import replace

from gleanery.lifecycle.batch import Batch
from gleanery.lifecycle.columns import Column
from gleanery.lifecycle.completion import with_fields
from gleanery.lifecycle.routing import fresh, is_fixed, spread
from gleanery.wrappers.model import Wrapper
from gleanery.wrappers.verify import Fault, order_shown

_MESSAGES = {
    "dmy": "is now written with the day first",
    "mdy": "is now written with the month first",
    None: "is written with the day first and with the month first",
}
_PINNED = "the order of day and month has changed, and the wrapper is pinned"


def redate(wrapper: Wrapper, batch: Batch) -> None:
    """Give each misread date field the order of day and month that the pages now show.

    If they show both orders, or the order changes a second time, none is assumed.
    """
    visits, health = batch.read_by(wrapper), batch.site.health[wrapper.id]
    fields, messages = {}, []
    for rule in wrapper.records:
        for spec in rule.fields:
            key = rule.name, spec.name
            contrary = [v for v in visits if v.faults.get(key) is Fault.MISDATED]
            if not contrary or key in health.misdated:
                continue
            documents = fresh(v.document for v in [*spread(contrary), *spread(visits)])
            column = Column.of(spec, rule, documents, batch.site.ontology)
            orders = set(filter(None, map(order_shown, column.firsts)))
            order = orders.pop() if len(orders) == 1 and key not in health.redated else None
            fields[key] = replace(spec, conventions=replace(spec.conventions, date_order=order))
            messages.append(f"{spec.name} {_MESSAGES[order]}")
            health.redated.add(key)
    if fields and is_fixed(wrapper):
        health.misdated |= fields.keys()
        batch.report_failure(wrapper, "; ".join(f"{name}: {_PINNED}" for _, name in fields))
    elif fields:
        batch.adopt(with_fields(wrapper, fields), "repaired", "; ".join(messages))
        batch.read_again(visits)
