import json
import pickle
from pathlib import Path

import hsacc
import numpy as np
import pytest

# The whole group is one wave, so only the source tells that a barrier is missing.
SHIFT = """kernel void shift(global int *out) {
    local int staged[64];
    staged[get_local_id(0)] = get_local_id(0);
    BARRIER;
    out[get_local_id(0)] = staged[63 - get_local_id(0)];
}
"""


def shift(device, barrier):
    Path("shift.cl").write_text(SHIFT)
    return device.load(hsacc.compile("shift.cl", target="gfx906", macros={"BARRIER": barrier}))["shift"]


def test_each_module_is_judged_by_its_own_source():
    out = np.zeros(64, np.int32)
    with hsacc.Device.simulator("gfx906", checks="all") as device:
        wrong, right = shift(device, ""), shift(device, "barrier(CLK_LOCAL_MEM_FENCE)")
        with pytest.raises(hsacc.CheckError, match="shift.cl:5") as caught:
            wrong(out, grid=64, group=64)
        assert not out.any()
        right(out, grid=64, group=64)
    assert out.tolist() == list(range(63, -1, -1))
    (finding,) = pickle.loads(pickle.dumps(caught.value)).findings
    assert (finding.check, finding.kernel) == ("race", "shift")
    assert finding.sources == (hsacc.SourceLine("shift.cl", 3), hsacc.SourceLine("shift.cl", 5))


def test_suppressions():
    Path("known.json").write_text(json.dumps({"version": 1, "suppress": [{"check": "race", "kernel": "shift"}]}))
    out = np.zeros(64, np.int32)
    with hsacc.Device.simulator("gfx906", checks=["race", "uninit"], suppress="known.json", seed=3) as device:
        shift(device, "")(out, grid=64, group=64)
    assert out[0] == 63


def test_empty_arrays_are_unwritten():
    source = "kernel void test(global int *out, global const int *in) { if (*in) *out = 1; }"
    with hsacc.Device.simulator("gfx906", checks="uninit") as device:
        kernel = device.load(hsacc.compile(source=source, target="gfx906"))["test"]
        kernel(device.empty(1, np.int32), device.zeros(1, np.int32), grid=1)
        with pytest.raises(hsacc.CheckError) as caught:
            kernel(device.empty(1, np.int32), device.empty(1, np.int32), grid=1)
    assert caught.value.findings[0].check == "uninit"


def test_a_fault_names_its_place_and_spares_the_device(load):
    kernel = load("kernel void fill(global int *out) {\n out[get_global_id(0)] = 1;\n}", name="fill.cl")["fill"]
    out = np.zeros(5, np.int32)
    with pytest.raises(hsacc.FaultError, match=r"offset 20 of argument 0 \(int\* out\)") as caught:
        kernel(out, grid=6)
    (fault,) = caught.value.findings
    assert (fault.check, fault.work_item, fault.sources) == (None, (5, 0, 0), (hsacc.SourceLine("fill.cl", 2),))
    kernel(out, grid=5)
    assert out.all()


def test_a_timeout(load):
    kernel = load("kernel void spin(global volatile int *flag) { while (!*flag); }")["spin"]
    with pytest.raises(hsacc.KernelTimeoutError):
        kernel(np.zeros(1, np.int32), grid=1, timeout=0.05)


@pytest.mark.parametrize(
    ("work", "kind", "text"),
    [
        (lambda device: hsacc.Device.simulator("gfx906", checks="rase"), hsacc.ArgumentError, "not 'rase'"),
        (lambda device: hsacc.Device.simulator("gfx906", checks=True), hsacc.ArgumentError, "checks takes names"),
        (lambda device: device.image(np.zeros((2, 2, 4)), "RGBA", 5), hsacc.ArgumentError, "a text is needed"),
        (lambda device: hsacc.Device.simulator("gfx600"), hsacc.DeviceError, "gfx600"),
        (lambda device: hsacc.Device.gpu(99), hsacc.DeviceError, "GPU|ROCr|driver"),
        (lambda device: device.load("absent.hsaco"), hsacc.LoadError, "absent.hsaco"),
        (lambda device: device.load(b""), hsacc.LoadError, "empty"),
        (lambda device: device.load(hsacc.compile(source="", target="gfx90a")), hsacc.LoadError, "fits gfx906"),
        (lambda device: device.empty(2**60, np.uint8), hsacc.OutOfMemoryError, "bytes"),
    ],
)
def test_failures_have_their_class(device, work, kind, text):
    with pytest.raises(kind, match=text):
        work(device)
