"""Through the real ROCr, on a GPU of `hsacc sim`, piglit's cases pass exactly where they do on the simulator."""

from collections.abc import Iterator

from tests.conformance.run import test_programs
from tests.conformance.sweep import Case, Result, Verdict
from tests.support.project import SetupError
from tests.support.toolchains import Release


def settings(release: Release) -> list[tuple[str, str]]:
    return [("gfx906", "3")] if release.has_rocr else []


def judge(direct: str, through_rocr: str, message: str) -> tuple[Verdict, str]:
    if direct != through_rocr:
        return Verdict.FAILED, f"{direct} on the simulator, but {through_rocr} through ROCr: {message}"
    if direct != "passed":
        return Verdict.SKIPPED, f"{direct} on the simulator too"
    return Verdict.PASSED, ""


def run(case: Case) -> Iterator[Result]:
    # The ROCr that is installed with the toolchain.
    launcher = ["env", f"HSACC_ROCR={case.toolchain.prefix}", str(case.hsacc), "sim", f"-mcpu={case.target}"]
    launcher += [f"--toolchain={case.toolchain.prefix}", "--"]
    reports = zip(case.programs, test_programs(case), test_programs(case, "gpu", launcher), strict=True)
    for program, direct, through_rocr in reports:
        if through_rocr["device"] and not through_rocr["device"].startswith("simulated GPU"):
            raise SetupError(f"'{program.path}' ran on {through_rocr['device']}")
        for expected, test in zip(direct["cases"], through_rocr["cases"], strict=True):
            verdict, reason = judge(expected["status"], test["status"], test["message"] or "")
            if test["line"] > 0 or verdict == Verdict.FAILED:
                yield Result(program, verdict, reason, test["name"])
