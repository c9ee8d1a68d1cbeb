#include "harness/typed_arguments.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "harness/parameter.h"
#include "inspect/input_files.h"

typedef struct {
    const Parameter *parameter;
    ArgumentValue *value;
    Array array; // a buffer's content, or a value's bytes
    bool is_buffer;
    uint64_t address;
    const char *input, *output; // paths, or NULL
} Argument;

struct TypedArguments {
    Arena arena;
    Device *device;
    Argument *items;
    ArgumentValue *values;
    size_t count;
};

typedef bool FormReader(Argument *argument, Arena *arena, const char *text, Error *err);

static bool is_npy_path(const char *path) {
    return text_equal(path_suffix(path), ".npy");
}

static bool read_type(ElementType *type, const char *name, Error *err) {
    return element_type_parse(type, name) || error_usage(err, "unknown type '%s'", name) ||
           error_note(err,
                      "types are spelled as in OpenCL C: uchar, int, ulong, half, float, double, float4");
}

static bool check_element_type(const Argument *argument, const char *path, Error *err) {
    const Parameter *parameter = argument->parameter;
    if (!parameter->is_typed || parameter->type.scalar == argument->array.type)
        return true;
    (void)error_usage(err, "%s has %s elements, but the kernel takes %s", path,
                      scalar_name(argument->array.type), parameter->type_name);
    return error_note(err, "make it an array of %s, or use a raw file to pass bytes as they are",
                      scalar_name(parameter->type.scalar));
}

static bool take_raw(Argument *argument, Buffer *content, Error *err) {
    const Parameter *parameter = argument->parameter;
    ScalarType type = parameter->is_typed ? parameter->type.scalar : SCALAR_U8;
    if (content->size % scalar_size(type) != 0)
        return error_set(err, "%s has %zu bytes, which is no whole number of %s elements", argument->input,
                         content->size, scalar_name(type));
    argument->array = (Array){
        .type = type, .shape = {content->size / scalar_size(type)}, .dimensions = 1, .data = *content};
    *content = (Buffer){0};
    return true;
}

static bool read_in(Argument *argument, Arena *arena, const char *path, Error *err) {
    (void)arena;
    argument->input = path;
    argument->is_buffer = argument->parameter->kind == PARAMETER_POINTER;
    Buffer content = {0};
    bool ok = file_read(&content, path, err);
    if (ok && (is_npy_path(path) || npy_has_magic(buffer_bytes(&content))))
        ok = (npy_read(&argument->array, buffer_bytes(&content), err) || error_context(err, "%s", path)) &&
             check_element_type(argument, path, err);
    else if (ok)
        ok = take_raw(argument, &content, err);
    buffer_free(&content);
    return ok;
}

static bool read_inout(Argument *argument, Arena *arena, const char *text, Error *err) {
    const char *colon = strrchr(text, ':');
    if (!colon || colon == text || !colon[1])
        return error_usage(err, "expected inout:FILE:OUT, where OUT receives the result");
    argument->output = colon + 1;
    return read_in(argument, arena, arena_text_n(arena, text, (size_t)(colon - text)), err);
}

// Takes the text up to the next comma off `rest`, which becomes NULL after the last.
static const char *next_item(const char **rest, Arena *arena) {
    const char *start = *rest + strspn(*rest, " ");
    size_t length = strcspn(start, ",");
    *rest = start[length] ? start + length + 1 : NULL;
    return arena_text_n(arena, start, length);
}

// A vector's elements are a last dimension.
static bool make_zeros(Array *array, ElementType type, Arena *arena, const char *shape, Error *err) {
    array->type = type.scalar;
    size_t size = element_size(type);
    while (shape) {
        const char *item = next_item(&shape, arena);
        if (array->dimensions == MOST_DIMENSIONS - 1)
            return error_usage(err, "the shape has too many dimensions");
        uint64_t *length = &array->shape[array->dimensions++];
        if (!text_to_unsigned(length, item, UINT64_MAX))
            return error_usage(err, "'%s' is not a length", item);
        if (__builtin_mul_overflow(size, *length, &size))
            return error_usage(err, "the shape is too large");
    }
    if (type.width > 1)
        array->shape[array->dimensions++] = element_size(type) / scalar_size(type.scalar);
    buffer_add_zeros(&array->data, size);
    return buffer_check(&array->data, err);
}

static bool read_out(Argument *argument, Arena *arena, const char *text, Error *err) {
    const char *colon = strrchr(text, ':');
    const char *bracket = colon ? strchr(colon, '[') : NULL;
    if (!bracket || colon == text || !text_ends_with(text, "]"))
        return error_usage(err, "expected out:FILE:TYPE[SHAPE], as in 'out:c.npy:float[64,64]'");
    argument->is_buffer = true;
    argument->output = arena_text_n(arena, text, (size_t)(colon - text));
    ElementType type;
    return read_type(&type, arena_text_n(arena, colon + 1, (size_t)(bracket - colon - 1)), err) &&
           make_zeros(&argument->array, type, arena, arena_text_n(arena, bracket + 1, strlen(bracket) - 2),
                      err) &&
           (!is_npy_path(argument->output) || check_element_type(argument, argument->output, err));
}

