import array
import ctypes

import hsacc
import numpy as np
import pytest

SOURCE = """
typedef struct { char tag; double weight; int counts[3]; } Item;
global int total = 5;
constant float table[4] = {1, 2, 4, 8};

kernel void scale(global float *out, global const float *in, float by) {
    out[get_global_id(0)] = in[get_global_id(0)] * by;
}
kernel void numbers(global double *out, char a, ushort b, int c, ulong d, float e, double f) {
    out[0] = a, out[1] = b, out[2] = c, out[3] = d, out[4] = e, out[5] = f;
}
kernel void vectors(global float3 *out, float3 a, uchar4 b) { out[0] = a, out[1] = convert_float3(b.wzy); }
kernel void structs(global Item *out, Item item) { out[1] = item, out[1].counts[2] += out[0].tag; }
kernel void reverse(global int *values, local int *staged) {
    staged[get_local_id(0)] = values[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    values[get_global_id(0)] = staged[get_local_size(0) - 1 - get_local_id(0)];
}
kernel void add_to_total(int index) { atomic_add(&total, (int)table[index]); }
kernel void greet(int n) { printf("größe %d\\n", n); }
kernel void is_null(global int *out, global int *maybe) { *out = maybe == 0; }
kernel void sample(global float4 *out, read_only image2d_t image, sampler_t sampler) {
    *out = read_imagef(image, sampler, (int2)(2, 1));
}
"""

HIP = """
#include <hip/hip_runtime.h>
template <class T> __global__ void rotate(T *out, const T *in) {
    extern __shared__ char raw[];
    T *staged = (T *)raw;
    staged[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = staged[(threadIdx.x + 1) % blockDim.x];
}
template __global__ void rotate(short *, const short *);
extern "C" __global__ void plain(float *out, float value) { *out = value; }
namespace other { __device__ inline void twice(const float *in, float *out) { *out = *in * 2; } }
extern "C" __global__ void twice(float *out, const float *in) { other::twice(in, out); }
template <class T> struct Traits { typedef T *pointer; };
template <class T> __global__ void dependent(typename Traits<T>::pointer out) { *out = 9; }
template __global__ void dependent<float>(float *);
namespace own { struct float3 { float x, y, z; }; }
extern "C" __global__ void triples(own::float3 *points) { points[1].x = 1; }
template <class T> struct View { T *data; };
__global__ void viewed(View<float *> table, View<int> view) { *view.data = 6; }
extern "C" __global__ void mixed(const uint2 *const __restrict__ in, View<int> view, size_t count) {
    *view.data = in->y + count;
}
__global__ void say(float3 v) { printf("%g\\n", v.z); }
"""

# No other kernel is here to make hsacc ask for debug information.
MEMBER = """
struct Config { typedef float *pointer; typedef short element; };
template <class C> __global__ void member(typename C::pointer out, const typename C::element *in) { *out = *in; }
template __global__ void member<Config>(float *, const short *);
namespace own { struct View { int *data; }; }
__global__ void spaced(own::View view) { *view.data = 1; }
"""

ITEM = np.dtype([("tag", "i1"), ("weight", "f8"), ("counts", "i4", 3)], align=True)


@pytest.fixture
def module(load):
    return load(SOURCE, flags=["-cl-std=CL2.0", "-fvisibility=default"])


def floats(*values):
    return np.array(values, np.float32)


class OnlyDLPack:
    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **settings):
        return self.array.__dlpack__(**settings)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


class OldDLPack(OnlyDLPack):
    def __dlpack__(self, stream=None):
        return self.array.__dlpack__()


def test_parameters_are_the_metadatas(module):
    assert module["scale"].parameters[1] == hsacc.Parameter("in", "pointer", "float*", "float32", 1, 8, True)
    assert list(module)[:2] == ["scale", "numbers"] and "greet" in module and "great" not in module
    with pytest.raises(hsacc.NotFoundError, match="did you mean 'greet'"):
        module["great"]


