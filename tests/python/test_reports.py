import dataclasses
import html
import json
import subprocess
from pathlib import Path

import hsacc
import numpy as np
import pytest

GATHER = """kernel void gather(global float *out, global const float *in) {
    out[get_global_id(0)] = in[get_global_id(0) * 16]; // "<&>"
}
"""

NO_WAIT = """kernel void early(global int *out) {
    int value;
    __asm__ volatile("global_load_dword %0, %1, off\\n v_add_u32 %0, %0, %0" : "=&v"(value) : "v"(out));
    *out = value;
}
"""


def command_json(*arguments):
    return json.loads(subprocess.run(["hsacc", *arguments, "--json"], capture_output=True).stdout)


def test_inspect(examples):
    code = hsacc.compile(examples / "gemm.cl", target=["gfx906", "gfx1030"])
    Path("gemm.hipfb").write_bytes(code)
    assert hsacc.inspect("gemm.hipfb").json == command_json("inspect", "gemm.hipfb")
    found = hsacc.inspect(code)
    assert [(each.target, each.kernels[0].wave_size) for each in found.objects] == [("gfx906", 64), ("gfx1030", 32)]
    kernel = found.objects[0].kernels[0]
    assert (kernel.name, kernel.lds, kernel.arguments[1].const) == ("gemm", 2 * 16 * 16 * 4, True)
    assert kernel.occupancy.waves > 0 and "gemm" in str(found)
    with pytest.raises(hsacc.LoadError, match="gemm.cl"):
        hsacc.inspect(examples / "gemm.cl")


def test_lint(examples):
    Path("early.cl").write_text(NO_WAIT)
    report = hsacc.lint("early.cl", target="gfx906")
    assert report.json["findings"] == command_json("lint", "-mcpu=gfx906", "early.cl")["findings"]
    finding = report.findings[0]
    assert (finding.rule, finding.instruction.file, finding.instruction.line) == ("load-wait", "early.cl", 3)
    assert hsacc.lint(source=NO_WAIT, name="early.cl", target="gfx906").findings == report.findings
    with pytest.warns(hsacc.CompileWarning, match="load-wait"):
        code = hsacc.compile("early.cl", target="gfx906")
    assert hsacc.lint(code).findings[0].rule == "load-wait"
    clean = hsacc.lint(examples / "gemm.cl", target="gfx906")
    assert (clean.findings, clean.functions, str(clean)) == ((), 1, "no findings")
    with pytest.raises(hsacc.CompileError) as caught:
        hsacc.lint(source="kernel", target="gfx906")
    assert caught.value.messages[0].severity == "error"
    with pytest.raises(hsacc.LoadError):
        hsacc.lint(code[:100])


@pytest.mark.parametrize("checks", ["", "all"])
def test_profile(checks):
    out, values = np.zeros(64, np.float32), np.arange(1024, dtype=np.float32)
    with hsacc.Device.simulator("gfx906", checks=checks) as device:
        gather = device.load(hsacc.compile(source=GATHER, target="gfx906"))["gather"]
        gather(out, values, grid=64, group=64)
        profile = hsacc.profile(gather, out, values, grid=64, group=64)
        with pytest.raises(hsacc.FaultError):
            hsacc.profile(gather, out, values, grid=128, group=64)
        twice = device.profile(lambda: [gather(out, values, grid=64, group=64) for _ in range(2)])
    (kernel,) = profile.kernels
    # With lines of 64 bytes: one for each lane's load, and four for the store.
    assert (kernel.launches, kernel.totals.global_bytes, kernel.totals.global_lines) == (1, 512, 68)
    assert (twice.kernels[0].launches, twice.kernels[0].totals.global_lines) == (2, 136)
    assert {field.name for field in dataclasses.fields(hsacc.Counts)} == set(profile.json["kernels"][0]["totals"])
    (line,) = [line for line in kernel.lines if line.accesses]
    assert (line.line, line.source) == (2, GATHER.splitlines()[1].strip())
    assert [access.pattern for access in line.accesses] == ["stride 64", "contiguous"]
    assert kernel.advice[0].line == 2 and "stride 64" in str(profile)
    assert html.unescape(profile._repr_html_().split('srcdoc="')[1].split('"')[0]) == profile.html
    assert "get_global_id(0) * 16" in profile.html


def test_a_refused_profile_leaves_the_running_one(device):
    kernel = device.load(hsacc.compile(source="kernel void k() {}", target="gfx906"))["k"]

    def work():
        kernel(grid=1)
        with pytest.raises(hsacc.Error, match="started already"):
            device.profile(kernel, grid=1)
        kernel(grid=1)

    assert device.profile(work).kernels[0].launches == 2
