#include "build/toolchain_check.h"

#include "base/text.h"
#include "build/task.h"

#define OPENCL_PROBE "kernel void probe(global float *a) { a[get_global_id(0)] = sin(a[0]); }\n"

static const struct {
    const char *name;
    Language language;
    const char *opencl_standard;
    const char *source;
} probes[] = {
    {"OpenCL C 1.2", LANGUAGE_OPENCL, "CL1.2", OPENCL_PROBE},
    {"OpenCL C 2.0", LANGUAGE_OPENCL, "CL2.0", OPENCL_PROBE},
    {"OpenCL C 3.0", LANGUAGE_OPENCL, "CL3.0", OPENCL_PROBE},
    {"HIP", LANGUAGE_HIP, NULL,
     "#include <hip/hip_runtime.h>\n__global__ void probe(float *a) { a[threadIdx.x] = sinf(a[0]); }\n"},
    {"LLVM IR", LANGUAGE_IR, NULL, "define amdgpu_kernel void @probe() {\n  ret void\n}\n"},
    {"assembly", LANGUAGE_ASSEMBLY, NULL, "probe:\n  s_endpgm\n"},
};

size_t toolchain_probe_count(void) {
    return COUNT_OF(probes);
}

const char *toolchain_probe_name(size_t index) {
    return probes[index].name;
}

bool toolchain_probe_run(Compiler *compiler, size_t index, const Target *target, Error *err) {
    const Options options = {.opencl_standard = probes[index].opencl_standard, .no_cache = true};
    const Input input = {"-", probes[index].language, bytes_of_text(probes[index].source)};
    TaskResult result = {0};
    bool ok = task_run(&result, compiler, &(Task){&options, &input, 1, *target, PRODUCT_CODE_OBJECT}, err);
    for (Bytes line, log = buffer_bytes(&result.log); !ok && !err->message[0] && text_next_line(&line, &log);)
        if (bytes_contain(line, "error: "))
            (void)error_set(err, "%.*s", (int)line.size, line.data);
    task_result_free(&result);
    return ok;
}
