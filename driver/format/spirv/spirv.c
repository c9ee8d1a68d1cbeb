#include "format/spirv/spirv.h"

#include "format/container/file_kind.h"

#include <stdlib.h>

enum { MAGIC = 0x07230203, HEADER_WORDS = 5, AMDGCN_GENERATOR_VERSION = 0xffff };
enum { MAX_ID_BOUND = 1 << 22 }; // one of the specification's universal limits
enum { LARGEST_MODULE = 256 << 20 };
enum { CAPABILITY_SHADER = 1, MODEL_KERNEL = 6, MEMORY_OPENCL = 2, DECORATION_SPEC_ID = 1 };

enum {
    OP_NAME = 5,
    OP_EXTENSION = 10,
    OP_MEMORY_MODEL = 14,
    OP_ENTRY_POINT = 15,
    OP_CAPABILITY = 17,
    OP_TYPE_BOOL = 20,
    OP_TYPE_INT = 21,
    OP_TYPE_FLOAT = 22,
    OP_SPEC_TRUE = 48,
    OP_SPEC_FALSE = 49,
    OP_SPEC_CONSTANT = 50,
    OP_FUNCTION = 54,
    OP_FUNCTION_END = 56,
    OP_DECORATE = 71,
};

// The instructions that are read here. Operands count from 1, so that 0 is "none".
typedef struct {
    const char *name;
    uint8_t least, defines, refers, string;
} Shape;

static const Shape shapes[] = {
    [OP_NAME] = {"OpName", 2, .refers = 1, .string = 2},
    [OP_EXTENSION] = {"OpExtension", 1, .string = 1},
    [OP_MEMORY_MODEL] = {"OpMemoryModel", .least = 2},
    [OP_ENTRY_POINT] = {"OpEntryPoint", 3, .refers = 2, .string = 3},
    [OP_CAPABILITY] = {"OpCapability", .least = 1},
    [OP_TYPE_BOOL] = {"OpTypeBool", 1, .defines = 1},
    [OP_TYPE_INT] = {"OpTypeInt", 3, .defines = 1},
    [OP_TYPE_FLOAT] = {"OpTypeFloat", 2, .defines = 1},
    [OP_SPEC_TRUE] = {"OpSpecConstantTrue", 2, .defines = 2, .refers = 1},
    [OP_SPEC_FALSE] = {"OpSpecConstantFalse", 2, .defines = 2, .refers = 1},
    [OP_SPEC_CONSTANT] = {"OpSpecConstant", 3, .defines = 2, .refers = 1},
    [OP_FUNCTION] = {"OpFunction", 4, .defines = 2, .refers = 1},
    [OP_DECORATE] = {"OpDecorate", 2, .refers = 1},
};

// Where an ID is defined and named, as indices of words; 0 for nowhere.
typedef struct {
    uint32_t definition, name;
} IdPlaces;

typedef struct {
    SpirvModule *module;
    IdPlaces *ids;
    uint32_t bound;
    size_t capabilities, spec_ids, memory_models;
    bool in_function;
    Error *err;
} Reader;

#define invalid(err, ...)                                                                                    \
    (error_record(err, ERROR_FAILED, 0, "invalid SPIR-V module: " __VA_ARGS__),                              \
     error_note(err, "make the module again; spirv-val lists its faults"))

static SpirvInstruction instruction_at(const SpirvModule *module, size_t at) {
    uint32_t first = module->words[at];
    return (SpirvInstruction){first & 0xffff, module->words + at + 1, (first >> 16) - 1, at};
}

bool spirv_next(SpirvInstruction *op, const SpirvModule *module) {
    size_t at = op->at ? op->at + 1 + op->count : HEADER_WORDS;
    if (at >= module->word_count)
        return false;
    *op = instruction_at(module, at);
    return true;
}

const char *spirv_string(const SpirvInstruction *op, size_t operand) {
    if (operand >= op->count)
        return NULL;
    const char *text = (const char *)(op->operands + operand);
    return memchr(text, 0, (op->count - operand) * 4) ? text : NULL;
}

bool spirv_check_size(uint64_t size, Error *err) {
    return size <= LARGEST_MODULE ||
           error_set(err, "the SPIR-V module is larger than the limit of %d MiB", LARGEST_MODULE >> 20) ||
           error_note(err, "split it into several modules");
}

