"""Imports point one way, and users' text has no way to be run."""

import ast
from pathlib import Path

import lemmacheck

PACKAGE = Path(lemmacheck.__file__).parent
LAYERS = [
    {"errors", "files"},
    {"formula", "tex"},
    {"prover", "approx"},
    {"theories"},
    {"claims"},
    {"reviewing"},
    {"report", "runner"},
]
TOP = {"cli", "pytest_plugin", "__main__"}


def modules():
    for path in sorted(PACKAGE.rglob("*.py")):
        yield path.relative_to(PACKAGE).parts[0].removesuffix(".py"), path, ast.parse(path.read_bytes())


def rank(part):
    return next(n for n, layer in enumerate([*LAYERS, TOP]) if part in layer)


def imported_parts(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "the package uses absolute imports"
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for top, *rest in (f"{prefix}{alias.name}".split(".") for alias in node.names):
                if top == "lemmacheck" and rest and rest[0] != "__version__":
                    yield rest[0]


def test_imports_point_one_way():
    wrong = [
        f"{path.relative_to(PACKAGE)} imports {other}"
        for part, path, tree in modules()
        for other in imported_parts(tree)
        if other not in (part, "errors") and rank(other) >= rank(part) and part != "__main__"
    ]
    assert wrong == []


def test_nothing_evaluates_text():
    banned = {"eval", "exec", "sympify", "lambdify"}
    calls = [
        f"{path.relative_to(PACKAGE)}:{node.lineno}"
        for _, path, tree in modules()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", "")) in banned
    ]
    assert calls == []


def test_every_exported_name_exists():
    assert all(getattr(lemmacheck, name) is not None for name in lemmacheck.__all__)
