"""What was tried for a property that was not found, and what would help."""

from gleanery.advice.labelled import labelled_columns
from gleanery.learning.features import label_match
from gleanery.learning.study import Choice, Study
from gleanery.ontology.model import labels_of

_OFFERS = 4


def hints_for(choice: Choice, study: Study) -> list[str]:
    target, prop = choice.target, choice.target.prop
    labels = ", ".join(f'"{label}"' for label in labels_of(prop))
    hints = [f"Tried the labels {labels} with their translations, names in the markup, and looks."]
    offers = []
    for column in labelled_columns(study):
        hits = [hit for cell in column.cells if (hit := target.hit(cell))]
        text = column.cells[0].texts[0]
        if label_match(column.cells[0].label, target) > 0.8 and not hits:
            limits = (
                " within its limits" if prop.regex or (prop.min, prop.max) != (None, None) else ""
            )
            hints.append(f'"{column.label}" is there, but "{text}" is no {prop.type}{limits}.')
        elif hits and not any(label_match(column.cells[0].label, t) > 0.8 for t in study.targets):
            looks = sum(hit.reads[0].reading.score for hit in hits) / len(column.cells)
            varies = len({cell.texts[0] for cell in column.cells}) > 1
            offers.append(
                (looks + 0.3 * varies, f'"{column.label}" ({hits[0].reads[0].span[:40]})')
            )
    if offers:
        offers.sort(key=lambda offer: -offer[0])
        names = ", ".join(text for _, text in offers[:_OFFERS])
        hints.append(f"If it is one of these, add that label to its `labels`: {names}.")
    if prop.type in ("text", "person", "organization", "place", "address"):
        hints.append("If it has no label, add two or three of the pages' values to its `examples`.")
    elif not offers:
        hints.append(
            "If it has no label, a `regex` or `min` and `max` make its looks count for more."
        )
    return hints
