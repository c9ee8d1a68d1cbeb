#include "build/toolchain_check.h"

#include "base/message.h"
#include "build/task.h"

#define OPENCL_PROBE "kernel void probe(global float *a) { a[get_global_id(0)] = sin(a[0]); }\n"

static const struct {
    const char *name;
    Language language;
    const char *opencl_standard;
    const char *source;
    bool via_spirv;
} probes[] = {
    {"OpenCL C 1.2", LANGUAGE_OPENCL, "CL1.2", OPENCL_PROBE, false},
    {"OpenCL C 2.0", LANGUAGE_OPENCL, "CL2.0", OPENCL_PROBE, false},
    {"OpenCL C 3.0", LANGUAGE_OPENCL, "CL3.0", OPENCL_PROBE, false},
    {"HIP", LANGUAGE_HIP, NULL,
     "#include <hip/hip_runtime.h>\n__global__ void probe(float *a) { a[threadIdx.x] = sinf(a[0]); }\n",
     false},
    {"LLVM IR", LANGUAGE_IR, NULL, "define amdgpu_kernel void @probe() {\n  ret void\n}\n", false},
    {"assembly", LANGUAGE_ASSEMBLY, NULL, "probe:\n  s_endpgm\n", false},
    {"SPIR-V", LANGUAGE_OPENCL, NULL, OPENCL_PROBE, true},
};

size_t toolchain_probe_count(void) {
    return COUNT_OF(probes);
}

const char *toolchain_probe_name(size_t index) {
    return probes[index].name;
}

static bool build(TaskResult *result, Compiler *compiler, const Options *options, const Input *input,
                  const Target *target, Error *err) {
    bool ok = task_run(result, compiler, &(Task){options, input, 1, *target, PRODUCT_CODE_OBJECT}, err);
    Bytes cause = log_first_error(buffer_bytes(&result->log));
    if (!ok && err->in_log)
        (void)error_set(err, "%.*s", (int)cause.size, cause.data);
    return ok;
}

bool toolchain_probe_run(Compiler *compiler, size_t index, const Target *target, Error *err) {
    const Options options = {.opencl_standard = probes[index].opencl_standard, .no_cache = true};
    Input input = {"-", probes[index].language, bytes_of_text(probes[index].source)};
    TaskResult module = {0};
    TaskResult result = {0};
    bool ok = true;
    if (probes[index].via_spirv) {
        ok = build(&module, compiler, &options, &input, &(Target){.name = TARGET_SPIRV64}, err);
        input = (Input){"-", LANGUAGE_SPIRV, buffer_bytes(&module.output)};
    }
    ok = ok && build(&result, compiler, &options, &input, target, err);
    task_result_free(&result);
    task_result_free(&module);
    return ok;
}
