// Decodes one kernel's tree by tables of fields, and checks that it agrees with itself.
#include "format/object/metadata_reader.h"

#include "base/text.h"

typedef enum {
    FIELD_TEXT,
    FIELD_WORD, // a text that v2 spells in CamelCase
    FIELD_NUMBER,
    FIELD_FLAG,
    FIELD_SIZES, // three numbers
    FIELD_LIST,  // kept as a msgpack_object_array
    FIELD_GROUP, // a map with more fields of the same table
} FieldType;

typedef struct {
    const char *key;
    size_t key_length;
} Key;

typedef struct {
    Key keys[2]; // from v3, and in v2; empty where there is none
    FieldType type;
    size_t offset;
} Field;

typedef struct {
    const Field *fields;
    size_t count;
} FieldTable;

typedef struct {
    KernelArgument argument;
    uint32_t align;
} ArgumentRecord;

typedef struct {
    Kernel kernel;
    const char *kind;
    msgpack_object_array arguments;
} KernelRecord;

#define KEYS(key, v2_key)                                                                                    \
    {                                                                                                        \
        {key, sizeof(key) - 1}, {                                                                            \
            v2_key, sizeof(v2_key) - 1                                                                       \
        }                                                                                                    \
    }
#define ARGUMENT(member) offsetof(ArgumentRecord, argument.member)
#define KERNEL(member) offsetof(KernelRecord, kernel.member)

static const Field argument_fields[] = {
    {KEYS(".offset", ""), FIELD_NUMBER, ARGUMENT(offset)},
    {KEYS(".size", "Size"), FIELD_NUMBER, ARGUMENT(size)},
    {KEYS(".value_kind", "ValueKind"), FIELD_WORD, ARGUMENT(kind)},
    {KEYS(".address_space", "AddrSpaceQual"), FIELD_WORD, ARGUMENT(address_space)},
    {KEYS(".name", "Name"), FIELD_TEXT, ARGUMENT(name)},
    {KEYS(".type_name", "TypeName"), FIELD_TEXT, ARGUMENT(type_name)},
    {KEYS(".access", "AccQual"), FIELD_WORD, ARGUMENT(access)},
    {KEYS(".pointee_align", "PointeeAlign"), FIELD_NUMBER, ARGUMENT(pointee_align)},
    {KEYS(".is_const", "IsConst"), FIELD_FLAG, ARGUMENT(is_const)},
    {KEYS("", "Align"), FIELD_NUMBER, offsetof(ArgumentRecord, align)},
};

static const Field kernel_fields[] = {
    {KEYS(".name", "Name"), FIELD_TEXT, KERNEL(name)},
    {KEYS(".symbol", ""), FIELD_TEXT, KERNEL(symbol)},
    {KEYS(".language", "Language"), FIELD_TEXT, KERNEL(language)},
    {KEYS(".kind", ""), FIELD_TEXT, offsetof(KernelRecord, kind)},
    {KEYS(".args", "Args"), FIELD_LIST, offsetof(KernelRecord, arguments)},
    {KEYS(".kernarg_segment_size", "KernargSegmentSize"), FIELD_NUMBER, KERNEL(kernarg_size)},
    {KEYS(".kernarg_segment_align", "KernargSegmentAlign"), FIELD_NUMBER, KERNEL(kernarg_align)},
    {KEYS(".group_segment_fixed_size", "GroupSegmentFixedSize"), FIELD_NUMBER, KERNEL(lds_size)},
    {KEYS(".private_segment_fixed_size", "PrivateSegmentFixedSize"), FIELD_NUMBER, KERNEL(scratch_size)},
    {KEYS(".wavefront_size", "WavefrontSize"), FIELD_NUMBER, KERNEL(wave_size)},
    {KEYS(".sgpr_count", "NumSGPRs"), FIELD_NUMBER, KERNEL(sgprs)},
    {KEYS(".vgpr_count", "NumVGPRs"), FIELD_NUMBER, KERNEL(vgprs)},
    {KEYS(".agpr_count", ""), FIELD_NUMBER, KERNEL(agprs)},
    {KEYS(".sgpr_spill_count", "NumSpilledSGPRs"), FIELD_NUMBER, KERNEL(sgpr_spills)},
    {KEYS(".vgpr_spill_count", "NumSpilledVGPRs"), FIELD_NUMBER, KERNEL(vgpr_spills)},
    {KEYS(".max_flat_workgroup_size", "MaxFlatWorkGroupSize"), FIELD_NUMBER, KERNEL(max_group_size)},
    {KEYS(".reqd_workgroup_size", "ReqdWorkGroupSize"), FIELD_SIZES, KERNEL(required_group_size)},
    {KEYS(".uses_dynamic_stack", "IsDynamicCallStack"), FIELD_FLAG, KERNEL(uses_dynamic_stack)},
    {KEYS(".uniform_work_group_size", ""), FIELD_FLAG, KERNEL(uniform_groups)},
    {KEYS("", "Attrs"), FIELD_GROUP, 0},
    {KEYS("", "CodeProps"), FIELD_GROUP, 0},
};

