#include "worker/comgr.h"

#include "base/text.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    uint64_t handle;
} Handle;

typedef int Status; // 0 is success

typedef uint64_t CodeReader(uint64_t from, char *to, uint64_t size, void *context);
typedef void TextPrinter(const char *text, void *context);
typedef void AddressPrinter(uint64_t address, void *context);

enum { DATA_SOURCE = 1, DATA_LOG = 5, DATA_BITCODE = 6, DATA_EXECUTABLE = 8, DATA_SPIRV = 0x15 };
enum { LANGUAGE_OPENCL_1_2 = 1 };

// comgr 3.0 renumbered its actions and kept its function names.
typedef struct {
    size_t major;
    int link_to_executable;
    int compile_with_device_libraries;
    int translate_spirv; // 0 when there is none
} Actions;

static const Actions actions_by_version[] = {
    {.major = 2, .link_to_executable = 9, .compile_with_device_libraries = 15},
    {.major = 3, .link_to_executable = 7, .compile_with_device_libraries = 12, .translate_spirv = 19},
};

#define COMGR_FUNCTIONS(X)                                                                                   \
    X(void, get_version, size_t *, size_t *)                                                                 \
    X(Status, get_isa_count, size_t *)                                                                       \
    X(Status, get_isa_name, size_t, const char **)                                                           \
    X(Status, create_data, int, Handle *)                                                                    \
    X(Status, release_data, Handle)                                                                          \
    X(Status, set_data, Handle, size_t, const char *)                                                        \
    X(Status, set_data_name, Handle, const char *)                                                           \
    X(Status, get_data, Handle, size_t *, char *)                                                            \
    X(Status, create_data_set, Handle *)                                                                     \
    X(Status, destroy_data_set, Handle)                                                                      \
    X(Status, data_set_add, Handle, Handle)                                                                  \
    X(Status, action_data_count, Handle, int, size_t *)                                                      \
    X(Status, action_data_get_data, Handle, int, size_t, Handle *)                                           \
    X(Status, create_action_info, Handle *)                                                                  \
    X(Status, destroy_action_info, Handle)                                                                   \
    X(Status, action_info_set_isa_name, Handle, const char *)                                                \
    X(Status, action_info_set_language, Handle, int)                                                         \
    X(Status, action_info_set_option_list, Handle, char **, size_t)                                          \
    X(Status, action_info_set_logging, Handle, bool)                                                         \
    X(Status, create_disassembly_info, const char *, CodeReader *, TextPrinter *, AddressPrinter *,          \
      Handle *)                                                                                              \
    X(Status, destroy_disassembly_info, Handle)                                                              \
    X(Status, disassemble_instruction, Handle, uint64_t, void *, uint64_t *)                                 \
    X(Status, do_action, int, Handle, Handle, Handle)

struct Comgr {
    size_t major, minor;
    const Actions *actions;
#define DECLARE(result, name, ...) result (*name)(__VA_ARGS__); // NOLINT(bugprone-macro-parentheses)
    COMGR_FUNCTIONS(DECLARE)
};

static bool resolve_functions(Comgr *comgr, void *library, const char *path, Error *err) {
#define ROW(result, name, ...) {"amd_comgr_" #name, offsetof(Comgr, name)},
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {COMGR_FUNCTIONS(ROW)};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        void *address = dlsym(library, functions[i].name);
        if (!address)
            return error_set(err, "'%s' is not comgr: it lacks %s", path, functions[i].name);
        memcpy((char *)comgr + functions[i].offset, &address, sizeof address);
    }
    return true;
}

Comgr *comgr_load(const char *library, Error *err) {
    static Comgr comgr;
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    if (!handle) {
        (void)error_set(err, "cannot load comgr: %s", dlerror());
        return NULL;
    }
    if (!resolve_functions(&comgr, handle, library, err))
        return NULL;
    comgr.get_version(&comgr.major, &comgr.minor);
    for (size_t i = 0; i < COUNT_OF(actions_by_version); i++)
        if (actions_by_version[i].major == comgr.major)
            comgr.actions = &actions_by_version[i];
    if (comgr.actions)
        return &comgr;
    (void)error_set(err, "'%s' is comgr %zu.%zu; hsacc knows 2.x and 3.x", library, comgr.major, comgr.minor);
    return NULL;
}

void comgr_add_version(Buffer *out, const Comgr *comgr) {
    buffer_printf(out, "%zu.%zu", comgr->major, comgr->minor);
}

void comgr_add_isa_names(Buffer *out, const Comgr *comgr) {
    size_t count = 0;
    comgr->get_isa_count(&count);
    const char *name;
    for (size_t i = 0; i < count && comgr->get_isa_name(i, &name) == 0; i++)
        buffer_printf(out, "%s\n", name);
}

typedef struct {
    Handle info, inputs, results;
} Action;

static bool action_begin(Action *action, const Comgr *comgr) {
    *action = (Action){0};
    return comgr->create_action_info(&action->info) == 0 && comgr->create_data_set(&action->inputs) == 0 &&
           comgr->create_data_set(&action->results) == 0 &&
           comgr->action_info_set_logging(action->info, true) == 0;
}

