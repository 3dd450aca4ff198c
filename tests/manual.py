"""The manual's pages, and running their examples as a reader would.

Each page starts in a new folder that holds `examples/`. Its fenced blocks are taken in order:

- one with a title, such as `yaml title="bikes.yaml"`, is saved under that name, or, if that is
  in `examples/`, compared with the file;
- `console` is run, and must print what it shows;
- `python` is run, and an ontology in `yaml` is checked;
- `sh` is for what needs a real site, or does not end; its gleanery commands are only parsed.

In output, `...` stands for any text, and the clock and the widths of columns do not count. A
summary on standard error can be left out. A command that ends in `&` serves on a port from 8001 to
8009, for which a free one stands in.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass

import gleanery
from tests.needs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r'^```(\w*)(?: title="(.+?)")?\n((?s:.*?))^```$', re.MULTILINE)
_PORT = re.compile(r"\b800[1-9]\b")
_CLOCK = re.compile(r"\d{4}-\d\d-\d\d( \d\d:\d\d|T[\d:]{8}\.\d{3}Z)")


@dataclass(frozen=True)
class Block:
    language: str
    title: str
    text: str


def blocks(page):
    return [Block(*found) for found in FENCE.findall(page.read_text("utf-8"))]


def shows(shown, printed):
    pattern = ".*?".join(re.escape(part.strip()) for part in _evened(shown).split("..."))
    return re.fullmatch(pattern, _evened(printed), re.DOTALL) is not None


def _evened(output):
    lines = (" ".join(line.split()) for line in re.sub("─+", "─", output).strip().splitlines())
    return _CLOCK.sub("TIME", "\n".join(lines))


class Reader(ExitStack):
    """Follows one page in a folder. Leaving the block stops its servers."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.ports = dict(zip(map(str, range(8001, 8010)), _free_ports(9), strict=True))
        shutil.copytree(ROOT / "examples", folder / "examples")
        self.environment = os.environ | {
            "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]),
            "GLEANERY_TAGGER": "builtin",
            "GLEANERY_PSEUDONYM_KEY": "the key of the manual",
        }

    def follow(self, block):
        if block.title.startswith("examples/"):
            assert (self.folder / block.title).read_text("utf-8") == block.text
        elif block.title:
            (self.folder / block.title).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / block.title).write_text(self._with_free_ports(block.text), "utf-8")
        elif block.language == "yaml" and block.text.startswith("classes:"):
            (self.folder / "untitled.yaml").write_text(block.text, "utf-8")
            gleanery.load_ontology(self.folder / "untitled.yaml")
        elif block.language == "python":
            done = self._run([sys.executable, "-c", self._with_free_ports(block.text)])
            assert done.returncode == 0, done.stderr
        elif block.language == "console":
            for example in re.split(r"^\$ ", block.text, flags=re.MULTILINE)[1:]:
                self._type(*example.split("\n", 1))

    def _type(self, command, shown):
        line = self._with_free_ports(command)
        if command.endswith("&"):
            self._serve(line.rstrip("&"), self.ports[_PORT.search(command)[0]])
            return
        done = self._run(["bash", "-o", "pipefail", "-c", line])
        data, remarks = map(self._with_shown_ports, (done.stdout, done.stderr))
        report = f"$ {command}\n{data}{remarks}"
        assert bool(done.returncode) == shown.startswith("error:"), report
        assert shows(shown, data) or shows(shown, data + remarks), report

    def _run(self, call):
        place = {"cwd": self.folder, "env": self.environment}
        return subprocess.run(call, **place, capture_output=True, encoding="utf-8", timeout=120)

    def _serve(self, line, port):
        place = {"cwd": self.folder, "env": self.environment}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        server = self.enter_context(
            subprocess.Popen(["bash", "-c", f"exec {line}"], **place, **quiet)
        )
        self.callback(server.terminate)
        while server.poll() is None:
            with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                return
            time.sleep(0.05)
        raise AssertionError(f"{line} ended before it served")

    def _with_free_ports(self, text):
        return _PORT.sub(lambda shown: str(self.ports[shown[0]]), text)

    def _with_shown_ports(self, text):
        for shown, port in self.ports.items():
            text = text.replace(f":{port}", f":{shown}")
        return text


def _free_ports(count):
    """In order, since sites are listed by name."""
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return sorted(server.getsockname()[1] for server in held)
