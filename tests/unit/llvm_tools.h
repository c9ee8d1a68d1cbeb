// LLVM's own tools make the inputs of the format tests and read their outputs.
#pragma once

#include "scratch.h"

#include "base/os/process.h"
#include "base/text.h"

static inline void run_tool(const char *command) {
    StrList arguments = {0};
    text_split_arguments(&arguments, command);
    Error err;
    pid_t pid;
    bool started = process_start(&pid, &(ProcessSpec){.arguments = &arguments}, &err);
    bool is_optional = text_ends_with(arguments.items[0], "-22"); // only bookworm-security has LLVM 22
    strlist_free(&arguments);
    if (!started && is_optional) {
        print_message("skipped: %s\n", err.message);
        skip();
    }
    if (!started)
        fail_msg("%s; './dev test' installs it", err.message);
    if (process_wait(pid) != 0)
        fail_msg("failed: %s", command);
}

static inline bool llvm_22_knows(const char *processor) {
    static const char *const others[] = {"gfx940",          "gfx941",          "gfx1154",        "gfx1170",
                                         "gfx1171",         "gfx1172",         "gfx1250-strict", "gfx1310",
                                         "gfx11-7-generic", "gfx12-5-generic", "gfx13-generic"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (text_equal(processor, others[i])) {
            print_message("skipped %s: LLVM 22 does not know it\n", processor);
            return false;
        }
    return true;
}

// Leaves a relocatable object in k.o. LLVM 15 writes v2 to v5, and LLVM 22 writes v4 to v6.
static inline Bytes compile(const char *source, const char *target, unsigned version) {
    scratch_write("k.cl", source);
    run_tool(arena_printf(&scratch_arena,
                          "clang-%d -target amdgcn-amd-amdhsa -nogpulib -cl-no-stdinc -mcpu=%s "
                          "-mcode-object-version=%u -c k.cl -o k.o",
                          version >= 6 ? 22 : 15, target, version));
    return scratch_read("k.o");
}

static inline Bytes compile_kernel(const char *target, unsigned version) {
    return compile("kernel void k(global int *p) { *p = 1; }", target, version);
}

// A linked object with every kind of symbol, and with relocations.
static inline Bytes link_sample(void) {
    compile("#define VISIBLE __attribute__((visibility(\"default\")))\n"
            "VISIBLE int needed(int);\n"
            "VISIBLE __attribute__((weak)) int optional(int);\n"
            "__attribute__((noinline)) static int inner(int x) { return needed(x); }\n"
            "kernel void k(global int *p) { *p = inner(*p) + optional(2); }\n",
            "gfx906", 4);
    run_tool("ld.lld-15 -shared k.o -o k.hsaco");
    return scratch_read("k.hsaco");
}
