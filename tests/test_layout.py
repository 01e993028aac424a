"""What the import linter cannot see: private names, and the package's own top."""

import ast

import pytest

from support import ROOT

PACKAGE = ROOT / "python" / "bingo_fast"
MODULES = sorted(PACKAGE.rglob("*.py"))
FRONTS = [path for front in ("_cli", "_app") for path in (PACKAGE / front).rglob("*.py")]
# Those of named tuples and of `os` and `sys`, and the hook that every stored pickle calls.
PUBLIC = {"_replace", "_make", "_asdict", "_exit", "_getframe", "_of"}


def is_private(name):
    return name.startswith("_") and not name.endswith("_")


def trespasses(source):
    """The private names that a module takes from another's objects, or imports from it."""
    nodes, own, used = list(ast.walk(ast.parse(source))), set(), set()
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            own.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            own.add(node.id)
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("self", "super()"):
            own.add(node.attr)
        elif isinstance(node, ast.Attribute):
            used.add(node.attr)
        elif isinstance(node, ast.ImportFrom) and node.module:
            used |= {alias.name for alias in node.names}
    return set(filter(is_private, used - own))


def test_no_module_reaches_into_another():
    found = {
        path.relative_to(PACKAGE).as_posix(): trespasses(path.read_text("utf-8"))
        for path in MODULES
    }
    assert {path: names for path, names in found.items() if names - PUBLIC} == {}
    assert [path for path, names in found.items() if "_of" in names] == ["_pickles.py"]


@pytest.mark.parametrize("source", ["cards._hidden()", "from .card import _hidden"])
def test_a_trespass_would_be_noticed(source):
    assert trespasses(source) == {"_hidden"}


def test_only_the_fronts_import_from_the_top_of_the_package():
    for path in (path for path in MODULES if path.parent != PACKAGE and path not in FRONTS):
        depth = len(path.relative_to(PACKAGE).parts)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and (node.level, node.module) == (depth, None):
                assert [alias.name for alias in node.names] == ["_core"], path
            elif isinstance(node, ast.Import | ast.ImportFrom):
                assert "bingo_fast" not in ast.unparse(node), path


def test_the_fronts_leave_the_core_alone():
    assert {"odds.py", "server.py"} < {path.name for path in FRONTS}
    assert [path for path in FRONTS if "_core" in path.read_text("utf-8")] == []
