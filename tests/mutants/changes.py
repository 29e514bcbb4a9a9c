"""The small faults that can be planted in a function, and planting one in the running program."""

import ast
import gc
import hashlib
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType

_PAIRS = [
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot),
    (ast.In, ast.NotIn),
    (ast.Add, ast.Sub),
    (ast.Mult, ast.FloorDiv),
    (ast.BitAnd, ast.BitOr),
    ("min", "max"),
    ("any", "all"),
    ("VISITOR", "COMPUTER"),
]
_OTHER = dict(_PAIRS) | {second: first for first, second in _PAIRS}


@dataclass(frozen=True)
class Mutant:
    path: Path
    function: ast.FunctionDef
    node: ast.AST
    replacement: ast.AST

    @property
    def name(self):
        """It stays the same until the function is edited."""
        place = self.node.lineno - self.function.lineno, self.node.col_offset
        text = ast.unparse(self.function), place, ast.unparse(self.replacement), self.path.name
        return hashlib.sha256(repr(text).encode()).hexdigest()[:16]

    @property
    def lines(self):
        return range(self.node.lineno, self.node.end_lineno + 1)

    def __str__(self):
        old, new = (ast.unparse(each)[:110] for each in (self.node, self.replacement))
        return f"{self.path}:{self.node.lineno} {self.function.name}: {old}  ->  {new}"

    def plant(self):
        """Swap the function's code, which reaches it under any decorator or imported name."""
        tree = deepcopy(_tree(self.path), {id(self.node): self.replacement})
        module = compile(ast.fix_missing_locations(tree), self.path.resolve(), "exec")
        first = min(each.lineno for each in (self.function, *self.function.decorator_list))
        place = str(self.path.resolve()), first, self.function.name
        functions()[place].__code__ = next(c for c in _codes(module) if _place(c) == place)


def mutants_of(path):
    for top in _tree(path).body:
        for function in top.body if isinstance(top, ast.ClassDef) else [top]:
            if isinstance(function, ast.FunctionDef):
                for node in _nodes(function.body):
                    yield from (Mutant(path, function, node, each) for each in _faults(node))


@cache
def functions():
    found = (each for each in gc.get_objects() if type(each) is FunctionType)
    return {_place(each.__code__): each for each in found}


def _faults(node):
    def but(**fields):
        return type(node)(**dict(ast.iter_fields(node)) | fields)

    def without(items, index):
        return items[:index] + items[index + 1 :]

    match node:
        case ast.Compare(ops=ops):
            for index, op in enumerate(ops):
                yield but(ops=[*ops[:index], _OTHER[type(op)](), *ops[index + 1 :]])
        case ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in _OTHER:
            yield but(op=_OTHER[type(op)]())
        case ast.BoolOp(values=values):
            for index in range(len(values)):
                rest = without(values, index)
                yield but(values=rest) if len(rest) > 1 else rest[0]
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.IfExp(body=body, orelse=orelse):
            yield from (body, orelse)
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield ast.Constant(value + 1)
        case ast.Name(id=name) if name in _OTHER:
            yield but(id=_OTHER[name])
        case ast.Call(func=ast.Attribute(attr="filter" | "exclude" | "update"), keywords=keywords):
            yield from (but(keywords=without(keywords, index)) for index in range(len(keywords)))
        case ast.Call(func=ast.Attribute(attr="order_by"), args=keys):
            yield from (but(args=without(keys, index)) for index in range(len(keys)))
        case ast.Expr(value=ast.Call()) | ast.Raise() | ast.Assign(targets=[ast.Attribute()]):
            yield ast.Pass()


def _nodes(nodes):
    """No player meets assertions or the log, and code without its super() cannot be swapped in."""
    for node in nodes:
        is_call = isinstance(node, ast.Expr) and ast.unparse(node).startswith(("logger.", "super("))
        if not (is_call or isinstance(node, ast.Assert)):
            yield node
            inside = [node.value] if isinstance(node, ast.AnnAssign) else ast.iter_child_nodes(node)
            yield from _nodes(filter(None, inside))


def _codes(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _place(code):
    return code.co_filename, code.co_firstlineno, code.co_name


@cache
def _tree(path):
    return ast.parse(path.read_text())
