"""Which cells of a notebook would give away a `Question`'s answer if their code were shown."""

import ast
import re
from collections.abc import Iterator, Sequence

from IPython.core.inputtransformer2 import TransformerManager

_SECRET_ARGUMENTS = (None, "answer", "check", "wrong", "why")


def cells_with_answers(sources: Sequence[str]) -> set[int]:
    """Those that ask a question, and those that write out a value or a function which its answer or check names."""
    if not any("Question" in source for source in sources):
        return set()
    cells = [_parsed(source) for source in sources]
    nodes = [node for cell in cells if cell for node in ast.walk(cell)]
    askers = {"Question"} | {n.asname for n in nodes if isinstance(n, ast.alias) and n.name == "Question" and n.asname}
    askers |= {node.name for node in nodes if isinstance(node, ast.FunctionDef) and any(_calls(node, askers))}
    hidden, secrets = set[int](), set[str]()
    for index, (source, cell) in enumerate(zip(sources, cells, strict=True)):
        calls = list(_calls(cell, askers)) if cell else []
        if calls or (cell is None and re.search(r"\bQuestion\b", source)):
            hidden.add(index)
        for call in calls:
            given = [*call.args, *(each.value for each in call.keywords if each.arg in _SECRET_ARGUMENTS)]
            secrets.update(*map(_names, given))
    # One secret may be made of another, or be drawn from a list of them by a loop.
    known = -1
    while known != len(secrets):
        known = len(secrets)
        for index, cell in enumerate(cells):
            for names, value in _definitions(cell) if cell else ():
                if names & secrets:
                    hidden.add(index)
                    secrets |= _names(value)
    return hidden


def _parsed(source: str) -> ast.Module | None:
    try:
        # The code under a magic such as %%time would be left as one string.
        return ast.parse(TransformerManager().transform_cell(re.sub(r"\A\s*%%.*", "", source)))  # type: ignore[no-untyped-call]
    except (SyntaxError, ValueError, RecursionError):
        return None


def _calls(tree: ast.AST, names: set[str]) -> Iterator[ast.Call]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", None)) in names:
            yield node


def _names(tree: ast.AST) -> set[str]:
    """Less those that are only asked for an attribute: `game.score("p1")` doesn't make a secret of the game."""
    owners = {node.value for node in ast.walk(tree) if isinstance(node, ast.Attribute) and not _is_of_a_list(node)}
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node not in owners}


def _is_of_a_list(node: ast.Attribute) -> bool:
    return any(hasattr(kind, node.attr) for kind in (dict, list, str))


def _definitions(cell: ast.Module) -> Iterator[tuple[set[str], ast.AST]]:
    """The names that each statement gives a value, and what it is made from."""
    for node in ast.walk(cell):
        match node:
            case ast.FunctionDef(name=name):
                yield {name}, node
            case ast.Assign(targets=targets, value=value):
                yield set[str]().union(*map(_names, targets)), value
            case ast.AnnAssign(target=target, value=ast.expr() as value) | ast.AugAssign(target=target, value=value):
                yield _names(target), value
            case ast.For(target=target, iter=value) | ast.comprehension(target=target, iter=value):
                yield _names(target), value
