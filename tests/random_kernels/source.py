"""Writes kernels as OpenCL C."""

import math
from collections.abc import Iterator
from hashlib import sha256

from tests.random_kernels import tree
from tests.random_kernels.operation import Operation
from tests.random_kernels.value_types import Number, Type

PRAGMAS = """\
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#pragma OPENCL FP_CONTRACT OFF
"""
BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);"

Parameter = tree.Input | tree.Output | tree.Tally


def parameters_of(kernel: tree.Kernel) -> list[Parameter]:
    return [node for node in kernel.walk() if isinstance(node, (tree.Input, tree.Output, tree.Tally))]


def is_by_value(source: tree.Input) -> bool:
    return len(source.data[0]) == 1


def literal(t: Type, number: Number) -> str:
    if not t.is_float:
        return f"({t}){number}" if abs(number) < 1 << 16 else f"({t}){number & t.mask:#x}UL"
    if not math.isfinite(number):
        return f"({t}){'NAN' if math.isnan(number) else 'INFINITY' if number > 0 else '-INFINITY'}"
    return f"({t}){number!r}"


def repeats_operand(operation: Operation) -> bool:
    return any(operation.text.count(f"{{{i}}}") > 1 for i in range(len(operation.operands)))


def helper_name(operation: Operation) -> str:
    digest = sha256(f"{operation.text} {operation.operands}".encode()).hexdigest()
    return f"{operation.name}_{operation.result}_{digest[:6]}"


def helper(operation: Operation) -> str:
    names = "abc"[: len(operation.operands)]
    parameters = ", ".join(f"{t} {name}" for t, name in zip(operation.operands, names))
    return (f"static __attribute__((always_inline)) {operation.result} {helper_name(operation)}({parameters}) "
            f"{{ return {operation.text.format(*names)}; }}")


def text(expression: tree.Expression) -> str:
    match expression:
        case tree.Apply(_, operation, operands) if repeats_operand(operation):
            return f"{helper_name(operation)}({', '.join(map(text, operands))})"
        case tree.Apply(_, operation, operands):
            return operation.text.format(*map(text, operands))
        case tree.Constant(t, elements):
            literals = ", ".join(literal(t.element, element) for element in elements)
            return literals if t.width == 1 else f"(({t})({literals}))"
        case tree.Position(_, function):
            return f"(uint){function}(0)"
        case tree.Variable(_, name):
            return name
        case tree.Load(_, tree.Input() as source, _) if is_by_value(source):
            return source.name
        case tree.Load(_, tree.Input() as source, tree.GLOBAL_ID) if len(source.data[0]) > tree.TABLE_LENGTH:
            return f"{source.name}[get_global_id(0)]"
        case tree.Load(_, source, index):
            length = source.length if isinstance(source, tree.Array) else len(source.data[0])
            return f"{source.name}[{text(index)} % {length}]"
        case tree.Call(_, function, arguments):
            borrowed = [function.borrowed.name] if function.borrowed else []
            return f"{function.name}({', '.join([*map(text, arguments), *borrowed])})"
    raise TypeError(expression)


def lines(block: tree.Block, group_size: int) -> Iterator[str]:
    for statement in block:
        yield from ("    " + line for line in statement_lines(statement, group_size))


