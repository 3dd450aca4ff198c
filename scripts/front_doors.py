"""An import-linter contract: a sub-package is imported only through its `__init__`.

The built-in `protected` type would need one contract for each sub-package, and a new sub-package
would go unchecked.
"""

from collections.abc import Iterator
from typing import Any

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class FrontDoors(Contract):
    """Checks every package inside a child of `root`, such as `gleanery.store.db`.

    From outside, `from gleanery.store.db import Database` is allowed, and
    `from gleanery.store.db.database import Database` is not.
    """

    root = fields.StringField()

    def check(self, graph: ImportGraph, verbose: bool, **_: Any) -> ContractCheck:
        packages = [
            module
            for child in graph.find_children(str(self.root))
            for module in graph.find_descendants(child)
            if graph.find_children(module)
        ]
        faults = sorted(fault for package in packages for fault in _faults(graph, package))
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for fault in check.metadata["faults"]:
            output.print_error(fault, bold=False)


def _faults(graph: ImportGraph, package: str) -> Iterator[str]:
    inside = graph.find_descendants(package)
    for module in inside:
        for importer in graph.find_modules_that_directly_import(module) - inside - {package}:
            for line in graph.get_import_details(importer=importer, imported=module):
                if not line["line_contents"].lstrip().startswith(f"from {package} import "):
                    place = f"{importer}, line {line['line_number']}"
                    yield f"{place}: imports {module}; take the name from {package}"
