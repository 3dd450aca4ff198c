"""Drafting an ontology from pages."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from gleanery.advice.column_types import guess_keys
from gleanery.advice.labelled import labelled_columns
from gleanery.advice.samples import sample_sites
from gleanery.advice.unlabelled import PROBE, declared_columns, named_columns
from gleanery.documents import Document, Unreadable
from gleanery.errors import InputError
from gleanery.language.folding import words
from gleanery.learning.learn import learn
from gleanery.learning.proposals import Proposal
from gleanery.learning.study import Study
from gleanery.ontology import parse_ontology
from gleanery.values import Context

_MAX_PROPERTIES = 30
_SITES = 3
_SAMPLES = 3
_HEADER = """# A draft from {count} of {sites}. Trim it, rename what you keep, and run:
#   gleanery extract THIS_FILE PAGES
"""


@dataclass
class _DraftProperty:
    """A property that the pages seem to have."""

    name: str
    keys: dict[str, Any]
    samples: list[str] = field(default_factory=list)
    filled: float = 0.0


def draft_ontology(inputs: Iterable[Document | Unreadable]) -> str:
    """A commented YAML ontology. Each property in it was tried on the pages, and was found."""
    sites = {
        site: html
        for site, pages in list(sample_sites(inputs).items())[:_SITES]
        if (html := [page for page in pages if page.has_tree])
    }
    if not sites:
        raise InputError(
            "none of the inputs is a page or a reply, so there is nothing to draft from"
        )
    ideas: dict[str, _DraftProperty] = {}
    kinds: Counter[str] = Counter()
    for pages in sites.values():
        proposal = _main_proposal(pages, PROBE)
        kind, declared = declared_columns(proposal.study)
        kinds.update([kind] if kind else [])
        found = _tried(list(_ideas(proposal, declared))[: 2 * _MAX_PROPERTIES], pages, kind)
        ideas |= {idea.name: idea for idea in found if idea.name not in ideas}
    kept = list(ideas.values())[:_MAX_PROPERTIES] or [_DraftProperty("name", {"type": "title"})]
    count = sum(map(len, sites.values()))
    header = _HEADER.format(
        count=f"{count} page{'s' * (count > 1)}", sites=_comment(", ".join(sites))
    )
    return header + _yaml(kept, kinds.most_common(1)[0][0] if kinds else None)


def _main_proposal(pages: Sequence[Document], ontology: str) -> Proposal:
    """The proposal for the largest template that gives records."""
    proposals = [lesson.proposals[0] for lesson in learn(pages, parse_ontology(ontology))]
    return next((p for p in proposals if p.rule), proposals[0])


def _ideas(proposal: Proposal, declared: dict[str, list[str]]) -> Iterator[_DraftProperty]:
    study = proposal.study
    context = Context(study.targets[0].site)
    yield _DraftProperty("name", {"type": "title"})
    for key, texts in declared.items():
        keys = guess_keys(texts, context) | {"same_as": f"schema:{key}"}
        yield _DraftProperty(
            _name(re.sub("(?<=[a-z])(?=[A-Z])", " ", key)),
            keys | _listing(len(texts) > 2 * len(study.scopes)),
        )
    for choice in proposal.choices:
        if choice in proposal.found and choice.target.prop.type != "title":
            prop = choice.target.prop
            labels = {"labels": list(prop.labels)} if prop.labels else {}
            yield _DraftProperty(prop.name, {"type": prop.type} | labels | _listing(prop.many))
    yield from _from_columns(study, context)


def _from_columns(study: Study, context: Context) -> Iterator[_DraftProperty]:
    columns = [(c.label, c.cells, True) for c in labelled_columns(study)]
    # What is the same on every page is most often the site's own text, so it comes last.
    columns += [(name, cells, False) for name, cells in named_columns(study).items()]
    columns.sort(key=lambda column: len({cell.texts[0] for cell in column[1]}) == 1)
    for label, cells, is_printed in columns:
        texts = [cell.texts[0].lstrip(": ") for cell in cells]
        keys = guess_keys(texts, context)
        if is_printed and words(label) != words(name := _name(label)):
            keys["labels"] = [label]
        if not keys.get("type") and not is_printed:
            keys["examples"] = [" ".join(text.split()) for text in dict.fromkeys(texts)][:2]
        if name := _name(label):
            yield _DraftProperty(name, keys)


def _listing(many: bool) -> dict[str, bool]:
    return {"many": True} if many else {}


def _name(label: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", label.lower())[:4])


def _tried(
    ideas: Sequence[_DraftProperty], pages: Sequence[Document], kind: str | None
) -> Iterator[_DraftProperty]:
    """The ideas that the learner finds, each with values that no earlier one has."""
    named: dict[str, _DraftProperty] = {}
    for idea in ideas:
        named.setdefault(idea.name, idea)
    seen = set()
    proposal = _main_proposal(pages, _yaml(named.values(), kind))
    for choice in sorted(proposal.found, key=lambda c: list(named).index(c.target.prop.name)):
        idea, hits = named[choice.target.prop.name], choice.hits.values()
        samples = ["; ".join(read.span for read in hit.reads) for hit in hits]
        if samples and tuple(samples) not in seen:
            seen.add(tuple(samples))
            yield _DraftProperty(
                idea.name, idea.keys, list(dict.fromkeys(samples)), proposal.filled(choice)
            )


def _yaml(ideas: Iterable[_DraftProperty], kind: str | None) -> str:
    lines = ["classes:", f"  {kind or 'Thing'}:"]
    lines += [f"    same_as: schema:{kind}"] if kind else []
    lines.append("    properties:")
    for idea in ideas:
        if idea.samples:
            samples = " | ".join(_comment(sample)[:28] for sample in idea.samples[:_SAMPLES])
            lines.append(f"      # {idea.filled:.0%}: {samples}".rstrip())
        keys = ", ".join(f"{key}: {_scalar(value)}" for key, value in idea.keys.items())
        spec = idea.keys.get("type", "text") if idea.keys.keys() <= {"type"} else f"{{{keys}}}"
        lines.append(f"      {_scalar(idea.name)}: {spec}")
    return "\n".join(lines) + "\n"


def _scalar(value: object) -> str:
    """The value in YAML, quoted unless it is plainly a word."""
    if isinstance(value, list):
        return f"[{', '.join(map(_scalar, value))}]"
    if isinstance(value, str) and re.fullmatch(r"[^\W\d]\w*(?: \w+)*", value):
        if value.lower() not in ("no", "yes", "on", "off", "true", "false", "null"):
            return value
    return json.dumps(_comment(value) if isinstance(value, str) else value, ensure_ascii=False)


def _comment(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\u200c" else " " for c in text)
