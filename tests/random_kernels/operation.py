"""An operation is its OpenCL text and its meaning, which is defined to the bit for every operand."""

from collections.abc import Callable
from dataclasses import dataclass

from tests.random_kernels.value_types import Number, Type, Value


@dataclass(frozen=True, eq=False)
class Operation:
    name: str
    result: Type
    operands: tuple[Type, ...]
    text: str  # with {0}, {1}... for the operands
    meaning: Callable[..., Value]


def by_element(name: str, result: Type, operands: list[Type], text: str, meaning: Callable[..., Number]) -> Operation:
    def on_vectors(*values: Value) -> Value:
        return [list(map(meaning, *elements)) for elements in zip(*values)]

    return Operation(name, result, tuple(operands), text, on_vectors)


def splat(of: Type, literal: object) -> str:
    return f"({of})({literal})" if of.width == 1 else f"({of})(({of.element})({literal}))"


def narrowed(to: Type, text: str) -> str:
    """C computes with small scalars as int. Vectors keep their type."""
    return f"({to})({text})" if to.width == 1 and to.bits < 32 and not to.is_float else f"({text})"


def cast(to: Type, text: str) -> str:
    return f"({to})({text})" if to.width == 1 else f"convert_{to}({text})"