@pytest.mark.parametrize(
    "wrap", [lambda a: a, memoryview, OnlyDLPack, OldDLPack, lambda a: (ctypes.c_float * 3).from_buffer(a)]
)
def test_arrays_of_any_kind_are_written_in_place(module, wrap):
    out = floats(0, 0, 0)
    module["scale"](wrap(out), array.array("f", [1, 2, 3]), 2, grid=3)
    assert out.tolist() == [2, 4, 6]


def test_const_arrays_are_not_copied_back(load):
    values = floats(1)
    load("kernel void cheat(global const float *in) { *(global float *)in = 9; }")["cheat"](values, grid=1)
    assert values[0] == 1


def test_read_only_arrays_serve_until_they_are_written(module):
    fixed = np.frombuffer(bytes(4), np.int32)
    out = np.ones(1, np.int32)
    module["is_null"](out, fixed, grid=1)
    assert out[0] == 0
    with pytest.raises(hsacc.ArgumentError, match=r"argument 0 \(int\* out\).*read-only"):
        module["is_null"](fixed, None, grid=1)
    assert fixed[0] == 0


def test_arrays_that_overlap_do_so_on_the_device(load):
    kernel = load("kernel void k(global int *a, global int *b) { a[1] = 5; b[1] = b[0] + 1; }")["k"]
    values = np.zeros(3, np.int32)
    kernel(values[:2], values[1:], grid=1)
    assert values.tolist() == [0, 5, 6]


def test_device_arrays_stay_between_launches(device, module):
    values = device.array([1, 2], np.float32)
    for _ in range(3):
        module["scale"](values, values, 2.0, grid=2)
    assert np.asarray(values).tolist() == [8, 16]
    values.write(7)
    assert values.numpy().tolist() == [7, 7]
    with pytest.raises(hsacc.ArgumentError, match="does not fit"):
        device.zeros(1, np.int32).write(np.array([2**40]))
    assert device.zeros((2, 0), ITEM).numpy().shape == (2, 0)
    with hsacc.Device.simulator("gfx906") as other, pytest.raises(hsacc.ArgumentError, match="another device"):
        module["scale"](other.zeros(2, np.float32), values, 1, grid=2)


def test_scalars_and_vectors(module):
    out = np.zeros(6)
    module["numbers"](out, -128, np.int64(65535), True, 2**63, 0.1, np.float32(0.5), grid=1)
    assert out.tolist() == [-128, 65535, 1, 2**63, float(np.float32(0.1)), 0.5]
    out = np.zeros((2, 4), np.float32)
    module["vectors"](out, (1, 2.5, 3), np.array([4, 5, 6, 255]), grid=1)
    assert out[:, :3].tolist() == [[1, 2.5, 3], [255, 6, 5]]


def test_structs(module):
    class Item(ctypes.Structure):
        _fields_ = (("tag", ctypes.c_int8), ("weight", ctypes.c_double), ("counts", ctypes.c_int * 3))

    for item in np.array((1, 2.5, [3, 4, 5]), ITEM), Item(1, 2.5, (3, 4, 5)):
        out = np.zeros(2, ITEM)
        out["tag"][0] = 10
        module["structs"](out, item, grid=1)
        assert (out[1]["tag"], out[1]["weight"], out[1]["counts"].tolist()) == (1, 2.5, [3, 4, 15])


def test_local_pointers_and_offsets(module):
    values = np.arange(6, dtype=np.int32)
    module["reverse"](values, hsacc.Local(8), grid=4, group=2, offset=2)
    assert values.tolist() == [0, 1, 3, 2, 5, 4]


def test_variables(module, load):
    total = module.variable("total", np.int32, shape=())
    module["add_to_total"](2, grid=3)
    assert total.numpy() == 17
    total.write(-1)
    module["add_to_total"](0, grid=1)
    assert total.numpy() == 0
    with pytest.raises(hsacc.ArgumentError, match="'total' has 4 bytes"):
        module.variable("total", np.float64)
    with pytest.raises(hsacc.NotFoundError, match="-fvisibility=default"):
        load(SOURCE, flags=["-cl-std=CL2.0"]).variable("total", np.int32)