static const uint32_t not_stated = UINT32_MAX;

static bool read_text(const char **text, MetadataReader *reader, const msgpack_object *value) {
    if (value->type != MSGPACK_OBJECT_STR)
        return false;
    msgpack_object_str source = value->via.str;
    if (source.size > 0 && memchr(source.ptr, '\0', source.size))
        return false;
    *text = arena_text_n(reader->arena, source.ptr, source.size);
    return true;
}

static const char *respell_v2_word(Arena *arena, const char *word) {
    if (text_equal(word, "Default"))
        return "";
    if (text_equal(word, "HiddenMultiGridSyncArg"))
        return "hidden_multigrid_sync_arg";
    char *result = arena_alloc(arena, strlen(word) + 1, 2);
    if (!result)
        return "";
    for (char *out = result; *word; word++) {
        bool capital = *word >= 'A' && *word <= 'Z';
        if (capital && out != result)
            *out++ = '_';
        *out++ = (char)(capital ? *word - 'A' + 'a' : *word);
    }
    return result;
}

static bool read_number(uint32_t *number, const MetadataReader *reader, const msgpack_object *value) {
    uint64_t wide = UINT64_MAX;
    if (value->type == MSGPACK_OBJECT_POSITIVE_INTEGER)
        wide = value->via.u64;
    else if (reader->v2 && value->type == MSGPACK_OBJECT_STR &&
             !text_to_unsigned(&wide, value->via.str.ptr, UINT32_MAX))
        return false;
    *number = (uint32_t)wide;
    return wide <= UINT32_MAX;
}

// LLVM writes some flags as numbers.
static bool read_flag(bool *flag, const msgpack_object *value) {
    if (value->type == MSGPACK_OBJECT_BOOLEAN || value->type == MSGPACK_OBJECT_POSITIVE_INTEGER) {
        *flag = value->type == MSGPACK_OBJECT_BOOLEAN ? value->via.boolean : value->via.u64 != 0;
        return true;
    }
    *flag = metadata_text_is(value, "true");
    return *flag || metadata_text_is(value, "false");
}

static bool read_sizes(uint32_t sizes[3], const MetadataReader *reader, const msgpack_object *value) {
    bool ok = value->type == MSGPACK_OBJECT_ARRAY && value->via.array.size == 3;
    for (size_t i = 0; ok && i < 3; i++)
        ok = read_number(&sizes[i], reader, &value->via.array.ptr[i]);
    return ok;
}

static bool read_map(void *record, MetadataReader *reader, FieldTable table, const msgpack_object *map);

static bool read_field(void *record, MetadataReader *reader, FieldTable table, const Field *field,
                       const msgpack_object *value) {
    void *member = (char *)record + field->offset;
    const char *key = field->keys[reader->v2].key;
    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_WORD:
        if (!read_text((const char **)member, reader, value))
            return error_set(reader->err, "%s is not a text", key);
        if (field->type == FIELD_WORD && reader->v2)
            *(const char **)member = respell_v2_word(reader->arena, *(const char **)member);
        return true;
    case FIELD_NUMBER:
        return read_number(member, reader, value) ||
               error_set(reader->err, "%s is not an unsigned 32-bit number", key);
    case FIELD_FLAG:
        return read_flag(member, value) || error_set(reader->err, "%s is neither true nor false", key);
    case FIELD_SIZES:
        return read_sizes(member, reader, value) || error_set(reader->err, "%s is not three numbers", key);
    case FIELD_LIST:
        if (value->type != MSGPACK_OBJECT_ARRAY)
            return error_set(reader->err, "%s is not a list", key);
        *(msgpack_object_array *)member = value->via.array;
        return true;
    case FIELD_GROUP: break;
    }
    return read_map(record, reader, table, value) || error_context(reader->err, "%s", key);
}

static const Field *find_field(FieldTable table, const msgpack_object *name, bool v2) {
    if (name->type != MSGPACK_OBJECT_STR || name->via.str.size == 0)
        return NULL;
    for (size_t i = 0; i < table.count; i++) {
        Key key = table.fields[i].keys[v2];
        if (key.key_length == name->via.str.size && memcmp(key.key, name->via.str.ptr, key.key_length) == 0)
            return &table.fields[i];
    }
    return NULL;
}

// Unknown keys are passed over: each LLVM release adds some.
static bool read_map(void *record, MetadataReader *reader, FieldTable table, const msgpack_object *map) {
    if (map->type != MSGPACK_OBJECT_MAP)
        return error_set(reader->err, "it is not a map");
    for (size_t i = 0; i < map->via.map.size; i++) {
        const msgpack_object_kv *pair = &map->via.map.ptr[i];
        const Field *field = find_field(table, &pair->key, reader->v2);
        if (field && !read_field(record, reader, table, field, &pair->val))
            return false;
    }
    return true;
}

static bool is_power_of_two(uint32_t value) {
    return value != 0 && (value & (value - 1)) == 0;
}

