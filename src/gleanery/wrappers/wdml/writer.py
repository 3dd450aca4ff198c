"""Wrappers as WDML text that a person can read and edit."""

from collections.abc import Iterable, Iterator

from lxml import etree

from gleanery.safexml import xml_text
from gleanery.wrappers import model
from gleanery.wrappers.wdml.grammar import forms, tag_of
from gleanery.wrappers.wdml.notation import spell

_ADVICE = """
  Each field takes its value from the first <find> that gives one. To correct a field, edit its
  find (select="CSS", label="Text before it", attribute="href") and try it:
      gleanery apply THIS-FILE PAGES
  To keep your edits, add pinned="true" to <wrapper>: it is still verified, but never relearned.
  <profile> and <cut> are gleanery's notes for checking and speed; they are safe to delete.
"""
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"})
_STEP_KEYS = {
    model.Element: "element",
    model.Text: "text",
    model.Group: "elements",
    model.Choice: "choice",
    model.Run: "run",
    model.Skip: "skip",
}


def write_wdml(wrappers: Iterable[model.Wrapper], ontology: str | None = None) -> bytes:
    """The wrappers as a WDML file.

    `ontology` is its path from the file's folder, or a built-in's name.
    """
    root = etree.Element("WDML", version=str(model.VERSION))
    if ontology:
        root.set("ontology", xml_text(ontology))
    for wrapper in wrappers:
        _wrapper(root, wrapper)
    advice = [f"<!--{_ADVICE}-->"] if root.find("wrapper/page") is not None else []
    return "\n".join(
        ['<?xml version="1.0" encoding="utf-8"?>', *advice, *_lines(root), ""]
    ).encode()


def _lines(element: etree._Element, indent: str = "") -> Iterator[str]:
    """The element's lines of XML.

    As lxml would print it, except that `a[rel="next"] > b` is not drowned in entities.
    """
    tag = str(element.tag)
    start = " ".join([tag, *(f"{name}={_quoted(value)}" for name, value in element.items())])
    if element.text:
        yield f"{indent}<{start}>{_content(element.text)}</{tag}>"
    elif len(element):
        yield f"{indent}<{start}>"
        for child in element:
            yield from _lines(child, indent + "  ")
        yield f"{indent}</{tag}>"
    else:
        yield f"{indent}<{start}/>"


def _quoted(value: str) -> str:
    value = value.translate(_ESCAPES)
    if '"' in value and "'" not in value:
        return f"'{value}'"
    return '"' + value.replace('"', "&quot;") + '"'


def _content(text: str) -> str:
    if "<" in text and "]]>" not in text and "\r" not in text:
        return f"<![CDATA[{text}]]>"
    return text.translate(_ESCAPES).replace(">", "&gt;")


def _add(parent: etree._Element, key: str, *sources: object, **given: str) -> etree._Element:
    """An element with the attributes that the sources have, other than empty and default ones."""
    element = etree.SubElement(parent, tag_of(key))
    for name, setting in forms()[key].settings.items():
        values = (getattr(source, name) for source in sources if hasattr(source, name))
        value = given.get(name) or next(values, None)
        if value is not None and value != setting.default and (text := spell(value)):
            element.set(name, xml_text(text))
    return element


def _add_texts(parent: etree._Element, key: str, *texts: str | None) -> None:
    for text in filter(None, texts):
        _add(parent, key).text = xml_text(text)


def _wrapper(root: etree._Element, wrapper: model.Wrapper) -> None:
    element = _add(root, "wrapper", wrapper)
    if wrapper.resources != model.Resources():
        resources = _add(element, "resources")
        _add_texts(resources, "url", *wrapper.resources.urls)
        _add_texts(resources, "exclude", *wrapper.resources.exclusions)
    if wrapper.output:
        output = _add(element, "output", wrapper.output)
        _add_texts(output, "destination", wrapper.output.destination)
        _add_texts(output, "schema", wrapper.output.schema)
        _add_texts(output, "connectionString", wrapper.output.connection)
    if wrapper.records or wrapper.marks or wrapper.cut:
        _page(_add(element, "page"), wrapper)
    if wrapper.body:
        _steps(_add(element, "htmlbody"), wrapper.body.steps)
    for lesson in wrapper.taught:
        _add(element, "taught", lesson)


def _page(page: etree._Element, wrapper: model.Wrapper) -> None:
    for mark in wrapper.marks:
        _add(page, "mark", select=mark)
    for rule in wrapper.records:
        _rule(page, rule, rule.name)
    if wrapper.cut:
        cut = _add(page, "cut", wrapper.cut)
        for landmark in wrapper.cut.landmarks:
            _add(cut, "landmark", landmark).text = xml_text(landmark.text)


def _rule(parent: etree._Element, rule: model.RecordRule, bind: str) -> None:
    record = _add(parent, "record", rule, bind=bind)
    _fields(record, rule.fields, bind)
    for part in rule.parts:
        _rule(record, part, f"{bind}.{part.name}")


def _fields(record: etree._Element, fields: Iterable[model.Field], owner: str) -> None:
    for spec in fields:
        field = _add(record, "field", spec, spec.conventions, bind=f"{owner}.{spec.name}")
        for find in spec.finds:
            _add(field, "find", find)
        if spec.spare:
            _add(field, "spare", spec.spare)
        if spec.rival:
            _add(field, "rival", spec.rival)
        if spec.profile:
            _add(field, "profile", spec.profile)


def _steps(parent: etree._Element, steps: Iterable[model.Step]) -> None:
    for step in steps:
        given = {"bind": step.name} if isinstance(step, model.Run) else {}
        element = _add(parent, _STEP_KEYS[type(step)], step, **given)
        if isinstance(step, model.Text):
            element.text = step.literal and xml_text(step.literal)
        elif not isinstance(step, model.Skip):
            for attribute in step.attributes if isinstance(step, model.Element) else ():
                _add(element, "attribute", attribute)
            _steps(element, step.steps)
        if isinstance(step, model.Run):
            _fields(element, step.fields, step.name)
