// Bringing the translation of an AMDGCN-flavoured module into the form that spirv_retarget takes.

#include "ir/spirv_amdgcn_retarget.h"

#include "base/arena.h"
#include "base/text.h"
#include "ir/ir_text.h"
#include "ir/spirv_retarget.h"

typedef struct {
    Arena arena;
    StrList lines;
    Buffer text;
    StrList renamings; // pairs
    unsigned version;
} Adapter;

static bool is_bookkeeping(const char *line) {
    static const char *const starts[] = {"@llvm.cmdline ", "@llvm.embedded.module ", "@llvm.compiler.used ",
                                         "@__hip_cuid_"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts_with(line, starts[i]))
            return true;
    return false;
}

// Intrinsics such as dispatch.ptr return a constant pointer, which clang declares as a generic one.
static void define_pointer_getter(Adapter *adapter, Bytes name, const char *intrinsic) {
    // From v5 on the work-group's size is at 12 in the implicit arguments. It is always at 4 in the packet.
    bool from_packet = adapter->version < 5 && strstr(intrinsic, ".implicitarg.");
    const char *source = from_packet ? "@llvm.amdgcn.dispatch.ptr" : intrinsic;
    const char *declaration = arena_printf(&adapter->arena, "declare ptr addrspace(2) %s()\n", source);
    if (!bytes_contain(buffer_bytes(&adapter->text), declaration))
        buffer_add_text(&adapter->text, declaration);
    buffer_printf(&adapter->text,
                  "define internal ptr addrspace(4) %.*s() alwaysinline {\n"
                  "  %%given = call ptr addrspace(2) %s()\n"
                  "  %%moved = getelementptr i8, ptr addrspace(2) %%given, i64 %d\n"
                  "  %%generic = addrspacecast ptr addrspace(2) %%moved to ptr addrspace(4)\n"
                  "  ret ptr addrspace(4) %%generic\n}\n",
                  IR_TEXT(name), source, from_packet ? 4 - 12 : 0);
}

static void add_intrinsic(Adapter *adapter, const char *line, Bytes name) {
    Buffer dotted = {0};
    buffer_printf(
        &dotted, "@%.*s",
        IR_TEXT(ir_span((const char *)name.data + strlen("@hsacc."), (const char *)name.data + name.size)));
    buffer_replace_all(&dotted, "_", ".");
    const char *intrinsic = buffer_text(&dotted);
    if (text_ends_with(intrinsic, ".ptr") && strstr(line, "ptr addrspace(4) @") && strstr(line, "()")) {
        define_pointer_getter(adapter, name, intrinsic);
    } else {
        buffer_printf(&adapter->text, "%s\n", line);
        strlist_addf(&adapter->renamings, "%.*s(", IR_TEXT(name));
        strlist_addf(&adapter->renamings, "%s(", intrinsic);
    }
    adapter->text.failed |= dotted.failed;
    buffer_free(&dotted);
}

// Whether the lines after a call take only the work-group's size from its result, as clang writes that.
static bool reads_group_size(const Adapter *adapter, size_t index) {
    const char *call = adapter->lines.items[index];
    Bytes pointer = ir_name(call + strspn(call, " "));
    for (size_t i = index + 1; i < adapter->lines.count && *adapter->lines.items[i] != '}'; i++) {
        const char *line = adapter->lines.items[i];
        bool uses = false;
        for (const char *at = line; *at; at = ir_token_end(at))
            uses |= bytes_equal(ir_name(at), pointer);
        bool is_size =
            text_ends_with(line, " 12") || text_ends_with(line, " 14") || text_ends_with(line, " 16");
        if (uses && !(is_size && strstr(line, "getelementptr ") && strstr(line, " i8, ")))
            return false;
    }
    return true;
}

static bool adapt_line(Adapter *adapter, size_t index, Error *err) {
    const char *line = adapter->lines.items[index];
    Bytes name = ir_name(ir_find(line, "@"));
    if (*line == ' ' && bytes_start_with(name, "@" HIDDEN_PREFIX "amdgcn_implicitarg_ptr") &&
        adapter->version < 5 && !reads_group_size(adapter, index))
        return error_set(err, "it reads the implicit arguments, which code object v%u lays out otherwise",
                         adapter->version) ||
               error_note(err, "give -mcode-object-version=5");
    if (text_starts_with(line, "declare ") && bytes_start_with(name, "@" HIDDEN_PREFIX))
        add_intrinsic(adapter, line, name);
    else if (!is_bookkeeping(line))
        buffer_printf(&adapter->text, "%s\n", line);
    return true;
}

static bool adapt(Adapter *adapter, Bytes ir_text, Error *err) {
    strlist_split(&adapter->lines, arena_text_n(&adapter->arena, ir_text.data, ir_text.size), "\n");
    for (size_t i = 0; i < adapter->lines.count; i++)
        if (!adapt_line(adapter, i, err))
            return false;
    for (size_t i = 0; i + 1 < adapter->renamings.count; i += 2)
        buffer_replace_all(&adapter->text, adapter->renamings.items[i], adapter->renamings.items[i + 1]);
    // A kernel reads its structs where they lie, among its arguments.
    buffer_replace_all(&adapter->text, "addrspace(2) byval(", "addrspace(2) byref(");
    // LLVM's fences name no kind of memory and mean all; OpenCL's would then do nothing.
    buffer_replace_all(&adapter->text, "_fencej12memory_order12memory_scope(i32 0,",
                       "_fencej12memory_order12memory_scope(i32 3,");
    return strlist_check(&adapter->lines, err) && strlist_check(&adapter->renamings, err) &&
           arena_check(&adapter->arena, err) && buffer_check(&adapter->text, err);
}

bool spirv_amdgcn_retarget(Buffer *out, Bytes ir_text, unsigned version, SpirvLibraries libraries,
                           Error *err) {
    Adapter adapter = {.version = version};
    bool ok =
        adapt(&adapter, ir_text, err) && spirv_retarget(out, buffer_bytes(&adapter.text), libraries, err);
    // HIP's largest block, in place of OpenCL's.
    buffer_replace_all(out, "\"amdgpu-flat-work-group-size\"=\"1,256\"",
                       "\"amdgpu-flat-work-group-size\"=\"1,1024\"");
    strlist_free(&adapter.renamings);
    strlist_free(&adapter.lines);
    buffer_free(&adapter.text);
    arena_free(&adapter.arena);
    return ok && buffer_check(out, err);
}
