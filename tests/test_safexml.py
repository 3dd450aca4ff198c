import pytest

from gleanery.errors import InputError
from gleanery.safexml import iterate_xml, parse_xml

ABBREVIATED = b'<!DOCTYPE a [<!ENTITY ns "urn:x#">]><a b="&ns;c"/>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1251"])
def test_bytes_and_text_give_the_same_tree(encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?><a>Да</a>'
    assert parse_xml(text.encode(encoding), "a.xml", InputError).text == "Да"
    assert parse_xml(text, "a.xml", InputError).text == "Да"


@pytest.mark.parametrize(("content", "line"), [(b"<a>\n<b>\n</a>", 3), (b"", 1)])
def test_a_fault_names_its_line(content, line):
    with pytest.raises(InputError, match=f"^a.xml:{line}: malformed XML"):
        parse_xml(content, "a.xml", InputError)


@pytest.mark.parametrize("entity", ['SYSTEM "{file}"', '"&lt;&lt;"'])
def test_entities_are_refused(entity, tmp_path):
    (file := tmp_path / "other").write_text("text")
    content = f"<!DOCTYPE a [<!ENTITY e {entity.format(file=file)}>]><a>&e;</a>".encode()
    with pytest.raises(InputError, match="entity 'e'"):
        parse_xml(content, "a.xml", InputError, abbreviations=True)
    with pytest.raises(InputError, match="entity 'e'"):
        list(iterate_xml([content], InputError))


def test_abbreviations_are_admitted_only_on_request():
    assert parse_xml(ABBREVIATED, "a.xml", InputError, abbreviations=True).get("b") == "urn:x#c"
    with pytest.raises(InputError, match="entity 'ns'"):
        parse_xml(ABBREVIATED, "a.xml", InputError)


def test_a_stream_gives_what_precedes_its_fault():
    events = iterate_xml([b"<a><b>1</b><b>2</b>\n<b>"], InputError, tags=["b"])
    assert [next(events)[1].text, next(events)[1].text] == ["1", "2"]
    with pytest.raises(InputError, match=r"^line 2"):
        next(events)
