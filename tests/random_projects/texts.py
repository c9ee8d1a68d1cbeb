"""Random headers and sources, whose code shows what the preprocessor made of them."""

from enum import Enum
from random import Random


class Kind(Enum):
    OPENCL = "OpenCL"
    BARE_HIP = "HIP without its headers"
    SMALL_HIP = "HIP on a miniature installation"
    HIP = "HIP"
    ASSEMBLY = "assembly"


# A header includes only later ones, so there are no cycles.
HEADERS = ("a.h", "sub/b.h", "config.h", "c.h")
RUNTIME = "hip/hip_runtime.h"
MACROS = ("NDEBUG", "USE_FAST", "USE_WIDE", "TILE", "DEPTH", "_PRIVATE")
HOOKS = 3
# Enough for hsacc to find a preamble worth precompiling.
PADDING = ("// " + "padding " * 12 + "\n") * 3000

ATTRIBUTES = """#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
"""
MINIATURE = {
    "__clang_hip_runtime_wrapper.h": "#pragma once\n" + ATTRIBUTES + "#ifdef USE_WIDE\n#define WRAPPED 1\n#endif\n",
    RUNTIME: """#pragma once
#define PASTE(a, b) a##b
#if defined(NDEBUG) || PASTE(USE_, FAST)
#define assert(x) ((void)0)
#else
#define assert(x) ((x) ? (void)0 : __builtin_trap())
#endif
template <class T> __device__ T twice(T x) { return x + x; }
inline __device__ int lane() { return twice((int)__builtin_amdgcn_workitem_id_x()); }
""",
    "library.h": f"#pragma once\n{PADDING}#include <{RUNTIME}>\n#ifdef DEPTH\n#define DEEP DEPTH\n#endif\n",
}


def disguised(rng: Random, directive: str) -> str:
    """The same directive, now and then in a form that a simple reader would miss."""
    at = rng.randrange(1, len(directive))
    forms = [
        directive[:at] + "\\\n" + directive[at:],
        directive.replace(" ", " \\\n  ", 1),
        "/* a\n comment */ " + directive,
        "#  " + directive[1:] + " // why",
        "%:" + directive[1:],
        "#/**/" + directive[1:],
        directive + " /* runs\n on */",
        "// hides the next line \\\n" + directive,
        "#if 0\n" + directive + "\n#endif",
        "#if 1\n" + directive + "\n#endif",
    ]
    return rng.choice(forms) if rng.random() < 0.15 else directive


def include(rng: Random, name: str) -> str:
    spelled = rng.choice([f'"{name}"', f'"{name}"', f"<{name}>"])
    forms = [
        f"#if __has_include({spelled})\n#include {spelled}\n#endif",
        f"#undef NEXT\n#define NEXT {spelled}\n#include NEXT",
        f"#ifdef {rng.choice(MACROS)}\n#include {spelled}\n#endif",
    ]
    return rng.choice(forms) if rng.random() < 0.3 else disguised(rng, f"#include {spelled}")


def macro_lines(rng: Random) -> str:
    name, other, value = rng.choice(MACROS), rng.choice(MACROS), rng.randrange(10, 99)
    define = f"#undef {name}\n" + disguised(rng, f"#define {name} {value}")
    return rng.choice(
        [
            define,
            f"#undef {name}",
            f"#ifndef {name}\n#define {name} {value}\n#endif",
            f"#ifdef {other}\n{define}\n#endif",
            f"#define JOIN(a, b) a##b\n#if JOIN(USE_, {rng.choice(['FAST', 'WIDE'])})\n{define}\n#endif",
            f"#if __has_include(<{rng.choice(HEADERS)}>)\n{define}\n#endif",
        ]
    )


def definition(rng: Random, kind: Kind) -> str:
    """Defines something, and a macro by which the source's kernel uses it."""
    name, value = f"f{rng.randrange(10**9)}", rng.randrange(100, 999)
    body = rng.choice([f"x * {value}", "x + __COUNTER__", "x + __LINE__", "__FILE__[x]"])
    if kind == Kind.OPENCL:
        forms = [
            f"static inline int {name}(int x) {{ return {body}; }}",
            f"__attribute__((noinline)) int {name}(int x) {{ return {body} + (int)cbrt((float)x); }}",
            f"constant int {name}_[] = {{1, {value}}};\n#define {name}(x) {name}_[x]",
            f"kernel void {name}_(global int *p) {{ *p = {value}; }}\n#define {name}(x) x",
        ]
    else:
        device, kernel = "__attribute__((device))", "__attribute__((global))"
        apart = f"{device} __attribute__((noinline))"
        forms = [
            f"inline {device} int {name}(int x) {{ return {body}; }}",
            f"{apart} int {name}(int x) {{ return {body}; }}",
            f"namespace n {{ {apart} int {name}(int x) {{ return {body}; }} }}\nusing n::{name};",
            f"template <class T> {apart} T {name}_(T x) {{ return {body}; }}\n"
            f"template <class T> {apart} T {name}(T x) {{ return {name}_(x) + 1; }}\n"
            f"inline {device} int {name}_user() {{ return {name}(1); }}",
            f'extern "C" {kernel} void {name}_(int *p) {{ *p = {value}; }}\n#define {name}(x) x',
            f"{kernel} void {name}_(int *p) {{ *p = {value}; }}\n#define {name}(x) x",
            f"namespace n {{ {device} int {name}_ = {value}; }}\n#define {name}(x) n::{name}_",
            f"{device} int {name}_ = {value};\n#define {name}(x) {name}_",
            f"static {device} int {name}_;\ninline int *{name}_host() {{ return &{name}_; }}\n"
            f"#define {name}(x) {name}_",
            f"template <class T> {device} T {name}_[2];\ninline int *{name}_host() {{ return {name}_<int>; }}\n"
            f"#define {name}(x) {name}_<int>[1]",
            f"template <int N> {kernel} void {name}_(int *p) {{ *p = N; }}\n"
            f"inline void *{name}_host() {{ return (void *){name}_<{value}>; }}\n#define {name}(x) x",
            f"template <class T> {device} int {name}(T x) {{ return __builtin_FILE()[x]; }}",
            f"[[deprecated]] inline {device} int {name}(int x) {{ return x; }}",
        ]
    hook = f"HOOK{rng.randrange(HOOKS)}"
    return f"{rng.choice(forms)}\n#undef {hook}\n#define {hook} {name}"