static bool read_words(SpirvModule *module, Bytes bytes, Error *err) {
    if (!spirv_check_size(bytes.size, err))
        return false;
    if (!file_kind_is_spirv(bytes))
        return invalid(err, "it does not start with the magic number");
    if (bytes.size / 4 < HEADER_WORDS || bytes.size % 4 != 0)
        return invalid(err, "its %zu bytes are not a header and whole words", bytes.size);

    module->words = malloc(bytes.size);
    if (!module->words)
        return error_no_memory(err);
    module->word_count = bytes.size / 4;
    bool swapped = load_u32(bytes.data) != MAGIC;
    for (size_t i = 0; i < module->word_count; i++) {
        uint32_t word = load_u32(bytes.data + i * 4);
        module->words[i] = swapped ? __builtin_bswap32(word) : word;
    }
    return true;
}

static bool read_header(Reader *reader) {
    SpirvModule *module = reader->module;
    const uint32_t *header = module->words;
    module->version = (SpirvVersion){header[1] >> 16 & 0xff, header[1] >> 8 & 0xff};
    if (header[1] & 0xff0000ff || module->version.major == 0)
        return invalid(reader->err, "0x%08x is not a version", header[1]);
    module->generator = header[2] >> 16;
    module->generator_version = header[2] & 0xffff;
    module->flavour = module->generator_version == AMDGCN_GENERATOR_VERSION ? SPIRV_AMDGCN : SPIRV_OPENCL;
    reader->bound = header[3];
    if (reader->bound == 0 || reader->bound > MAX_ID_BOUND)
        return invalid(reader->err, "its ID bound, %u, is not from 1 to %d", reader->bound, MAX_ID_BOUND);
    reader->ids = calloc(reader->bound, sizeof *reader->ids);
    return reader->ids || error_no_memory(reader->err);
}

static bool is_spec_id(const SpirvInstruction *op) {
    return op->opcode == OP_DECORATE && op->operands[1] == DECORATION_SPEC_ID;
}

static bool has_id(const Reader *reader, const SpirvInstruction *op, unsigned operand) {
    return operand == 0 || (op->operands[operand - 1] != 0 && op->operands[operand - 1] < reader->bound);
}

static bool check_shape(Reader *reader, const SpirvInstruction *op) {
    if (op->opcode >= COUNT_OF(shapes) || !shapes[op->opcode].name)
        return true;
    const Shape *shape = &shapes[op->opcode];
    const char *fault = NULL;
    if (op->count < shape->least || (is_spec_id(op) && op->count < 3))
        fault = "has too few operands";
    else if (!has_id(reader, op, shape->defines) || !has_id(reader, op, shape->refers))
        fault = "has an ID outside the module's bound";
    else if (shape->string && !spirv_string(op, shape->string - 1))
        fault = "has a string with no end";
    else if (shape->defines && reader->ids[op->operands[shape->defines - 1]].definition)
        fault = "defines an ID again";
    if (fault)
        return invalid(reader->err, "the %s at byte %zu %s", shape->name, op->at * 4, fault);
    if (shape->defines)
        reader->ids[op->operands[shape->defines - 1]].definition = (uint32_t)op->at;
    return true;
}

static bool index_instruction(Reader *reader, const SpirvInstruction *op) {
    if (!check_shape(reader, op))
        return false;
    reader->capabilities += op->opcode == OP_CAPABILITY;
    reader->memory_models += op->opcode == OP_MEMORY_MODEL;
    reader->spec_ids += is_spec_id(op);
    if (op->opcode == OP_NAME)
        reader->ids[op->operands[0]].name = (uint32_t)op->at + 2;
    if (op->opcode != OP_FUNCTION && op->opcode != OP_FUNCTION_END)
        return true;
    if (reader->in_function == (op->opcode == OP_FUNCTION))
        return invalid(reader->err, "OpFunction and OpFunctionEnd do not pair up at byte %zu", op->at * 4);
    reader->in_function = !reader->in_function;
    return true;
}

// After this pass spirv_next is safe, and so is every operand that `shapes` lists.
static bool index_module(Reader *reader) {
    const SpirvModule *module = reader->module;
    for (size_t at = HEADER_WORDS, length; at < module->word_count; at += length) {
        length = module->words[at] >> 16;
        if (length == 0 || length > module->word_count - at)
            return invalid(reader->err, "the instruction at byte %zu %s", at * 4,
                           length ? "is cut short" : "has a length of 0");
        SpirvInstruction op = instruction_at(module, at);
        if (!index_instruction(reader, &op))
            return false;
    }
    if (reader->in_function)
        return invalid(reader->err, "it ends inside a function");
    if (reader->memory_models != 1)
        return invalid(reader->err, "it has %zu OpMemoryModel instructions, not one", reader->memory_models);
    return true;
}