static void action_end(const Action *action, const Comgr *comgr) {
    comgr->destroy_data_set(action->results);
    comgr->destroy_data_set(action->inputs);
    comgr->destroy_action_info(action->info);
}

static bool action_add_input(const Action *action, const Comgr *comgr, int kind, const char *name,
                             Bytes content) {
    Handle data;
    if (comgr->create_data(kind, &data) != 0)
        return false;
    bool ok = comgr->set_data(data, content.size, (const char *)content.data) == 0 &&
              comgr->set_data_name(data, name) == 0 && comgr->data_set_add(action->inputs, data) == 0;
    comgr->release_data(data);
    return ok;
}

static bool take_result(Buffer *out, const Comgr *comgr, const Action *action, int kind) {
    size_t count = 0;
    Handle data;
    if (comgr->action_data_count(action->results, kind, &count) != 0 || count == 0 ||
        comgr->action_data_get_data(action->results, kind, 0, &data) != 0)
        return false;
    size_t size = 0;
    bool ok = true;
    if (comgr->get_data(data, &size, NULL) == 0 && size > 0) {
        char *bytes = (char *)buffer_extend(out, size);
        ok = bytes && comgr->get_data(data, &size, bytes) == 0;
    }
    comgr->release_data(data);
    return ok;
}

// Every comgr implements its link action as "clang OPTIONS INPUTS -o FILE", in process, and adds no
// flag of its own when no ISA is set. With no inputs it is therefore a plain clang driver that reads
// sources where they are. The compile actions would copy them to a folder with a random name, which
// reaches diagnostics, __FILE__ and debug information, and would add flags that vary by version.
bool comgr_run_clang(Buffer *output, Buffer *log, const Comgr *comgr, const StrList *arguments) {
    Action action;
    bool ok = action_begin(&action, comgr) &&
              comgr->action_info_set_option_list(action.info, arguments->items, arguments->count) == 0 &&
              comgr->do_action(comgr->actions->link_to_executable, action.info, action.inputs,
                               action.results) == 0 &&
              take_result(output, comgr, &action, DATA_EXECUTABLE);
    take_result(log, comgr, &action, DATA_LOG);
    action_end(&action, comgr);
    return ok;
}

bool comgr_translate_spirv(Buffer *bitcode, const Comgr *comgr, Bytes module) {
    if (comgr->actions->translate_spirv == 0)
        return false;
    Action action;
    bool ok =
        action_begin(&action, comgr) && action_add_input(&action, comgr, DATA_SPIRV, "module.spv", module) &&
        comgr->do_action(comgr->actions->translate_spirv, action.info, action.inputs, action.results) == 0 &&
        take_result(bitcode, comgr, &action, DATA_BITCODE);
    action_end(&action, comgr);
    return ok;
}

// comgr writes the libraries out before it starts the compile, whose own result does not matter.
void comgr_spill_device_libraries(const Comgr *comgr) {
    setenv("AMD_COMGR_SAVE_TEMPS", "1", 1);
    Action action;
    if (action_begin(&action, comgr) &&
        action_add_input(&action, comgr, DATA_SOURCE, "empty.cl", bytes_of_text("\n"))) {
        comgr->action_info_set_isa_name(action.info, "amdgcn-amd-amdhsa--gfx900");
        comgr->action_info_set_language(action.info, LANGUAGE_OPENCL_1_2);
        comgr->do_action(comgr->actions->compile_with_device_libraries, action.info, action.inputs,
                         action.results);
    }
    action_end(&action, comgr);
}

typedef struct {
    Bytes code;
    Buffer *text;
} Disassembling;

static struct {
    char isa[64]; // "" when there is none
    Handle handle;
} disassembler;

static uint64_t read_code(uint64_t from, char *to, uint64_t size, void *context) {
    Bytes code = ((const Disassembling *)context)->code;
    if (from >= code.size)
        return 0;
    size = size < code.size - from ? size : code.size - from;
    memcpy(to, code.data + from, size);
    return size;
}

static void keep_text(const char *text, void *context) {
    buffer_add_text(((Disassembling *)context)->text, text);
}

static void ignore_address(uint64_t address, void *context) {
    (void)address, (void)context;
}

bool comgr_choose_disassembler(const Comgr *comgr, const char *processor, Error *err) {
    char isa[sizeof disassembler.isa];
    snprintf(isa, sizeof isa, "amdgcn-amd-amdhsa--%s", processor);
    if (text_equal(isa, disassembler.isa))
        return true;
    Handle handle;
    if (comgr->create_disassembly_info(isa, read_code, keep_text, ignore_address, &handle) != 0)
        return error_set(err, "comgr has no disassembler for %s", processor);
    if (*disassembler.isa)
        comgr->destroy_disassembly_info(disassembler.handle);
    disassembler.handle = handle;
    memcpy(disassembler.isa, isa, sizeof isa);
    return true;
}

size_t comgr_disassemble(Buffer *text, const Comgr *comgr, Bytes code) {
    uint64_t size = 0;
    Status status =
        comgr->disassemble_instruction(disassembler.handle, 0, &(Disassembling){code, text}, &size);
    return status == 0 && size <= code.size ? size : 0;
}