def header(rng: Random, kind: Kind, name: str) -> str:
    if kind == Kind.ASSEMBLY:
        return f"s_mov_b32 s0, {rng.randrange(100, 999)}\n"
    later = list(HEADERS[HEADERS.index(name) + 1 :]) if name in HEADERS else []
    later += [RUNTIME] * (kind in (Kind.HIP, Kind.SMALL_HIP) and name != RUNTIME)
    lines = [macro_lines(rng) for _ in range(rng.randrange(3))]
    lines += [definition(rng, kind) for _ in range(rng.randrange(3))]
    lines += [include(rng, other) for other in later if rng.random() < 0.25]
    oddities = [
        "#pragma pack(1)",
        "#pragma GCC visibility push(default)",
        "#pragma clang fp contract(off)",
        "#pragma clang fp eval_method(double)",
        "#pragma clang diagnostic push",
        '#pragma push_macro("TILE") // until pop_macro\n#undef TILE',
        '#pragma clang diagnostic ignored "-Wdeprecated-declarations"',
        "#warning from a header",
        f"#if __has_include_next(<{name}>)\n#include_next <{name}>\n#endif",
    ]
    lines += [line for line in oddities if rng.random() < 0.04]
    rng.shuffle(lines)
    if name == RUNTIME:
        lines.insert(0, f"#include_next <{RUNTIME}>")
    text = "\n".join(lines) + "\n" + PADDING * (rng.random() < 0.4)
    guard = f"GUARD_{rng.randrange(10**9)}"
    return rng.choice([f"#pragma once\n{text}", f"#ifndef {guard}\n#define {guard}\n{text}#endif\n"])


def preamble(rng: Random, kind: Kind) -> str:
    if kind == Kind.ASSEMBLY:
        return ""
    libraries = {Kind.SMALL_HIP: ["library.h"], Kind.HIP: ["cassert", "cstdint", "hip/hip_fp16.h"]}.get(kind, [])
    names = [name for name in (*libraries, *HEADERS) if rng.random() < 0.45]
    lines = [include(rng, name) for name in names] + [macro_lines(rng) for _ in range(rng.choice([0, 0, 1, 2]))]
    rng.shuffle(lines)
    if libraries and rng.random() < 0.7:
        lines.insert(rng.choice([0, rng.randrange(len(lines) + 1)]), include(rng, RUNTIME))
    return rng.choice(["", "", "\ufeff", "/* A licence. */\n\n"]) + "".join(line + "\n" for line in lines)


def body(rng: Random, kind: Kind) -> str:
    if kind == Kind.ASSEMBLY:
        uses = [f'.include "{rng.choice(HEADERS)}"', f'.incbin "{rng.choice(HEADERS)}"']
        return f".text\nk:\n{uses[0]}\ns_movk_i32 s1, {rng.randrange(100, 999)}\ns_endpgm\n.rodata\n{uses[1]}\n"
    shown = [*MACROS, "WRAPPED", "DEEP"]
    lines = [f"#ifdef {name}\n    out[{i}] = {name} + 0;\n#endif" for i, name in enumerate(shown)]
    lines += [f"#ifdef HOOK{i}\n    out[{10 + i}] = HOOK{i}(out[{20 + i}]);\n#endif" for i in range(HOOKS)]
    lines.append(f"    out[30] = {rng.randrange(100, 999)} + __LINE__ * __COUNTER__ + sizeof(struct Packed);")
    lines.append("    ((GLOBAL float *)out)[31] = ((GLOBAL float *)out)[32] * ((GLOBAL float *)out)[33] + 3;")
    if kind == Kind.OPENCL:
        function = rng.choice(["sin", "er\\\nf", "pown(2.f, out[0]) + exp"])
        lines.append(f"    out[34] = {function}(out[35] * .1f);")
        start = "#define GLOBAL global\nkernel"
    else:
        start = "#define GLOBAL\n__attribute__((global))"
    if kind in (Kind.HIP, Kind.SMALL_HIP):
        lines.append(f"    assert(out[36] > {'threadIdx.x + min(out[0], 1)' if kind == Kind.HIP else 'lane()'});")
    rng.shuffle(lines)
    pops = ['#pragma pop_macro("TILE")', "#pragma clang diagnostic pop"]
    late = [*pops, include(rng, rng.choice(HEADERS)), definition(rng, kind)]
    before = "".join(line + "\n" for line in late if rng.random() < 0.2)
    kernel = f"{start} void k(GLOBAL int *out) {{\n" + "\n".join(lines) + "\n}\n"
    return "struct Packed { char c; int i; };\n" + before + kernel
