"""Makes the kernel for a seed and an index."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random

from tests.random_kernels import samples, tree
from tests.random_kernels.catalogue import catalogue, weight
from tests.random_kernels.choices import LOGIC
from tests.random_kernels.conversions import float_bits
from tests.random_kernels.operation import Operation
from tests.random_kernels.tree import Array, Block, Expression, Statement, Variable
from tests.random_kernels.value_types import INT, SCALARS, TYPES, UINT, Type

# Work-items in a group, and groups: whole waves, partial ones and several.
GRIDS = ((64, 1), (64, 1), (40, 1), (24, 2), (36, 2), (80, 1), (128, 1))
# Scalars and the vectors that fit a packed instruction are drawn more often.
PACKED = [t for t in TYPES if t.width > 1 and (t.bits * t.width == 32 or str(t) == "float2")]
FLOATS = [t for t in SCALARS + PACKED if t.is_float]
TYPE_POOL = TYPES + 2 * SCALARS + 2 * PACKED + 3 * FLOATS


@dataclass
class Scope:
    """What a kernel or a function can name."""

    parameters: list[Variable] | None  # None in the kernel
    variables: list[Variable] = field(default_factory=list)
    counters: list[Variable] = field(default_factory=list)
    arrays: list[Array] = field(default_factory=list)
    borrowed: Array | None = None


@dataclass(frozen=True)
class Place:
    depth: int = 0
    can_jump: bool = False
    is_uniform: bool = True

    def inside(self, can_jump: bool, is_uniform: bool = False) -> "Place":
        return Place(self.depth + 1, can_jump, self.is_uniform and is_uniform)


def output(name: str, value: Expression) -> tree.Output:
    bits = tree.Apply(value.type.unsigned, float_bits(value.type), (value,)) if value.type.is_float else value
    return tree.Output(name, bits)


class Generator:
    def __init__(self, seed: int, index: int) -> None:
        self.random = Random(f"kernel {seed} {index}")
        self.prefix = f"k{index}"
        self.serials = count()
        self.group_size, self.groups = self.random.choice(GRIDS)
        # With few types, one operation feeds the next, and the compiler finds patterns to combine.
        first = self.random.choice(TYPE_POOL)
        alike = [t for t in TYPE_POOL if t.width == first.width]
        self.palette = [first, first, self.random.choice(alike), self.random.choice(TYPE_POOL)]
        self.near = {INT, UINT, *(near for t in self.palette for near in (t, t.element, t.signed, t.unsigned))}
        self.uniform_share = self.random.choice((0.1, 0.1, 0.3, 0.9))
        self.inputs: list[tree.Input] = []
        self.functions: list[tree.Function] = []
        self.scope = Scope(None)

    def name(self, stem: str) -> str:
        return f"{stem}{next(self.serials)}"

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def constant(self, t: Type) -> Expression:
        elements = [samples.constant_number(self.random, t) for _ in range(t.width)]
        return tree.Constant(t, tuple(elements[:1] * t.width if self.chance(0.5) else elements))

    def given(self, t: Type) -> Expression:
        """A value from outside: a parameter of the function, or an input of the kernel."""
        if self.scope.parameters is not None:
            known = [parameter for parameter in self.scope.parameters if parameter.type == t]
            if known and self.chance(0.7):
                return self.random.choice(known)
            self.scope.parameters.append(Variable(t, self.name("p")))
            return self.scope.parameters[-1]
        inputs = [source for source in self.inputs if source.type == t]
        if len(inputs) < 3 and self.chance(0.7 ** len(inputs)):
            lengths = (1, 1, tree.TABLE_LENGTH) if self.chance(self.uniform_share) else (self.group_size * self.groups,)
            length = self.random.choice(lengths)
            data = [[samples.input_number(self.random, t) for _ in range(length)] for _ in range(t.width)]
            inputs = [tree.Input(self.name("in"), t, data)]
            self.inputs += inputs
        source = self.random.choice(inputs)
        return tree.Load(t, source, tree.GROUP_ID if len(source.data[0]) < self.group_size else tree.GLOBAL_ID)

    def leaf(self, t: Type) -> Expression:
        known = [variable for variable in self.scope.variables + self.scope.counters if variable.type == t]
        if known and self.chance(0.6):
            return self.random.choice(known)
        if t == UINT and self.chance(0.2):
            return self.random.choice((tree.GLOBAL_ID, tree.LOCAL_ID, tree.GROUP_ID))
        return self.given(t)

    def operation(self, t: Type) -> Operation:
        names = list(catalogue()[t])
        while True:
            name = self.random.choices(names, [weight(name) for name in names])[0]
            variants = catalogue()[t][name]
            near = [variant for variant in variants if self.near.issuperset(variant.operands)]
            if near or self.chance(0.3):
                return self.random.choice(near or variants)

    def apply(self, operation: Operation, depth: int) -> Expression:
        # One operand is never a constant, or the compiler would leave nothing to run.
        varying = self.random.randrange(len(operation.operands)) if self.chance(0.3) else 0
        operands = [
            self.constant(t) if i != varying and self.chance(0.35) else self.expression(t, depth - 1 - self.chance(0.4))
            for i, t in enumerate(operation.operands)
        ]
        return tree.Apply(operation.result, operation, tuple(operands))

    def expression(self, t: Type, depth: int) -> Expression:
        if depth <= 0:
            return self.leaf(t)
        private = [array for array in (*self.scope.arrays, self.scope.borrowed) if array and array.type == t]
        if private and self.chance(0.25):
            return tree.Load(t, self.random.choice(private), self.expression(UINT, depth - 2))
        if self.scope.parameters is None:
            functions = [function for function in self.functions if function.result.type == t]
            if functions and self.chance(0.15):
                return self.call(self.random.choice(functions))
            inputs = [source for source in self.inputs if source.type == t]
            if inputs and self.chance(0.04):
                return tree.Load(t, self.random.choice(inputs), self.expression(UINT, depth - 1))
        return self.apply(self.operation(t), depth)

    def call(self, function: tree.Function) -> Expression:
        arguments = tuple(self.leaf(parameter.type) for parameter in function.parameters)
        return tree.Call(function.result.type, function, arguments)

    def condition(self) -> Expression:
        if self.chance(0.2):
            logic = self.random.choice(LOGIC)
            return tree.Apply(INT, logic, tuple(self.condition() for _ in logic.operands))
        t = self.random.choice(self.palette).element
        return self.apply(self.random.choice([row for row in catalogue()[INT]["compare"] if row.operands[0] == t]), 1)

    def assignment(self, place: Place) -> Statement:
        """It mostly builds on the old value, which keeps earlier statements alive."""
        variable = self.random.choice(self.scope.variables)
        operation = self.operation(variable.type)
        operands = [self.expression(t, self.random.randint(0, 2)) for t in operation.operands]
        if variable.type in operation.operands:
            operands[operation.operands.index(variable.type)] = variable
        return tree.Assign(variable, tree.Apply(variable.type, operation, tuple(operands)))

    def store(self, place: Place) -> Statement:
        array = self.random.choice(self.scope.arrays)
        return tree.Store(array, self.expression(UINT, self.chance(0.3)), self.expression(array.type, 1))

    def result(self, place: Place) -> Statement:
        return output(self.name("out"), self.expression(self.random.choice(self.palette), self.random.randint(2, 3)))

    def atomic(self, place: Place) -> Statement:
        t = self.random.choice((INT, UINT, replace(INT, bits=64), replace(UINT, bits=64)))
        tally = tree.Tally(self.name("tally"), t, self.random.choice((1, 3, 16)), self.random.choice(list(tree.Space)),
                           self.random.choice(list(tree.ATOMICS)), samples.integer(self.random, t))
        return tree.Atomic(tally, self.leaf(UINT), self.expression(t, 1))

    def exchange(self, place: Place) -> Statement:
        variable = self.random.choice(self.scope.variables)
        return tree.Exchange(self.name("shared"), variable, self.expression(variable.type, self.chance(0.5)),
                             self.expression(UINT, self.chance(0.5)))

    def branch(self, place: Place) -> Statement:
        inner = place.inside(place.can_jump)
        return tree.If(self.condition(), self.block(inner, 1, 2), self.block(inner, 0, 1))

    def switch(self, place: Place) -> Statement:
        return tree.Switch(self.leaf(UINT), *(self.block(place.inside(False), 1, 1) for _ in range(3)))

    def loop(self, place: Place) -> Statement:
        is_uniform = self.chance(0.3)
        rounds = tree.Constant(UINT, (self.random.randint(2, 3),)) if is_uniform else self.leaf(UINT)
        counter = Variable(UINT, self.name("i"))
        self.scope.counters.append(counter)
        body = self.block(place.inside(not is_uniform, is_uniform), 1, 3)
        self.scope.counters.pop()
        return tree.Loop(counter, rounds, self.random.choice((4, 5)), body)

    def jump(self, place: Place) -> Statement:
        return tree.Jump(self.condition(), self.random.choice(("break", "continue")))

    def block(self, place: Place, least: int, most: int) -> Block:
        in_kernel, can_nest = self.scope.parameters is None, place.depth < 2
        weights: dict[Callable[[Place], Statement], int] = {
            self.assignment: 12,
            self.store: 4 * bool(self.scope.arrays),
            self.result: 6 * in_kernel,
            self.atomic: 2 * in_kernel,
            self.exchange: 2 * (in_kernel and place.is_uniform),
            self.branch: 4 * can_nest,
            self.switch: 1 * can_nest,
            self.loop: 4 * can_nest,
            self.jump: 6 * place.can_jump,
        }
        makers = self.random.choices(list(weights), list(weights.values()), k=self.random.randint(least, most))
        return tuple(make(place) for make in makers)

    def declare(self, variables: int) -> Block:
        """Fills the scope. The statements give an array its first values."""
        for t in self.random.sample(self.palette, variables):
            self.scope.variables.append(Variable(t, self.name("v"), self.given(t)))
        if not self.chance(0.3):
            return ()
        array = Array(self.name("array"), self.random.choice(self.palette), self.random.choice((3, 4, 8, 16, 37)))
        self.scope.arrays.append(array)
        places = self.random.sample(range(array.length), min(array.length, 6))
        return tuple(tree.Store(array, tree.Constant(UINT, (i,)), self.expression(array.type, self.chance(0.3)))
                     for i in places)

    def function(self) -> tree.Function:
        caller, parameters = self.scope, list[Variable]()
        self.scope = Scope(parameters, borrowed=caller.arrays[0] if caller.arrays and self.chance(0.6) else None)
        body = self.declare(1) + self.block(Place(depth=1), 1, 2)
        variable, borrowed = self.scope.variables[0], self.scope.borrowed
        add = catalogue()[variable.type]["add"][0]
        result = tree.Apply(variable.type, add, (variable, self.expression(variable.type, 2)))
        self.scope = caller
        return tree.Function(self.name(f"{self.prefix}_function"), tuple(parameters), borrowed, body, result)

    def kernel(self) -> tree.Kernel:
        body = self.declare(3)
        if self.chance(0.25):
            self.functions.append(self.function())
            body += (output(self.name("out"), self.call(self.functions[0])),)
        body += self.block(Place(), 3, 5) + (self.result(Place()),)
        ends = [*self.scope.variables, *(tree.Load(array.type, array, self.leaf(UINT)) for array in self.scope.arrays)]
        body += tuple(output(self.name("out"), value) for value in ends)
        return tree.Kernel(self.prefix, self.group_size, self.groups, body)