def test_printf_goes_to_sys_stdout(module, capsys):
    module["greet"](7, grid=2)
    assert capsys.readouterr().out == "größe 7\n" * 2


def test_images(device, module):
    texels = np.arange(2 * 3 * 4, dtype=np.float32).reshape(2, 3, 4)
    out = np.zeros(4, np.float32)
    module["sample"](out, device.image(texels, "RGBA", "FLOAT"), device.sampler("CLAMP", "NEAREST"), grid=1)
    assert out.tolist() == texels[1, 2].tolist()
    with pytest.raises(hsacc.ArgumentError, match="array of uint32, not of float32"):
        device.image(texels, "RGBA", "UNSIGNED_INT32")
    with pytest.raises(hsacc.ArgumentError, match="has 48 bytes"):
        device.image(texels, "RG", "FLOAT")


def test_hip(load, capsys):
    module = load(HIP, language="hip")
    values, out = np.arange(4, dtype=np.int16), np.zeros(4, np.int16)
    module["rotate"](out, values, grid=4, group=4, lds=8)
    assert out.tolist() == [1, 2, 3, 0]
    assert [parameter.is_const for parameter in module["rotate"].parameters] == [False, True]
    with pytest.raises(hsacc.ArgumentError, match=r"argument 1 \(short const\* in\).*int16, not of int32"):
        module["rotate"](out, values.astype(np.int32), grid=4, group=4, lds=8)
    one = floats(0)
    module["twice"](one, floats(2), grid=1)
    assert one[0] == 4
    module["dependent"](one, grid=1)
    assert one[0] == 9 and module["dependent"].parameters[0].dtype == "float32"
    points = np.zeros((2, 3), np.float32)
    module["triples"](points, grid=1)
    assert points[1, 0] == 1
    pointed = module.device.zeros(1, np.int32)
    view = np.array((pointed.address,), [("data", "u8")])
    module["viewed"](bytes(8), view, grid=1)
    assert pointed.numpy() == 6
    module["mixed"](np.array([1, 2], np.uint32), view, 5, grid=1)
    assert pointed.numpy() == 7
    assert [(each.dtype, each.width, each.is_const) for each in module["mixed"].parameters] == [
        ("uint32", 2, True),
        ("", 0, False),
        ("uint64", 1, False),
    ]
    module["say"]((1, 2, 3.5), grid=1)
    assert capsys.readouterr().out == "3.5\n"


def test_types_that_a_class_names(load):
    module = load(MEMBER, language="hip")
    out = floats(0, 0)
    module["member"](out, np.array([5], np.int16), grid=1)
    assert out[0] == 5
    assert [each.dtype for each in module["member"].parameters] == ["float32", "int16"]
    bare = module.device.load(bytes(hsacc.compile(source=MEMBER, language="hip", target="gfx906")))
    assert [bare[name].parameters[0].kind for name in ("member", "spaced")] == ["pointer", "value"]


def test_vectors_that_cxx_spells_otherwise(load):
    source = """
    typedef _Float16 halves __attribute__((ext_vector_type(4)));
    typedef unsigned long long longs __attribute__((ext_vector_type(2)));
    extern "C" __global__ void k(halves *a, longs *b, ulonglong2 *c) {}
    """
    types = [(each.dtype, each.width) for each in load(source, language="hip")["k"].parameters]
    assert types == [("float16", 4), ("uint64", 2), ("uint64", 2)]


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("hip", HIP),
        ("cl", "typedef float real; kernel void plain(global real *out, const real value) { *out = value; }"),
    ],
    ids=["extern-c", "typedef"],
)
def test_types_that_only_the_source_tells(device, language, source):
    code = hsacc.compile(source=source, language=language, target="gfx906")
    plain, out = device.load(code)["plain"], floats(0)
    plain(out, 3, grid=1)
    assert out[0] == 3
    with pytest.raises(hsacc.ArgumentError, match=r"\* out\): it needs an array of float32, not of float64"):
        plain(np.zeros(1), 3, grid=1)
    bare = device.load(bytes(code))
    assert language != "hip" or bare["dependent"].parameters[0].kind == "pointer"
    plain = bare["plain"]
    plain(out, np.float32(4), grid=1)
    assert out[0] == 4
    with pytest.raises(hsacc.ArgumentError, match="argument 1 .*Python int is not enough"):
        plain(out, 3, grid=1)


