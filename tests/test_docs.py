import re
import shlex
from itertools import takewhile

import pytest

from tests import reference
from tests.manual import FENCE, PAGES, Reader, blocks, shows
from tests.needs import ROOT

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def has_examples_to_run(page):
    return any(block.language in ("console", "python") for block in blocks(page))


@pytest.mark.parametrize("page", list(filter(has_examples_to_run, PAGES)), ids=lambda p: p.name)
def test_examples_print_what_they_show(page, tmp_path):
    with Reader(tmp_path) as reader:
        for block in blocks(page):
            reader.follow(block)


@pytest.mark.parametrize(
    ("shown", "is_right"),
    [
        ("name price\nCity 549", True),
        ("name ...\n...549", True),
        ("name price\nCity 548", False),
        ("name price", False),
        ("...\nFold ...", False),
        ("", False),
    ],
)
def test_an_example_that_shows_something_else_is_noticed(shown, is_right):
    assert shows(shown, "name  price\nCity    549\n") is is_right


def test_commands_that_are_only_shown_can_be_parsed():
    commands = dict(reference.commands())
    scripts = [block.text for page in PAGES for block in blocks(page) if block.language == "sh"]
    lines = re.findall(r"^gleanery .*", "".join(scripts).replace("\\\n", ""), re.MULTILINE)
    assert lines
    for line in lines:
        words = shlex.split(line, comments=True)
        words = list(takewhile(lambda word: word not in ("|", ">", "&"), words))
        length = 2 if " ".join(words[:2]) in commands else 3
        commands[" ".join(words[:length])].make_context(line, words[length:])


@each_page
def test_links_lead_somewhere(page):
    text = re.sub("`.*?`", "", prose(page))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = prose(ROOT / "README.md")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_architecture_names_files_that_exist():
    rows = re.findall(r"^\|.*", prose(ROOT / "docs" / "architecture.md"), re.MULTILINE)
    names = re.findall(r"`([\w/]+(?:/|\.py|\.txt|\.yaml))`", "".join(rows[1:]))
    files = [f"{path.as_posix()}{'/' * path.is_dir()}" for path in ROOT.glob("src/gleanery/**/*")]
    assert len(names) > 50
    assert [name for name in names if not any(file.endswith(f"/{name}") for file in files)] == []


def test_the_command_reference_is_current():
    written = reference.PAGE.read_text("utf-8")
    assert written == reference.reference(), "run: python -m tests.reference"


def test_every_command_is_taught_outside_the_reference():
    manual = "".join(page.read_text("utf-8") for page in PAGES if page != reference.PAGE)
    assert [name for name, _ in reference.commands() if name not in manual] == []
