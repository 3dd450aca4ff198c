"""`--help` in the manual's terms."""

import sys
from typing import Any

from typer.core import TyperCommand


class Command(TyperCommand):
    """A command whose help has no braces or Python types, and does not cut its summary short."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        pieces = super().collect_usage_pieces(ctx)
        return [piece.replace("{", "").replace("}", "") for piece in pieces]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                kind = parameter.param_type_name
                name = record[0].split()[0] if kind == "argument" else record[0]
                sections.setdefault(f"{kind.title()}s", []).append((name, record[1]))
        for title, rows in sorted(sections.items()):
            with formatter.section(title):
                formatter.write_dl(rows)

    def get_short_help_str(self, limit: int = 45) -> str:
        return super().get_short_help_str(sys.maxsize)
