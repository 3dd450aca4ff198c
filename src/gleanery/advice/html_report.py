"""Explanations as one HTML file that needs no other."""

from collections.abc import Iterable

from jinja2 import Environment, PackageLoader

from gleanery.advice.explanation import Explanation
from gleanery.advice.inert import Shown, inert_html
from gleanery.advice.text_report import evidence_lines, heading


def as_html(explanations: Iterable[Explanation], ontology_name: str) -> str:
    environment = Environment(loader=PackageLoader("gleanery.advice"), autoescape=True)
    return environment.get_template("report.html").render(
        explanations=explanations,
        ontology=ontology_name,
        heading=heading,
        page=_page,
        evidence_lines=evidence_lines,
    )


def _page(explanation: Explanation) -> str:
    values = (
        Shown(name, entry)
        for record in explanation.records
        for name, entries in record.evidence.items()
        for entry in entries
    )
    return inert_html(explanation.documents[0], values)