static bool read_local(Argument *argument, Arena *arena, const char *text, Error *err) {
    (void)arena;
    uint64_t size;
    if (!text_to_unsigned(&size, text, UINT32_MAX) || size == 0)
        return error_usage(err, "expected local:BYTES, with at least 1 byte");
    argument->value->size = size;
    return true;
}

static bool read_null(Argument *argument, Arena *arena, const char *text, Error *err) {
    (void)arena;
    *argument->value = (ArgumentValue){&argument->address, sizeof argument->address};
    return !*text || error_usage(err, "nothing may follow 'null'");
}

static bool choose_value_type(ElementType *type, const char **text, const Parameter *parameter, Arena *arena,
                              Error *err) {
    const char *colon = strchr(*text, ':');
    *type = parameter->type;
    if (!colon)
        return parameter->is_typed ||
               error_usage(err, "the file does not tell this %u-byte value's number type",
                           parameter->metadata->size) ||
               error_note(err,
                          "write TYPE:VALUE, as in int:64 or float:0.5, or in:FILE for a struct's bytes");
    const char *name = arena_text_n(arena, *text, (size_t)(colon - *text));
    *text = colon + 1;
    if (!read_type(type, name, err))
        return false;
    return !parameter->is_typed ||
           (type->scalar == parameter->type.scalar && type->width == parameter->type.width) ||
           error_usage(err, "the kernel takes %s, not %s", parameter->type_name, name);
}

static bool read_numbers(Argument *argument, Arena *arena, const char *text, Error *err) {
    ElementType type;
    if (!choose_value_type(&type, &text, argument->parameter, arena, err))
        return false;
    Buffer *data = &argument->array.data;
    unsigned count = 0;
    for (; text; count++) {
        uint8_t bytes[sizeof(uint64_t)];
        if (!scalar_parse(bytes, type.scalar, next_item(&text, arena), err)) {
            err->kind = ERROR_USAGE;
            return false;
        }
        buffer_add(data, bytes, scalar_size(type.scalar));
    }
    if (count != type.width)
        return error_usage(err, "expected %u %s, found %u", type.width,
                           type.width == 1 ? "number" : "numbers", count);
    // OpenCL pads a vector of three, and HIP does not.
    if (argument->parameter->metadata->size == element_size(type))
        buffer_add_zeros(data, element_size(type) - data->size);
    return buffer_check(data, err);
}

static const struct {
    const char *prefix;
    FormReader *read;
    unsigned kinds; // a bit for each ParameterKind that takes this form
} FORMS[] = {
    {"in:", read_in, 1 << PARAMETER_POINTER | 1 << PARAMETER_VALUE},
    {"inout:", read_inout, 1 << PARAMETER_POINTER},
    {"out:", read_out, 1 << PARAMETER_POINTER},
    {"local:", read_local, 1 << PARAMETER_LOCAL},
    {"null", read_null, 1 << PARAMETER_POINTER},
    {"", read_numbers, 1 << PARAMETER_VALUE},
};

static const char *const WANTED[] = {
    [PARAMETER_VALUE] = "a value: NUMBER, NUMBER,NUMBER,... or TYPE:VALUE",
    [PARAMETER_POINTER] = "a buffer: in:FILE, inout:FILE:OUT, out:FILE:TYPE[SHAPE] or null",
    [PARAMETER_LOCAL] = "local memory: local:BYTES",
    [PARAMETER_OTHER] = "an image, sampler, pipe or queue, which cannot be given here",
};

static bool read_argument(Argument *argument, Arena *arena, const char *text, Error *err) {
    const Parameter *parameter = argument->parameter;
    size_t form = 0;
    while (!text_starts_with(text, FORMS[form].prefix))
        form++;
    if (!(FORMS[form].kinds >> parameter->kind & 1))
        return error_usage(err, "the kernel takes %s", WANTED[parameter->kind]);
    if (!FORMS[form].read(argument, arena, text + strlen(FORMS[form].prefix), err))
        return false;
    if (parameter->kind != PARAMETER_VALUE)
        return true;
    const Buffer *data = &argument->array.data;
    *argument->value = (ArgumentValue){data->data, data->size};
    return data->size == parameter->metadata->size ||
           error_usage(err, "the kernel takes %u bytes, not %zu", parameter->metadata->size, data->size);
}

