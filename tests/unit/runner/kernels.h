// Compiles kernels in memory and runs them on the simulator device. A test that ends early leaks.
#pragma once

#include "unit.h"

#include "base/text.h"
#include "build/task.h"
#include "runner/device_choice.h"

#define VALUE(variable) ((ArgumentValue){&(variable), sizeof(variable)})
#define LOCAL(bytes) ((ArgumentValue){NULL, bytes})
#define ARGUMENTS(...)                                                                                       \
    .arguments = (const ArgumentValue[]){__VA_ARGS__},                                                       \
    .argument_count = sizeof((const ArgumentValue[]){__VA_ARGS__}) / sizeof(ArgumentValue)
#define ONE_ITEM .dimensions = 1, .grid_size = {1}

// Saves the seconds that HIP's headers take to parse.
#define BARE_HIP                                                                                             \
    "#define __global__ __attribute__((global))\n"                                                           \
    "#define __device__ __attribute__((device))\n"                                                           \
    "#define __constant__ __attribute__((constant))\n"                                                       \
    "#define __shared__ __attribute__((shared))\n"

static Compiler *compiler;
static Device *device; // a gfx906
static Error err;

static inline void must(bool ok) {
    if (!ok)
        fail_msg("%s\n%s", err.message, err.note);
}

static inline void must_fail(bool ok, const char *message) {
    assert_false(ok);
    assert_contains(err.message, message);
}

static inline Device *open_device(const char *target) {
    static CompilerChoice choice;
    choice.compiler = compiler;
    SimConfig config = {0};
    must(target_parse(&config.target, target, &err));
    Device *opened = device_open_choice(CHOOSE_SIMULATOR, config, &choice, &err);
    must(opened);
    return opened;
}

static inline int kernels_start(void **state __attribute__((unused))) {
    compiler = compiler_open_choice(NULL, &err);
    must(compiler);
    device = open_device("gfx906");
    return 0;
}

static inline int kernels_end(void **state __attribute__((unused))) {
    device_close(device);
    compiler_close(compiler);
    return 0;
}

static inline void need_version(unsigned version) {
    const CompilerInfo *info = compiler_info(compiler);
    if (version < info->oldest_version || version > info->newest_version) {
        print_message("%s does not write code object v%u\n", info->title, version);
        skip();
    }
}

// The name's suffix gives the language. The target is gfx906 unless the flags name one.
static inline Buffer compile(const char *name, const char *flags, const char *source) {
    StrList words = {0};
    strlist_split(&words, flags, " ");
    STRLIST_ADD(&words, "-mcpu=gfx906");
    Options options = {0};
    must(options_parse(&options, &words, &err));
    Input input = {name, language_by_suffix(name), bytes_of_text(source)};
    options.no_hip_headers = text_starts_with(source, BARE_HIP);
    Task task = {&options, &input, 1, options.targets.items[0], PRODUCT_CODE_OBJECT};
    TaskResult result = {0};
    if (!task_run(&result, compiler, &task, &err))
        fail_msg("%s\n%s", err.message, buffer_text(&result.log));
    Buffer output = result.output;
    result.output = (Buffer){0};
    task_result_free(&result);
    options_free(&options);
    strlist_free(&words);
    return output;
}

// Frees the file, which the module must not need any more.
static inline Module *load_on(Device *where, Buffer file) {
    Module *module = module_open(where, buffer_bytes(&file), (PrintSink){0}, &err);
    must(module);
    memset(file.data, 0, file.size);
    buffer_free(&file);
    return module;
}

static inline Module *load(const char *name, const char *flags, const char *source) {
    return load_on(device, compile(name, flags, source));
}

static inline bool run(Module *module, const char *name, Launch launch) {
    const LoadedKernel *kernel = module_find_kernel(module, name, &err);
    must(kernel);
    LaunchResult result;
    return kernel_run(&result, kernel, &launch, &err);
}

static inline uint64_t new_words(size_t count) {
    uint64_t address;
    must(device_allocate(&address, device, count * sizeof(uint32_t), &err));
    return address;
}

static inline uint32_t word_at(uint64_t address, size_t index) {
    uint32_t word;
    must(device_read(&word, device, address + index * sizeof word, sizeof word, &err));
    return word;
}

#define assert_words(address, ...)                                                                           \
    do {                                                                                                     \
        const uint32_t expected[] = {__VA_ARGS__};                                                           \
        for (size_t word = 0; word < COUNT_OF(expected); word++)                                             \
            if (word_at(address, word) != expected[word])                                                    \
                fail_msg("word %zu is %u, not %u", word, word_at(address, word), expected[word]);            \
    } while (0)

static inline void append_text(void *buffer, Bytes text) {
    buffer_add_bytes(buffer, text);
}
