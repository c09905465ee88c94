"""A contract for import-linter, which by itself sees only modules: no private name leaves the package that has it."""

import ast
from importlib.util import find_spec
from pathlib import Path

from importlinter import Contract, ContractCheck, output


def _is_private(name):
    return name.startswith("_") and not name.startswith("__")


def private_imports(module, source):
    """Each (line number, dotted name) by which this module imports a private name from outside its own package."""
    package = module.rpartition(".")[0]
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
        for alias in node.names:
            parts = (prefix + alias.name).split(".")
            owners = [".".join(parts[:at]) for at, part in enumerate(parts) if _is_private(part)]
            if any(owner not in (package, module) for owner in owners):
                yield node.lineno, ".".join(parts)


class NoPrivateNames(Contract):
    """ruff's SLF001 does the same for attributes."""

    def check(self, graph, verbose):
        ours = sorted(one for one in graph.modules if one.partition(".")[0] in self.session_options["root_packages"])
        faults = [
            f"{module}:{line} imports {name}"
            for module in ours
            for line, name in private_imports(module, Path(find_spec(module).origin).read_text(encoding="utf-8"))
        ]
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check):
        for fault in check.metadata["faults"]:
            output.print_error(fault)
