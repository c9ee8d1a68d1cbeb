"""Each of piglit's execution programs compiles to a SPIR-V module that spirv-val accepts."""

from collections.abc import Iterator

from tests.conformance.sweep import Case, Result, Verdict, compile_all, execute, first_error, hsacc_command
from tests.support.piglit import Program
from tests.support.toolchains import Release

AMDGCN_ONLY = "only for amdgcn"  # the words of an #error in such programs


def settings(_: Release) -> list[tuple[str, str]]:
    return [("spirv64", "3")]


def explain(case: Case, program: Program) -> Result:
    arguments = [*program.flags, str(program.source), "-o", str(case.scratch / "alone.spv")]
    reason = first_error(execute(case, hsacc_command(case, arguments)))
    return Result(program, Verdict.SKIPPED if AMDGCN_ONLY in reason else Verdict.FAILED, reason)


def validate(case: Case, program: Program, module: bytes) -> Result:
    path = case.scratch / "module.spv"
    path.write_bytes(module)
    process = execute(case, ["spirv-val", str(path)])
    if process.returncode != 0:
        return Result(program, Verdict.FAILED, first_error(process))
    return Result(program, Verdict.PASSED)


def run(case: Case) -> Iterator[Result]:
    modules = compile_all(case)
    for program in case.programs:
        yield validate(case, program, modules[program]) if program in modules else explain(case, program)
