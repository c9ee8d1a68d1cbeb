import inspect

import hsacc
import numpy as np
import pytest

triton = pytest.importorskip("triton")

import hsacc.triton  # noqa: E402
import triton.language as tl  # noqa: E402
from triton.backends.compiler import GPUTarget  # noqa: E402
from triton.compiler import ASTSource  # noqa: E402


@triton.jit
def add(x, y, out, count, BLOCK: tl.constexpr):
    places = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    inside = places < count
    tl.store(out + places, tl.load(x + places, mask=inside) + tl.load(y + places, mask=inside), mask=inside)


@triton.jit
def add_one_too_many(x, y, out, count, BLOCK: tl.constexpr):
    places = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    left = tl.load(x + places, mask=places < count)
    right = tl.load(y + places, mask=places <= count)
    tl.store(out + places, left + right, mask=places < count)


@triton.heuristics({"BLOCK": lambda given: triton.next_power_of_2(given["width"])})
@triton.jit
def softmax(out, values, width, BLOCK: tl.constexpr):
    columns = tl.arange(0, BLOCK)
    start = tl.program_id(0) * width
    row = tl.load(values + start + columns, mask=columns < width, other=float("-inf"))
    weights = tl.exp(row - tl.max(row, 0))
    tl.store(out + start + columns, weights / tl.sum(weights, 0), mask=columns < width)


@triton.autotune(
    [triton.Config({"TILE": tile}, num_warps=warps) for tile, warps in [(64, 4), (16, 1), (32, 4)]],
    key=["k"],
    prune_configs_by={"early_config_prune": lambda configs, given, **_: configs[2:] if given["k"] < 64 else configs},
)
@triton.jit
def matmul(a, b, c, m, n, k, a_strides, b_strides, TILE: tl.constexpr):
    steps = tl.arange(0, TILE)
    rows = (tl.program_id(0) * TILE + steps)[:, None]
    columns = (tl.program_id(1) * TILE + steps)[None, :]
    sums = tl.zeros((TILE, TILE), tl.float32)
    for start in range(0, k, TILE):
        across, down = (start + steps)[None, :], (start + steps)[:, None]
        left = tl.load(a + rows * a_strides[0] + across * a_strides[1], mask=(rows < m) & (across < k), other=0)
        right = tl.load(b + down * b_strides[0] + columns * b_strides[1], mask=(down < k) & (columns < n), other=0)
        sums += tl.dot(left, right)
    tl.store(c + rows * n + columns, sums, mask=(rows < m) & (columns < n))


@pytest.fixture(params=["gfx942", "gfx1100"])
def device(request):
    with hsacc.Device.simulator(request.param, checks="all") as opened:
        yield opened


def random(*shape, dtype=np.float32):
    return np.random.default_rng(shape).standard_normal(shape).astype(dtype)


def test_vector_add(device):
    x, y = random(2, 1000)
    out = device.empty(1000, np.float32)
    kernel = hsacc.triton.load(device, add)
    kernel[lambda given: (triton.cdiv(given["count"], given["BLOCK"]),)](x, y, out, 1000, BLOCK=256)
    assert np.array_equal(out.numpy(), x + y)
    kernel[(0,)](x, x, out, 1000, BLOCK=256)
    profile = hsacc.profile(kernel[(4,)], x, y, out, count=np.int32(1000), BLOCK=256)
    (line,) = [line for line in profile.kernels[0].lines if line.counts.global_lines]
    assert line.source.startswith("tl.store(out + places")


def test_softmax(device):
    values = random(5, 781)
    out = np.zeros_like(values)
    hsacc.triton.load(device, softmax)[(5,)](out, values, 781)
    weights = np.exp(values.astype(np.float64))
    np.testing.assert_allclose(out, weights / weights.sum(1, keepdims=True), rtol=2e-6)


@pytest.mark.parametrize("config", [0, 1])
def test_matrix_multiply(device, config):
    a, b = random(70, 50, dtype=np.float16), random(40, 50, dtype=np.float16).T
    c = np.zeros((70, 40), np.float32)
    kernel = hsacc.triton.load(device, matmul, config=matmul.configs[1] if config else None)
    launch = kernel[lambda given: (triton.cdiv(70, given["TILE"]), triton.cdiv(40, given["TILE"]))]
    profile = hsacc.profile(launch, a, b, c, 70, 40, 50, (50, 1), (1, 50))
    np.testing.assert_allclose(c, a.astype(np.float64) @ b.astype(np.float64), atol=2e-5)
    assert profile.kernels[0].groups == [6, 15][config]
    assert any(step["text"].startswith(("v_mfma", "v_wmma")) for step in profile.json["kernels"][0]["instructions"])


def test_spare_waves_that_load_and_do_not_store_are_no_race(device):
    x = random(32)
    doubled = 2 * x
    hsacc.triton.load(device, add)[(1,)](x, x, x, 32, BLOCK=32)
    assert np.array_equal(x, doubled)


def test_what_triton_cannot_compile():
    x = random(32)
    for target, block, text in ("gfx942", 3, "power of 2"), ("gfx906", 32, "older than gfx908"):
        with pytest.raises(hsacc.CompileError, match=text):
            hsacc.triton.load(hsacc.Device.simulator(target), add)[(1,)](x, x, x, 32, BLOCK=block)


def test_a_wrong_mask_is_caught_with_its_line(device):
    x, y, out = random(1000), random(1000), random(1000)
    lines, first = inspect.getsourcelines(add_one_too_many.fn)
    (wrong,) = [first + index for index, line in enumerate(lines) if "<=" in line]
    with pytest.raises(hsacc.FaultError, match=f"test_triton.py:{wrong}") as caught:
        hsacc.triton.load(device, add_one_too_many)[(4,)](x, y, out, 1000, BLOCK=256)
    assert caught.value.findings[0].sources == (hsacc.SourceLine(__file__, wrong),)


def test_a_compiled_kernel_takes_only_what_it_was_compiled_for():
    signature = {"x": "*bf16", "y": "*bf16", "out": "*bf16", "count": "i32", "BLOCK": "constexpr"}
    source = ASTSource(add, signature, {"BLOCK": 64}, {(3,): [["tt.divisibility", 16]]})
    compiled = triton.compile(source, target=GPUTarget("hip", "gfx942", 64))
    x = np.arange(96).astype(pytest.importorskip("ml_dtypes").bfloat16)
    with hsacc.Device.simulator("gfx942") as device:
        launch = hsacc.triton.load(device, compiled)[(2,)]
        for more in (), (64,):
            out = np.zeros_like(x)
            launch(x, x, out, 96, *more)
            assert np.array_equal(out, x + x)
        for arguments, text in [
            ((x, x, out, 96, 128), "compiled for BLOCK = 64"),
            ((x, x, out, 95), "count to be a multiple of 16"),
            ((x, x, out), r"takes \(x, y, out, count, BLOCK\)"),
            ((x, x.view(np.float16), out, 96), r"\(\*bf16 y\): it needs an array of bfloat16"),
        ]:
            with pytest.raises(hsacc.ArgumentError, match=text):
                launch(*arguments)
        with pytest.raises(hsacc.ArgumentError, match="grid"):
            hsacc.triton.load(device, compiled)[(2**26,)](x, x, out, 96)
