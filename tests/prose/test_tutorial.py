import json
import re

from tests.needs import ROOT
from tests.prose.reading import run


def test_the_tutorial_prints_what_it_shows(tmp_path):
    page = (ROOT / "docs" / "new-relation.md").read_text("utf-8")
    blocks = re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL)
    assert [kind for kind, _ in blocks].count("console") == 2
    for kind, text in blocks:
        if name := {"yaml": "acquisitions.yaml", "text": "news.txt"}.get(kind):
            (tmp_path / name).write_text(text, "utf-8")
        elif kind == "console":
            command, *shown = text.splitlines()
            assert run(*command.split()[2:], cwd=tmp_path) == list(map(json.loads, shown))