// Finds now what would otherwise lose a file, or the result of a long run.
static bool check_output(TypedArguments *arguments, const Argument *argument, const StrList *sources,
                         Error *err) {
    Arena *arena = &arguments->arena;
    const char *path = argument->output;
    if (folder_exists(path))
        return error_set(err, "%s is a folder", path);
    if (!folder_exists(path_folder(arena, path)))
        return error_set(err, "the folder %s does not exist", path_folder(arena, path));
    const char *place = path_resolve(arena, path);
    for (const Argument *other = arguments->items; other < arguments->items + arguments->count; other++) {
        if (other == argument)
            continue;
        if (other->output && text_equal(place, path_resolve(arena, other->output)) &&
            !text_equal(place, "/dev/null"))
            return error_usage(err, "%s is the output of two arguments", path);
        if (other->input && text_equal(place, path_resolve(arena, other->input)))
            return error_usage(err, "%s would overwrite another argument's input", path);
    }
    return input_check_not_overwritten(sources, path, err);
}

static bool upload(Argument *argument, Device *device, Error *err) {
    const Buffer *data = &argument->array.data;
    *argument->value = (ArgumentValue){&argument->address, sizeof argument->address};
    if (!device_allocate(&argument->address, device, data->size, err) ||
        !device_write(device, argument->address, buffer_bytes(data), err))
        return false;
    if (!argument->input)
        device_mark_unwritten(device, argument->address, data->size);
    return true;
}

static bool refuse_count(const Parameter *parameters, size_t count, size_t given, Error *err) {
    (void)error_usage(err, "the kernel takes %zu argument%s, but --arg gives %zu", count,
                      count == 1 ? "" : "s", given);
    for (size_t i = 0; i < count; i++)
        (void)error_note(err, "argument %zu%s%s is %s", i, *parameters[i].type_name ? ", " : "",
                         *parameters[i].type_name ? parameters[i].type_name : "", WANTED[parameters[i].kind]);
    return false;
}

static bool prepare(TypedArguments *arguments, const Kernel *kernel, const StrList *texts,
                    const StrList *sources, Error *err) {
    Arena *arena = &arguments->arena;
    const Parameter *parameters;
    size_t count;
    if (!parameters_read(&parameters, &count, arena, kernel, err))
        return false;
    if (count != texts->count)
        return refuse_count(parameters, count, texts->count, err);
    arguments->items = arena_alloc(arena, count + 1, sizeof *arguments->items);
    arguments->values = arena_alloc(arena, count + 1, sizeof *arguments->values);
    if (!arguments->items || !arguments->values)
        return error_no_memory(err);
    arguments->count = count;
    for (size_t i = 0; i < count; i++) {
        Argument *argument = &arguments->items[i];
        *argument = (Argument){.parameter = &parameters[i], .value = &arguments->values[i]};
        if (!read_argument(argument, arena, arena_text(arena, texts->items[i]), err))
            return error_context(err, "argument %zu (%s)", i, texts->items[i]);
    }
    for (size_t i = 0; i < count; i++) {
        Argument *argument = &arguments->items[i];
        if ((argument->output && !check_output(arguments, argument, sources, err)) ||
            (argument->is_buffer && !upload(argument, arguments->device, err)))
            return error_context(err, "argument %zu (%s)", i, texts->items[i]);
    }
    return arena_check(arena, err);
}

TypedArguments *typed_arguments_open(Device *device, const Kernel *kernel, const StrList *texts,
                                     const StrList *sources, Error *err) {
    TypedArguments *arguments = calloc(1, sizeof *arguments);
    if (!arguments) {
        (void)error_no_memory(err);
        return NULL;
    }
    arguments->device = device;
    if (prepare(arguments, kernel, texts, sources, err))
        return arguments;
    typed_arguments_close(arguments);
    return NULL;
}

void typed_arguments_close(TypedArguments *arguments) {
    if (!arguments)
        return;
    for (size_t i = 0; i < arguments->count; i++) {
        if (arguments->items[i].address)
            device_release(arguments->device, arguments->items[i].address);
        buffer_free(&arguments->items[i].array.data);
    }
    arena_free(&arguments->arena);
    free(arguments);
}

const ArgumentValue *typed_arguments_values(const TypedArguments *arguments) {
    return arguments->values;
}

static bool save(Argument *argument, Device *device, Error *err) {
    Buffer *data = &argument->array.data;
    if (!device_read(data->data, device, argument->address, data->size, err))
        return false;
    if (!is_npy_path(argument->output))
        return file_write(argument->output, buffer_bytes(data), err);
    Buffer file = {0};
    bool ok =
        npy_write(&file, &argument->array, err) && file_write(argument->output, buffer_bytes(&file), err);
    buffer_free(&file);
    return ok;
}

bool typed_arguments_save(StrList *written, TypedArguments *arguments, Error *err) {
    for (size_t i = 0; i < arguments->count; i++) {
        Argument *argument = &arguments->items[i];
        if (!argument->output)
            continue;
        if (!save(argument, arguments->device, err))
            return false;
        strlist_add(written, argument->output);
    }
    return strlist_check(written, err);
}
