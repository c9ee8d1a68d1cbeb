"""Shrinks a kernel while it still fails in the same way. Every step keeps it free of races."""

from collections.abc import Iterator
from dataclasses import fields, replace
from itertools import count
from typing import Any

from tests.random_kernels import tree
from tests.random_kernels.evaluator import Evaluator
from tests.random_kernels.generator import output
from tests.random_kernels.trial import Failure, Trial

# A node and what takes its place: an expression, or any number of statements.
Edit = tuple[tree.Node, tree.Expression | tree.Block]
Edits = dict[tree.Node, tree.Expression | tree.Block]
TRIED_TOGETHER = 6


def edited(kernel: tree.Kernel, applied: Edits, name: str) -> tree.Kernel:
    """It has a name of its own, as have its functions, so that several can share a file."""
    copies: dict[tree.Node, Any] = {}

    def copy(part: Any) -> Any:
        if isinstance(part, tuple):
            pieces = [copy(item) for item in part]
            return tuple(item for piece in pieces for item in (piece if isinstance(piece, tuple) else (piece,)))
        if not isinstance(part, tree.Node) or isinstance(part, tree.Position):
            return part
        if part in applied:
            return copy(applied[part])
        if part not in copies:
            changes = {field.name: copy(getattr(part, field.name)) for field in fields(part)}
            if isinstance(part, (tree.Kernel, tree.Function)):
                changes["name"] = part.name.replace(kernel.name, name)
            copies[part] = replace(part, **changes)
        return copies[part]

    result: tree.Kernel = copy(kernel)
    return result


def size(node: tree.Node) -> int:
    """An input costs less than any other value that varies."""
    if isinstance(node, tree.Load) and isinstance(node.source, tree.Input) and isinstance(node.index, tree.Position):
        return 1
    return 2 + sum(map(size, node.children()))


def statement_edits(statement: tree.Statement, in_function: bool, new_name: str) -> Iterator[tree.Block]:
    yield ()
    if isinstance(statement, tree.If):
        yield from (statement.then, statement.otherwise)
    elif isinstance(statement, tree.Switch):
        yield from (statement.first, statement.second, statement.third)
    elif isinstance(statement, tree.Loop):
        if not any(node is statement.counter or isinstance(node, tree.Jump)
                   for inner in statement.body for node in inner.walk()):
            yield statement.body
    elif not in_function:
        name = statement.name if isinstance(statement, tree.Output) else new_name
        for child in statement.children():
            for part in (child, *child.children()):
                if isinstance(part, tree.Expression):
                    yield (output(name, part),)


def edits(kernel: tree.Kernel) -> Iterator[Edit]:
    nodes = kernel.walk()
    in_functions = {inner for node in nodes if isinstance(node, tree.Function) for inner in node.walk()}
    last_values = Evaluator(kernel).last_values
    taken = {getattr(node, "name", None) for node in nodes}
    free_names = (name for serial in count() if (name := f"x{serial}") not in taken)
    for node, new_name in zip(nodes, free_names):
        if isinstance(node, tree.Statement):
            yield from ((node, block) for block in statement_edits(node, node in in_functions, new_name))
        elif isinstance(node, (tree.Apply, tree.Call, tree.Load)):
            yield from ((node, child) for child in node.children()
                        if isinstance(child, tree.Expression) and child.type == node.type)
            if node in last_values and node not in in_functions:
                for length in (kernel.items, 1):
                    given = tree.Input(new_name, node.type, [part[:length] for part in last_values[node]])
                    yield node, tree.Load(node.type, given, tree.GLOBAL_ID)


def reduce_once(trial: Trial, kernel: tree.Kernel, failure: Failure) -> tree.Kernel:
    """Tries each edit, those of the largest parts first, and keeps the ones that leave the failure."""
    waiting = sorted(edits(kernel), key=lambda edit: -size(edit[0]))
    kept: Edits = {}
    while waiting:
        to_beat = size(edited(kernel, kept, kernel.name))
        tried: dict[Edit, tree.Kernel] = {}
        while waiting and len(tried) < (1 if failure.is_of_build else TRIED_TOGETHER):
            node, replacement = edit = waiting.pop(0)
            candidate = edited(kernel, {node: replacement} | kept, f"{kernel.name}_{len(tried)}")
            if size(candidate) < to_beat:
                tried[edit] = candidate
        outcomes = trial.run(f"{kernel.name}-candidates", list(tried.values())) if tried else []
        failing = [edit for edit, new in zip(tried, outcomes) if new and new.is_of_build == failure.is_of_build]
        kept.update(failing[:1])
        waiting = failing[1:] + waiting
    return edited(kernel, kept, kernel.name)


def reduce(trial: Trial, kernel: tree.Kernel, failure: Failure) -> tree.Kernel:
    while size(smaller := reduce_once(trial, kernel, failure)) < size(kernel):
        kernel = smaller
    return kernel
