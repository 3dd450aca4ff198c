"""Writes docs/commands.md from the command line itself: `python -m tests.reference`."""

import typer

from gleanery.cli import app
from tests.needs import ROOT

PAGE = ROOT / "docs" / "commands.md"
_INTRODUCTION = """\
<!-- Written by `python -m tests.reference`; edit the commands' help, or that file. -->
# Commands

Data goes to standard output: a table on a terminal, JSON Lines in a pipe. Progress, warnings and
the closing summary go to standard error. Each command has `--help`, and `gleanery --version` prints
the version.

| exit status | meaning |
| --- | --- |
| 0 | done, even if some pages were rejected |
| 1 | the work failed, or no input could be read; see also `--strict` |
| 2 | a wrong call, a missing extra, or an invalid ontology, wrapper or sources file |
| 3 | `extract` or `apply` found no record |

| environment variable | sets |
| --- | --- |
| `GLEANERY_ARCHIVE` | the folder of a [crawl's](crawling.md) archive |
| `GLEANERY_CHROMIUM` | the browser for [`--render`](apis.md#rendering) |
| `GLEANERY_PSEUDONYM_KEY` | the key of [`--pseudonymise`](forums.md#pseudonyms) |
| `GLEANERY_TAGGER` | what finds [Russian names](prose.md#natasha-for-russian) |
| `GLEANERY_TOKEN` | the [web app's](web.md) token |
"""


def commands(group=None, name="gleanery"):
    """Each command that can be run, by its full name."""
    for word, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} {word}")
        else:
            yield f"{name} {word}", command


def reference():
    return "\n".join([_INTRODUCTION, *(_section(*named) for named in commands())])


def _section(name, command):
    summary, _, example = command.help.partition("\n\nExample: ")
    parts = [f"## {name}", summary]
    if example:
        parts.append(f"```sh\n{example}\n```")
    if command.params:
        rows = ["| argument or option | meaning |", "| --- | --- |", *map(_row, command.params)]
        parts.append("\n".join(rows))
    return "\n\n".join(parts) + "\n"


def _row(parameter):
    flags = ", ".join(parameter.opts) if parameter.param_type_name == "option" else ""
    usage = f"{flags} {parameter.metavar or ''}".strip()
    meaning = parameter.help.replace("<", "&lt;")
    if parameter.default:
        meaning += f" Default: `{parameter.default}`."
    cells = (cell.replace("|", r"\|") for cell in (f"`{usage}`", meaning))
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