// The opcode is 0 for an ID that none of `shapes` defines.
static SpirvInstruction definition_of(const Reader *reader, uint32_t id) {
    size_t at = reader->ids[id].definition;
    return at ? instruction_at(reader->module, at) : (SpirvInstruction){0};
}

static bool read_default(SpirvConstant *constant, const Reader *reader, const SpirvInstruction *op) {
    if (op->opcode != OP_SPEC_TRUE && op->opcode != OP_SPEC_FALSE && op->opcode != OP_SPEC_CONSTANT)
        return false;
    SpirvInstruction type = definition_of(reader, op->operands[0]);
    if (op->opcode != OP_SPEC_CONSTANT) {
        constant->scalar = SPIRV_BOOL;
        constant->bits = 1;
        constant->value = op->opcode == OP_SPEC_TRUE;
        return type.opcode == OP_TYPE_BOOL;
    }
    if (type.opcode != OP_TYPE_INT && type.opcode != OP_TYPE_FLOAT)
        return false;
    constant->scalar = type.opcode == OP_TYPE_INT ? SPIRV_INT : SPIRV_FLOAT;
    constant->bits = type.operands[1];
    if (constant->bits == 0 || constant->bits > 64 || op->count != 2 + (constant->bits + 31) / 32)
        return false;
    memcpy(&constant->value, op->operands + 2, (op->count - 2) * 4);
    constant->value &= UINT64_MAX >> (64 - constant->bits);
    return true;
}

static bool add_constant(Reader *reader, const SpirvInstruction *decoration) {
    SpirvModule *module = reader->module;
    SpirvInstruction op = definition_of(reader, decoration->operands[0]);
    size_t name = reader->ids[decoration->operands[0]].name;
    SpirvConstant *constant = &module->constants[module->constant_count++];
    *constant = (SpirvConstant){
        .id = decoration->operands[2], .name = name ? (const char *)(module->words + name) : "", .at = op.at};
    return read_default(constant, reader, &op) ||
           invalid(reader->err, "SpecId %u is not on a scalar specialization constant", constant->id);
}

static bool add_entry_point(Reader *reader, const SpirvInstruction *op) {
    const char *name = spirv_string(op, 2);
    if (definition_of(reader, op->operands[1]).opcode != OP_FUNCTION)
        return invalid(reader->err, "the entry point at byte %zu has no function", op->at * 4);
    if (op->operands[0] != MODEL_KERNEL)
        reader->module->flavour = SPIRV_SHADER;
    strlist_add(&reader->module->kernels, name);
    return true;
}

static bool read_declaration(Reader *reader, const SpirvInstruction *op) {
    SpirvModule *module = reader->module;
    switch (op->opcode) {
    case OP_CAPABILITY:
        module->capabilities[module->capability_count++] = op->operands[0];
        if (op->operands[0] == CAPABILITY_SHADER)
            module->flavour = SPIRV_SHADER;
        return true;
    case OP_EXTENSION: strlist_add(&module->extensions, spirv_string(op, 0)); return true;
    case OP_MEMORY_MODEL:
        module->addressing = op->operands[0];
        module->memory_model = op->operands[1];
        if (module->memory_model != MEMORY_OPENCL)
            module->flavour = SPIRV_SHADER;
        return true;
    case OP_ENTRY_POINT: return add_entry_point(reader, op);
    default: return !is_spec_id(op) || add_constant(reader, op);
    }
}

static bool read_declarations(Reader *reader) {
    SpirvModule *module = reader->module;
    module->capabilities = calloc(reader->capabilities + 1, sizeof *module->capabilities);
    module->constants = calloc(reader->spec_ids + 1, sizeof *module->constants);
    if (!module->capabilities || !module->constants)
        return error_no_memory(reader->err);
    for (SpirvInstruction op = {0}; spirv_next(&op, module);)
        if (!read_declaration(reader, &op))
            return false;
    return strlist_check(&module->extensions, reader->err) && strlist_check(&module->kernels, reader->err);
}

bool spirv_read(SpirvModule *module, Bytes bytes, Error *err) {
    *module = (SpirvModule){0};
    Reader reader = {.module = module, .err = err};
    bool ok = read_words(module, bytes, err) && read_header(&reader) && index_module(&reader) &&
              read_declarations(&reader);
    free(reader.ids);
    if (!ok)
        spirv_free(module);
    return ok;
}

void spirv_free(SpirvModule *module) {
    free(module->words);
    free(module->capabilities);
    free(module->constants);
    strlist_free(&module->extensions);
    strlist_free(&module->kernels);
    *module = (SpirvModule){0};
}

Bytes spirv_bytes(const SpirvModule *module) {
    return (Bytes){(const uint8_t *)module->words, module->word_count * 4};
}
