"""Imports point one way, and users' text has no way to be run."""

import ast
from pathlib import Path

import lemmacheck

PACKAGE = Path(lemmacheck.__file__).parent
LAYERS = [
    {"errors", "files"},
    {"formula", "tex", "arithmetic"},
    {"library"},
    {"evaluate", "kernel"},
    {"prover", "approx", "crosscheck", "verifying"},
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


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


def imported_modules(tree, known):
    """Wherever the import stands: at the top, in a function, or under `TYPE_CHECKING`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in known else node.module


def cycles_across_folders(sources):
    """The pairs of modules in different folders that import each other, directly or not."""
    folders = {module_name(path): path.parent for path in sources}
    edges = {module_name(path): set(imported_modules(tree, folders)) for path, tree in sources.items()}
    reach = {}
    for name in folders:
        reach[name], pending = set(), [name]
        while pending:
            new = (edges[pending.pop()] & folders.keys()) - reach[name]
            reach[name] |= new
            pending += new
    return [(a, b) for a in folders for b in reach[a] if a in reach[b] and folders[a] != folders[b]]


def test_no_cycle_of_imports_spans_two_folders():
    assert cycles_across_folders({path: tree for _, path, tree in modules()}) == []


def test_a_cycle_that_a_late_import_hides_is_noticed():
    sources = {
        PACKAGE / "a" / "low.py": ast.parse("def f():\n    from lemmacheck.a.b import high"),
        PACKAGE / "a" / "b" / "high.py": ast.parse("from lemmacheck.a.low import f"),
    }
    assert len(cycles_across_folders(sources)) == 2


def test_only_the_top_layers_import_a_module_by_its_name():
    """Whatever `import_module` names there lies below them. The front of `approx` names only its own."""
    users = {
        part
        for part, path, tree in modules()
        if path != PACKAGE / "approx" / "__init__.py"
        for node in ast.walk(tree)
        if getattr(node, "id", getattr(node, "attr", "")) in ("import_module", "__import__")
    }
    assert users <= {"__init__", "runner", *TOP}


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


def test_the_kernel_stays_small():
    texts = [path.read_text(encoding="utf-8") for path in (PACKAGE / "kernel").rglob("*.py")]
    assert sum(text.count("\n") for text in texts) < 3500
