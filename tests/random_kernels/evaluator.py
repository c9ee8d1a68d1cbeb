"""Works out a kernel's results on the host, with no compiler. All work-items take each statement together."""

from tests.random_kernels import tree
from tests.random_kernels.value_types import Type, Value

Items = list[int]


def zeros(t: Type, length: int) -> Value:
    return [[t.from_bits(0)] * length for _ in range(t.width)]


def gather(value: Value, indexes: list[int]) -> Value:
    return [[element[i % len(element)] for i in indexes] for element in value]


def merged(old: Value, new: Value, active: Items) -> Value:
    result = [list(element) for element in old]
    for into, element in zip(result, new):
        for item in active:
            into[item] = element[item]
    return result


class Evaluator:
    """Expressions are defined for any operands, so they are computed for idle work-items too."""

    def __init__(self, kernel: tree.Kernel) -> None:
        self.kernel = kernel
        self.everyone = list(range(kernel.items))
        self.variables: dict[str, Value] = {}
        self.arrays: dict[str, Value] = {}  # one work-item's elements after another's
        self.results: dict[str, Value] = {}
        self.last_values: dict[tree.Node, Value] = {}
        for node in kernel.walk():
            if isinstance(node, tree.Output):
                self.results[node.name] = zeros(node.value.type, kernel.items)
            elif isinstance(node, tree.Tally):
                copies = kernel.groups if node.space is tree.Space.LOCAL else 1
                self.results[node.name] = [[node.start] * node.length * copies]
        self.run(kernel.body, self.everyone, [])

    def value(self, expression: tree.Expression) -> Value:
        self.last_values[expression] = value = self.compute(expression)
        return value

    def scalars(self, expression: tree.Expression) -> list[int]:
        return self.value(expression)[0]

    def compute(self, expression: tree.Expression) -> Value:
        size = self.kernel.group_size
        match expression:
            case tree.Apply(_, operation, operands):
                return operation.meaning(*map(self.value, operands))
            case tree.Constant(_, elements):
                return [[element] * self.kernel.items for element in elements]
            case tree.Variable(_, name, start):
                if name not in self.variables and start:
                    self.variables[name] = self.value(start)
                return self.variables[name]
            case tree.Load(_, tree.Input() as source, index):
                return gather(source.data, self.scalars(index))
            case tree.Load(_, tree.Array() as array, index):
                return gather(self.memory(array), self.places(array, index))
            case tree.Call(_, function, arguments):
                return self.call(function, [self.value(argument) for argument in arguments])
            case tree.LOCAL_ID:
                return [[item % size for item in self.everyone]]
            case tree.GROUP_ID:
                return [[item // size for item in self.everyone]]
            case tree.GLOBAL_ID:
                return [self.everyone]
        raise TypeError(expression)

    def memory(self, array: tree.Array) -> Value:
        if array.name not in self.arrays:
            self.arrays[array.name] = zeros(array.type, array.length * self.kernel.items)
        return self.arrays[array.name]

    def places(self, array: tree.Array, index: tree.Expression) -> list[int]:
        return [item * array.length + i % array.length for item, i in enumerate(self.scalars(index))]

    def call(self, function: tree.Function, arguments: list[Value]) -> Value:
        caller = self.variables, self.arrays
        self.variables = {parameter.name: value for parameter, value in zip(function.parameters, arguments)}
        self.arrays = {function.borrowed.name: self.memory(function.borrowed)} if function.borrowed else {}
        self.run(function.body, self.everyone, [])
        result = self.value(function.result)
        self.variables, self.arrays = caller
        return result

    def split(self, condition: tree.Expression, active: Items) -> tuple[Items, Items]:
        truths = self.scalars(condition)
        return [item for item in active if truths[item]], [item for item in active if not truths[item]]

    def run(self, block: tree.Block, active: Items, continuing: Items) -> Items:
        """Returns the work-items that reach the block's end, and adds those that meet a `continue` to the list."""
        for statement in block:
            if active:
                active = self.step(statement, active, continuing)
        return active

    def step(self, statement: tree.Statement, active: Items, continuing: Items) -> Items:
        match statement:
            case tree.If(condition, then, otherwise):
                taken, others = self.split(condition, active)
                return self.run(then, taken, continuing) + self.run(otherwise, others, continuing)
            case tree.Jump(condition, keyword):
                taken, active = self.split(condition, active)
                continuing += taken if keyword == "continue" else []
            case tree.Switch(selector, first, second, third):
                selected = self.scalars(selector)
                for block, cases in ((first, (0,)), (second, (0, 1)), (third, (3,))):
                    self.run(block, [item for item in active if selected[item] % 4 in cases], continuing)
            case tree.Loop():
                self.repeat(statement, active)
            case _:
                self.write(statement, active)
        return active

    def repeat(self, loop: tree.Loop, active: Items) -> None:
        rounds = self.scalars(loop.rounds)
        for turn in range(loop.limit):
            self.variables[loop.counter.name] = [[turn] * self.kernel.items]
            continuing: Items = []
            active = self.run(loop.body, [item for item in active if turn < rounds[item] % loop.limit], continuing)
            active += continuing

    def write(self, statement: tree.Statement, active: Items) -> None:
        size = self.kernel.group_size
        match statement:
            case tree.Assign(variable, value):
                self.variables[variable.name] = merged(self.value(variable), self.value(value), active)
            case tree.Output(name, value):
                self.results[name] = merged(self.results[name], self.value(value), active)
            case tree.Store(array, index, value):
                places = self.places(array, index)
                for into, element in zip(self.memory(array), self.value(value)):
                    for item in active:
                        into[places[item]] = element[item]
            case tree.Exchange(_, variable, offer, index):
                partners = [item - item % size + i % size for item, i in enumerate(self.scalars(index))]
                self.variables[variable.name] = gather(self.value(offer), partners)
            case tree.Atomic(tally, index, value):
                cells, indexes, operands = self.results[tally.name][0], self.scalars(index), self.scalars(value)
                for item in active:
                    group = item // size if tally.space is tree.Space.LOCAL else 0
                    at = group * tally.length + indexes[item] % tally.length
                    cells[at] = tally.type.wrap(tree.ATOMICS[tally.operation](cells[at], operands[item]))
            case _:
                raise TypeError(statement)
