"""The parts of a kernel. Expressions have no effects, and no two work-items race."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from enum import Enum

from tests.random_kernels.operation import Operation
from tests.random_kernels.value_types import UINT, Number, Type, Value

# An input has one element, this many, or one for each work-item.
TABLE_LENGTH = 5
# The name after "atom_", and the meaning. Any order of one of these gives the same result.
ATOMICS: dict[str, Callable[[int, int], int]] = {
    "add": int.__add__, "sub": int.__sub__, "min": min, "max": max,
    "and": int.__and__, "or": int.__or__, "xor": int.__xor__,
}


@dataclass(frozen=True, eq=False)
class Node:
    def children(self) -> Iterator["Node"]:
        for field in fields(self):
            part = getattr(self, field.name)
            yield from (child for child in (part if isinstance(part, tuple) else (part,)) if isinstance(child, Node))

    def walk(self) -> list["Node"]:
        """This node and all below it, each once, and after the nodes that it uses."""
        found: dict[Node, None] = {}

        def visit(node: Node) -> None:
            if node not in found:
                for child in node.children():
                    visit(child)
                found[node] = None

        visit(self)
        return list(found)


@dataclass(frozen=True, eq=False)
class Expression(Node):
    type: Type


@dataclass(frozen=True, eq=False)
class Statement(Node):
    pass


Block = tuple[Statement, ...]


@dataclass(frozen=True, eq=False)
class Input(Node):
    """A kernel's buffer that is only read, or with one element, an argument that is passed by value."""

    name: str
    type: Type
    data: Value


@dataclass(frozen=True, eq=False)
class Array(Node):
    """Private memory, which starts as zeros."""

    name: str
    type: Type
    length: int


class Space(Enum):
    GLOBAL = "global"
    LOCAL = "local"


@dataclass(frozen=True, eq=False)
class Tally(Node):
    """Integers that only one atomic operation changes. Those in LDS are copied out when the group ends."""

    name: str
    type: Type
    length: int
    space: Space
    operation: str
    start: int


@dataclass(frozen=True, eq=False)
class Constant(Expression):
    elements: tuple[Number, ...]


@dataclass(frozen=True, eq=False)
class Position(Expression):
    function: str  # such as get_local_id


GLOBAL_ID, LOCAL_ID, GROUP_ID = (Position(UINT, f"get_{name}_id") for name in ("global", "local", "group"))


@dataclass(frozen=True, eq=False)
class Variable(Expression):
    name: str
    start: Expression | None = None  # a parameter and a loop's counter have none


@dataclass(frozen=True, eq=False)
class Load(Expression):
    source: Input | Array
    index: Expression  # like every index, a uint that is taken modulo the length


@dataclass(frozen=True, eq=False)
class Apply(Expression):
    operation: Operation
    operands: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Function(Node):
    name: str
    parameters: tuple[Variable, ...]
    borrowed: Array | None  # the kernel's, which it reads through a generic pointer
    body: Block
    result: Expression


@dataclass(frozen=True, eq=False)
class Call(Expression):
    function: Function
    arguments: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Assign(Statement):
    variable: Variable
    value: Expression


@dataclass(frozen=True, eq=False)
class Store(Statement):
    array: Array
    index: Expression
    value: Expression


@dataclass(frozen=True, eq=False)
class Output(Statement):
    """Writes integers to the work-item's element of a buffer of its own, which starts as zeros."""

    name: str
    value: Expression


@dataclass(frozen=True, eq=False)
class Atomic(Statement):
    tally: Tally
    index: Expression
    value: Expression


@dataclass(frozen=True, eq=False)
class Exchange(Statement):
    """Each work-item offers a value in LDS, and takes another's. The whole group must reach it."""

    name: str
    variable: Variable
    offer: Expression
    index: Expression


@dataclass(frozen=True, eq=False)
class If(Statement):
    condition: Expression
    then: Block
    otherwise: Block


@dataclass(frozen=True, eq=False)
class Switch(Statement):
    """By the selector modulo 4. The first case falls through to the second."""

    selector: Expression
    first: Block
    second: Block
    third: Block


@dataclass(frozen=True, eq=False)
class Loop(Statement):
    counter: Variable
    rounds: Expression  # modulo `limit`
    limit: int
    body: Block


@dataclass(frozen=True, eq=False)
class Jump(Statement):
    condition: Expression
    keyword: str  # break or continue


@dataclass(frozen=True, eq=False)
class Kernel(Node):
    name: str
    group_size: int
    groups: int
    body: Block

    @property
    def items(self) -> int:
        return self.group_size * self.groups
