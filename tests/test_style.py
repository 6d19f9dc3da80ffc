"""Rules of style that ruff has no check for."""

import ast

import pytest
from support.processes import ROOT

FOLDERS = ("benchmarks", "brownout", "client", "examples", "faults", "scenarios", "servers", "tests", "tools")
SEQUENCES = (ast.List, ast.Tuple, ast.JoinedStr, ast.ListComp)
PREDICATES = ("bool", "any", "all", "isinstance", "startswith", "endswith")


def is_sequence(node):
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str | bytes)
    return isinstance(node, SEQUENCES)


def is_condition(node):
    match node:
        case ast.Compare() | ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
            return True
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in PREDICATES:
            return True
        case ast.Call(func=called):
            return is_condition(called)
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name.lstrip("_").startswith(("is_", "has_"))
    return False


def multiplied_by_a_condition(source):
    """The lines on which a list, a tuple or a text is."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            sides = node.left, node.right
            if any(map(is_sequence, sides)) and any(map(is_condition, sides)):
                yield node.lineno


@pytest.mark.parametrize(
    ("source", "is_found"),
    [
        ("[x] * bool(y)", True),
        ("'s' * (n != 1)", True),
        ("f'{x}' * (not y)", True),
        ("(a and b) * (x,)", True),
        ("[x for x in y] * any(z)", True),
        ("b'x' * self._is_last", True),
        ("[x] * has_rows(y)", True),
        ("'x' * y.endswith('z')", True),
        ("['---'] * len(columns)", False),
        ("'x' * size", False),
        ("[0] * -n", False),
    ],
)
def test_the_scan_tells_a_condition_from_a_count(source, is_found):
    assert any(multiplied_by_a_condition(source)) == is_found


def test_no_sequence_is_multiplied_by_a_condition():
    paths = {path.resolve() for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")}
    assert paths
    found = []
    for path in sorted(paths):
        found += [f"{path}:{line}" for line in multiplied_by_a_condition(path.read_bytes())]
    assert not found, "Write these with a plain `if`:\n" + "\n".join(found)