def statement_lines(statement: tree.Statement, size: int) -> list[str]:
    match statement:
        case tree.Assign(variable, value):
            return [f"{variable.name} = {text(value)};"]
        case tree.Store(array, index, value):
            return [f"{array.name}[{text(index)} % {array.length}] = {text(value)};"]
        case tree.Output(name, value):
            return [f"{name}[get_global_id(0)] = {text(value)};"]
        case tree.Atomic(tally, index, value):
            cells = tally.name + ("_local" if tally.space is tree.Space.LOCAL else "")
            return [f"atom_{tally.operation}(&{cells}[{text(index)} % {tally.length}], {text(value)});"]
        case tree.Exchange(name, variable, offer, index):
            return [f"{name}[get_local_id(0)] = {text(offer)};", BARRIER,
                    f"{variable.name} = {name}[{text(index)} % {size}];", BARRIER]
        case tree.If(condition, then, otherwise):
            rest = ["} else {", *lines(otherwise, size)] if otherwise else []
            return [f"if ({text(condition)}) {{", *lines(then, size), *rest, "}"]
        case tree.Switch(selector, first, second, third):
            return [f"switch ({text(selector)} % 4) {{", "case 0:;", *lines(first, size), "case 1:",
                    *lines(second, size), "    break;", "case 3:;", *lines(third, size), "}"]
        case tree.Loop(tree.Variable(_, i), rounds, limit, body):
            return [f"for (uint {i} = 0, {i}_end = {text(rounds)} % {limit}; {i} < {i}_end; {i}++) {{",
                    *lines(body, size), "}"]
        case tree.Jump(condition, keyword):
            return [f"if ({text(condition)}) {keyword};"]
    raise TypeError(statement)


def declarations(nodes: list[tree.Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, tree.Variable) and node.start:
            yield f"    {node.type} {node.name} = {text(node.start)};"
        elif isinstance(node, tree.Array):
            yield f"    {node.type} {node.name}[{node.length}] = {{0}};"


def own_nodes(function: tree.Function) -> list[tree.Node]:
    return [node for node in function.walk() if node is not function.borrowed]


def function_lines(function: tree.Function) -> Iterator[str]:
    parameters = [f"{parameter.type} {parameter.name}" for parameter in function.parameters]
    parameters += [f"const {function.borrowed.type} *{function.borrowed.name}"] if function.borrowed else []
    yield f"__attribute__((noinline)) {function.result.type} {function.name}({', '.join(parameters)}) {{"
    yield from declarations(own_nodes(function))
    yield from lines(function.body, 0)
    yield from (f"    return {text(function.result)};", "}")


def declare_parameter(parameter: Parameter) -> str:
    if isinstance(parameter, tree.Input):
        form = "{} {}" if is_by_value(parameter) else "global const {} *{}"
        return form.format(parameter.type, parameter.name)
    return f"global {parameter.value.type if isinstance(parameter, tree.Output) else parameter.type} *{parameter.name}"


def kernel_lines(kernel: tree.Kernel) -> Iterator[str]:
    nodes = kernel.walk()
    functions = [node for node in nodes if isinstance(node, tree.Function)]
    elsewhere = {node for function in functions for node in own_nodes(function)}
    tallies = [node for node in nodes if isinstance(node, tree.Tally) and node.space is tree.Space.LOCAL]
    for function in functions:
        yield from function_lines(function)
    yield f"kernel void {kernel.name}({', '.join(map(declare_parameter, parameters_of(kernel)))}) {{"
    for node in nodes:
        if isinstance(node, tree.Exchange):
            yield f"    local {node.variable.type} {node.name}[{kernel.group_size}];"
    for tally in tallies:
        yield f"    local {tally.type} {tally.name}_local[{tally.length}];"
        yield f"    if (get_local_id(0) < {tally.length})"
        yield f"        {tally.name}_local[get_local_id(0)] = {literal(tally.type, tally.start)};"
        yield f"    {BARRIER}"
    yield from declarations([node for node in nodes if node not in elsewhere])
    yield from lines(kernel.body, kernel.group_size)
    for tally in tallies:
        yield f"    {BARRIER}"
        yield f"    if (get_local_id(0) < {tally.length})"
        yield (f"        {tally.name}[get_group_id(0) * {tally.length} + get_local_id(0)] = "
               f"{tally.name}_local[get_local_id(0)];")
    yield "}"


def program(kernels: list[tree.Kernel]) -> str:
    operations = [node.operation for kernel in kernels for node in kernel.walk() if isinstance(node, tree.Apply)]
    helpers = sorted({helper(operation) for operation in operations if repeats_operand(operation)})
    return "\n".join([PRAGMAS, *helpers, *(line for kernel in kernels for line in ("", *kernel_lines(kernel))), ""])
