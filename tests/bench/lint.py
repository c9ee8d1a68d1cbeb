"""`hsacc lint` against `hsacc disasm`, which decodes the same instructions."""

from functools import partial
from pathlib import Path

from tests.bench.measure import Settings, compare, format_seconds, markdown_table, measure, progress
from tests.support.project import ROOT

ROCRAND = Path("/usr/lib/x86_64-linux-gnu/librocrand.so.1")


def build(settings: Settings, source: str, *flags: str) -> Path:
    output = settings.scratch / f"{Path(source).stem}.hsaco"
    measure([[str(settings.hsacc), "-mcpu=gfx90a", *flags, str(ROOT / source), "-o", str(output)]])
    return output


def run(settings: Settings) -> str:
    inputs = {
        "`kernels/gemm.cl`, gfx90a": [build(settings, "kernels/gemm.cl")],
        "matrix kernels, gfx90a": [build(settings, "tests/conformance/removals/hazards.cl", "-cl-std=CL2.0")],
        "rocRAND, gfx90a" if settings.quick else "rocRAND, all targets": [ROCRAND],
    }
    rows = []
    for title, files in inputs.items():
        progress(title)
        arguments = [*(["-mcpu=gfx90a"] if settings.quick else []), *map(str, files)]
        sides = [partial(measure, [[str(settings.hsacc), verb, *arguments]]) for verb in ("lint", "disasm")]
        lint, disasm = (side.seconds for side in compare(sides, settings.repeat_count(9)))
        rows.append([title, format_seconds(lint), format_seconds(disasm), f"{lint / disasm:.2f}x"])
    return "Medians of alternating runs.\n\n" + markdown_table(["code", "`lint`", "`disasm`", "lint / disasm"], rows)
