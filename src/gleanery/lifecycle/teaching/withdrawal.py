"""Listing the examples that wrappers keep, and learning again without some."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from gleanery.documents import Document
from gleanery.errors import UsageError, suggestion
from gleanery.learning.learn import learn_within
from gleanery.lifecycle.completion import profiled, told_apart, with_edits, with_fields
from gleanery.lifecycle.corrections import by_example, given_in, holding, id_of, with_pages
from gleanery.lifecycle.repository import Repository, copies_for
from gleanery.lifecycle.routing import is_fixed
from gleanery.lifecycle.teaching.sites import TaughtSite, sites_of
from gleanery.ontology import Ontology
from gleanery.records import Value
from gleanery.wrappers.digests import is_edited
from gleanery.wrappers.model import Wrapper

_TO_LEARN = "undone"  # in place of a fingerprint, so that the next run learns from its own pages


def corrections_in(repository: Repository, sites: Iterable[str]) -> Iterator[dict[str, Value]]:
    """Each example with its `id`, `site`, `wrapper`, `page` and `values` as they were given."""
    for site in sites:
        own = (wrapper for wrapper in repository.load(site) if (wrapper.site or "") == site)
        for wrapper in {w.id: w for w in sorted(own, key=lambda w: w.revision)}.values():
            for id, taught in by_example(wrapper).items():
                values = {each.name: given_in(each) for each in taught}
                head = {"id": id, "site": site, "wrapper": wrapper.id}
                yield head | {"page": taught[0].page, "values": values}


def undo(
    ontology: Ontology,
    repository: Repository,
    sites: Iterable[str],
    ids: Collection[str],
    pages: Callable[[str], Sequence[Document]] = lambda site: (),
) -> list[str]:
    """Forget the examples with these ids, or one value of one, as in `3fa2c1.price`, and return
    their sites. `pages` gives some of a site's, to learn from."""
    listed = list(corrections_in(repository, sites))
    known = {each["id"]: each["site"] for each in listed}
    parts = {f"{each['id']}.{name}": each["site"] for each in listed for name in each["values"]}
    for id in ids:
        if id not in known | parts:
            way_out = suggestion(id, parts if "." in id else known) if known else "none is kept"
            raise UsageError(f"there is no correction {id!r}; {way_out}")
    touched = list(dict.fromkeys((known | parts)[id] for id in ids))
    for name in touched:
        for site in sites_of(ontology, repository, name):
            for old in site.stored:
                gone = [t for t in old.taught if id_of(t) in ids or f"{id_of(t)}.{t.name}" in ids]
                if gone:
                    names = list(dict.fromkeys(each.name for each in gone))
                    rest = replace(old, taught=tuple(t for t in old.taught if t not in gone))
                    new, documents = _relearned(site, old, rest, names, pages(name))
                    site.save(
                        new, old, f"the correction of {', '.join(names)} was undone", documents
                    )
    return touched


def _relearned(
    site: TaughtSite, old: Wrapper, rest: Wrapper, names: Collection[str], pages: Sequence[Document]
) -> tuple[Wrapper, Sequence[Document]]:
    """The wrapper `rest` with the named properties learned again, and the pages used for that.

    If the undone example had chosen which list is read, the whole wrapper is learned again.
    """
    reader, copies = site.reader, copies_for([old], site.repository)
    is_current = is_fixed(old) or old.fingerprint == reader.fingerprint
    pages = [page for page in pages if is_current and site.is_like(page, old)]
    kept = holding(old, reader, copies) if is_current else []
    if not (documents := with_pages(kept, pages)):
        return (rest if is_fixed(old) else replace(rest, fingerprint=_TO_LEARN)), ()
    examples = [
        replace(left, kept=tuple(each for each in example.kept if each in rest.taught))
        for example in kept
        if (left := example.without(t.name for t in example.kept if t not in rest.taught)).values
    ]
    sampled = min(old.sampled or len(documents), len(documents))
    is_shown = sum(len(example.kept) for example in examples) == len(rest.taught)
    if is_shown and not is_fixed(old) and (new := site.afresh(examples, documents)):
        counts = {len(reader.records(each, documents[0])) for each in (old, new)}
        if reader.is_forum or len(counts) > 1:
            if not reader.is_forum:
                new = profiled(told_apart(new, documents, ()), documents, reader.ontology)
            new = replace(with_edits(old, new, documents, reader.ontology), output=old.output)
            return replace(
                new, fingerprint=old.fingerprint, taught=rest.taught, sampled=sampled
            ), documents
    still = {each.name for each in rest.taught} - {n for e in examples for n in e.values}
    for at, rule in enumerate(old.records):
        cls = reader.ontology.classes[rule.name]
        undone = {n for n in names if n in cls.properties} - still
        undone -= {spec.name for spec in rule.fields if is_edited(spec)}
        studied = reader.studied(rule.name, undone)
        proposal = undone and learn_within(rule, studied, documents, reader.ontology, examples)
        if proposal and proposal.rule:
            fields = tuple(spec for spec in rule.fields if spec.name not in undone)
            rules = (*rest.records[:at], replace(rule, fields=fields), *rest.records[at + 1 :])
            learned = {(rule.name, f.name): f for f in proposal.rule.fields if f.name in undone}
            same = {(r.name, f.name) for r in rules for f in r.fields}
            rest = with_fields(replace(rest, records=rules), learned)
            rest = profiled(rest, documents, reader.ontology, same)
    if not any(rule.fields or rule.parts for rule in rest.records):
        return replace(old, taught=rest.taught, fingerprint=_TO_LEARN), ()
    return replace(rest, sampled=sampled), documents