SQUARE = np.zeros((2, 2), np.float32)
PACKED = np.dtype([("tag", "i1"), ("weight", "f8"), ("counts", "i4", 3)])


@pytest.mark.parametrize(
    ("kernel", "arguments", "text"),
    [
        ("scale", (SQUARE, SQUARE), r"takes 3 arguments, not 2: argument 2 \(float by\) is missing"),
        ("scale", (SQUARE, SQUARE, 1, 2), r"not 4\nits parameters are \(float\* out, float\* in, float by\)"),
        ("scale", (SQUARE, np.zeros(4), 1), r"\(float\* in\): it needs an array of float32, not of float64"),
        ("scale", (SQUARE, SQUARE.astype(">f4"), 1), r"\(float\* in\): >f4 is big-endian"),
        ("scale", (SQUARE.T, SQUARE, 1), r"\(float\* out\): it needs an array in C order"),
        ("scale", (SQUARE[:, 0], SQUARE, 1), r"\(float\* out\): it needs an array in C order"),
        ("scale", ([0.0], SQUARE, 1), r"\(float\* out\): it needs an array, not list"),
        ("scale", (ctypes.c_void_p(8), SQUARE, 1), r"\(float\* out\): it needs an array"),
        ("scale", (np.float32(0), SQUARE, 1), r"\(float\* out\): it needs an array, not float32"),
        ("scale", (SQUARE, SQUARE, SQUARE), r"\(float by\): it must be a real number"),
        ("scale", (SQUARE, SQUARE, 1e39), r"\(float by\): 1e\+39 is too large"),
        ("greet", (1.0,), r"\(int n\): it must be an integer"),
        ("greet", (2**31,), r"\(int n\): it must be from -2147483648 to 2147483647"),
        ("vectors", (np.zeros((4, 3), np.float32), (1, 2, 3), (1, 2, 3, 4)), r"\(float3\* out\).*last axis needs 4"),
        ("vectors", (floats(0, 0, 0, 0), (1, 2), (1, 2, 3, 4)), r"\(float3 a\): it needs a sequence of 3"),
        ("structs", (np.zeros(2, PACKED), np.zeros((), ITEM)), r"\(Item\* out\).*\n.*align=True"),
        ("structs", (np.zeros(2, ITEM), bytes(21)), r"\(Item item\): it has 32 bytes, but 21"),
        ("structs", (np.zeros(2, object), bytes(32)), r"\(Item\* out\).*Python objects"),
        ("reverse", (np.zeros(1, np.int32), 4), r"\(int\* staged\).*hsacc.Local"),
    ],
)
def test_wrong_arguments_name_the_parameter(module, kernel, arguments, text):
    with pytest.raises(hsacc.ArgumentError, match=text):
        module[kernel](*arguments, grid=1)


@pytest.mark.parametrize(
    "settings",
    [
        {"grid": 0},
        {"grid": 2**32 + 1},
        {"grid": 1.0},
        {"grid": (1, 1, 1, 1)},
        {"grid": (2, 2), "group": 2},
        {"grid": 2048, "group": 2048},
        {"grid": 1, "lds": -1},
        {"grid": 1, "timeout": 0},
    ],
)
def test_wrong_grids(module, settings, capsys):
    with pytest.raises(hsacc.ArgumentError):
        module["greet"](1, **settings)
    assert capsys.readouterr().out == ""