// `end` is where the argument before ends, and moves past this one.
static bool read_argument(KernelArgument *argument, uint64_t *end, MetadataReader *reader,
                          const msgpack_object *tree, uint32_t kernarg_size) {
    ArgumentRecord record = {.argument = {.name = "",
                                          .type_name = "",
                                          .kind = "",
                                          .address_space = "",
                                          .access = "",
                                          .offset = not_stated,
                                          .size = not_stated}};
    Error *err = reader->err;
    if (!read_map(&record, reader, (FieldTable){argument_fields, COUNT_OF(argument_fields)}, tree))
        return false;
    *argument = record.argument;
    if (!*argument->kind)
        return error_set(err, "it has no kind");
    if (argument->size == not_stated)
        return error_set(err, "it has no size");
    if (!reader->v2 && argument->offset == not_stated)
        return error_set(err, "it has no offset");
    if (reader->v2 && !is_power_of_two(record.align))
        return error_set(err, "its alignment %u is not a power of two", record.align);
    if (argument->pointee_align != 0 && !is_power_of_two(argument->pointee_align))
        return error_set(err, "its pointee alignment %u is not a power of two", argument->pointee_align);

    uint64_t offset = reader->v2 ? align_up(*end, record.align) : argument->offset;
    if (offset < *end)
        return error_set(err, "it starts at %u, before the end of the argument before it", argument->offset);
    *end = offset + argument->size;
    if (*end > kernarg_size)
        return error_set(err, "its %u bytes at %llu lie outside the %u bytes of kernel arguments",
                         argument->size, (unsigned long long)offset, kernarg_size);
    argument->offset = (uint32_t)offset;
    argument->hidden = text_starts_with(argument->kind, "hidden_");
    return true;
}

static bool read_arguments(Kernel *kernel, MetadataReader *reader, msgpack_object_array list) {
    KernelArgument *arguments = arena_alloc(reader->arena, list.size, sizeof *arguments);
    if (!arguments)
        return error_no_memory(reader->err);
    uint64_t end = 0;
    for (size_t i = 0; i < list.size; i++) {
        if (!read_argument(&arguments[i], &end, reader, &list.ptr[i], kernel->kernarg_size))
            return error_context(reader->err, "argument %zu", i);
        if (i > 0 && arguments[i - 1].hidden && !arguments[i].hidden)
            return error_set(reader->err, "argument %zu follows a hidden one", i);
    }
    kernel->arguments = arguments;
    kernel->argument_count = list.size;
    // v2 may leave out all of CodeProps.
    if (kernel->kernarg_size == not_stated)
        kernel->kernarg_size = (uint32_t)end;
    return true;
}

static bool check_kernel(const Kernel *kernel, Error *err) {
    if (!*kernel->name)
        return error_set(err, "it has no name");
    if (!*kernel->symbol)
        return error_set(err, "it has no symbol");
    if (kernel->wave_size != 32 && kernel->wave_size != 64)
        return error_set(err, "its wave size %u is neither 32 nor 64", kernel->wave_size);
    if (!is_power_of_two(kernel->kernarg_align))
        return error_set(err, "its argument alignment %u is not a power of two", kernel->kernarg_align);
    return true;
}

static KernelKind kind_named(const char *name) {
    if (text_equal(name, "init"))
        return KERNEL_INIT;
    return text_equal(name, "fini") ? KERNEL_FINI : KERNEL_NORMAL;
}

bool metadata_add_kernel(MetadataReader *reader, const msgpack_object *tree) {
    if (reader->kernels.count == METADATA_MAX_KERNELS)
        return error_set(reader->err, "there are more kernels than the limit of %d", METADATA_MAX_KERNELS);
    KernelRecord record = {
        .kernel = {.name = "",
                   .symbol = "",
                   .language = "",
                   .kernarg_size = not_stated,
                   .kernarg_align = 4,
                   .wave_size = 64},
        .kind = "",
    };
    Kernel *kernel = &record.kernel;
    bool ok = read_map(&record, reader, (FieldTable){kernel_fields, COUNT_OF(kernel_fields)}, tree);
    // v2's SymbolName, "name@kd", is in no symbol table.
    if (reader->v2)
        kernel->symbol = kernel->name;
    kernel->kind = kind_named(record.kind);
    if (ok && check_kernel(kernel, reader->err) && read_arguments(kernel, reader, record.arguments))
        return VECTOR_PUSH(&reader->kernels, *kernel) || error_no_memory(reader->err);
    if (*kernel->name)
        return error_context(reader->err, "kernel '%.200s'", kernel->name);
    return error_context(reader->err, "kernel %zu", reader->kernels.count);
}

bool metadata_add_printf(MetadataReader *reader, const msgpack_object *text) {
    const char *format;
    if (!read_text(&format, reader, text))
        return error_set(reader->err, "a printf format is not a text");
    return VECTOR_PUSH(&reader->printf_formats, format) || error_no_memory(reader->err);
}
