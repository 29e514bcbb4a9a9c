"""Caches are bounded, so that requests cannot make a process's memory grow without limit."""

import ast

from tests.helpers import ROOT


def is_unbounded(function, decorator):
    text = ast.unparse(decorator).removeprefix("functools.")
    if text == "cache":
        return bool(ast.unparse(function.args))
    return text in ("lru_cache(None)", "lru_cache(maxsize=None)")


def test_every_cache_of_a_function_with_arguments_has_a_limit():
    paths = [path for package in ("game", "gin_site") for path in (ROOT / package).rglob("*.py")]
    unbounded = [
        f"{path.relative_to(ROOT)}: {node.name}"
        for path in paths
        if "cache" in (source := path.read_text())
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.FunctionDef)
        and any(is_unbounded(node, decorator) for decorator in node.decorator_list)
    ]
    assert unbounded == []
