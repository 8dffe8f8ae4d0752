"""The shape of the source, beyond the layers that import-linter holds."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parent.parent
PUBLIC = "bots campaign commands effects errors events facts game rulebook schema state step"
# An import sits inside a function only to spare everyday commands the time of loading one of these.
DOORS = (
    *("ledger.corrections", "ledger.decide", "ledger.demo", "ledger.games", "ledger.intake", "ledger.store.postgres"),
    *("ledger.founding", "ledger.scripts.checks", "ledger.store.pages", "projections.export"),
    *("cli.commands.games", "cli.guided", "cli.serve"),
    *("chardet", "difflib", "eventsourcing.popo", "fcntl", "getpass", "importlib.metadata", "secrets", "shutil"),
)


@pytest.fixture(scope="module")
def imports():
    graph = grimp.build_graph("cli", "projections", "ledger", cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


@pytest.fixture(scope="module")
def trees():
    paths = (path for package in ("cli", "projections", "ledger") for path in (ROOT / package).rglob("*.py"))
    return {path.relative_to(ROOT): ast.parse(path.read_text(encoding="utf-8")) for path in paths}


def test_only_the_public_modules_lie_directly_in_the_ledger():
    assert sorted(path.stem for path in (ROOT / "ledger").glob("[a-z]*.py")) == PUBLIC.split()


def test_no_module_imports_itself_by_any_way_round(imports):
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_the_front_ends_use_few_of_the_ledgers_modules(imports):
    used = {name for module, names in imports.items() if module.startswith("cli") for name in names}
    assert len({name for name in used if name.startswith("ledger")}) <= 15


def test_an_import_inside_a_function_is_at_a_named_door(trees):
    functions = (node for tree in trees.values() for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    inner = [node for function in functions for node in ast.walk(function)]
    named = {node.module for node in inner if isinstance(node, ast.ImportFrom)}
    named |= {node.names[0].name for node in inner if isinstance(node, ast.Import)}
    assert [name for name in named if not name.startswith(DOORS)] == []


def test_no_sentence_of_the_ledger_names_a_flag_or_a_command_line(trees):
    found = []
    for path, tree in trees.items():
        nodes = list(ast.walk(tree)) if path.parts[0] == "ledger" else []
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = (str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
        found += [text for text in texts if re.search(r"(^|\W)(--[a-z]|-c\b)|(: |`)warledger ", text)]
    assert found == []
