#include "harness/data/argument_form.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"

typedef bool FormReader(TypedArgument *argument, Arena *arena, const char *text, Error *err);

bool is_npy_path(const char *path) {
    return text_equal(path_suffix(path), ".npy");
}

static bool read_type(ElementType *type, const char *name, Error *err) {
    return element_type_parse(type, name) || error_usage(err, "unknown type '%s'", name) ||
           error_note(err,
                      "types are spelled as in OpenCL C: uchar, int, ulong, half, float, double, float4");
}

static bool check_element_type(const TypedArgument *argument, const char *path, Error *err) {
    const Parameter *parameter = argument->parameter;
    if (!parameter->is_typed || parameter->type.scalar == argument->array.type)
        return true;
    (void)error_usage(err, "%s has %s elements, but the kernel takes %s", path,
                      scalar_name(argument->array.type), parameter->type_name);
    return error_note(err, "make it an array of %s, or use a raw file to pass bytes as they are",
                      scalar_name(parameter->type.scalar));
}

static bool take_raw(TypedArgument *argument, Buffer *content, Error *err) {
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

static bool read_in(TypedArgument *argument, Arena *arena, const char *path, Error *err) {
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

// Either name may hold colons, so FILE is the longest start that exists.
static const char *find_input_end(Arena *arena, const char *text) {
    for (size_t length = strlen(text); length-- > 0;)
        if (text[length] == ':' && file_exists(arena_text_n(arena, text, length)))
            return text + length;
    return strrchr(text, ':');
}

static bool read_inout(TypedArgument *argument, Arena *arena, const char *text, Error *err) {
    const char *colon = find_input_end(arena, text);
    if (!colon || colon == text || !colon[1])
        return error_usage(err, "expected inout:FILE:OUT, where OUT receives the result");
    argument->output = colon + 1;
    return read_in(argument, arena, arena_text_n(arena, text, (size_t)(colon - text)), err);
}

// Takes the text up to the next separator off `rest`, which becomes NULL after the last.
static const char *next_field(const char **rest, Arena *arena, const char *separator) {
    const char *start = *rest + strspn(*rest, " ");
    size_t length = strcspn(start, separator);
    *rest = start[length] ? start + length + 1 : NULL;
    return arena_text_n(arena, start, length);
}

static const char *next_item(const char **rest, Arena *arena) {
    return next_field(rest, arena, ",");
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

static bool read_out(TypedArgument *argument, Arena *arena, const char *text, Error *err) {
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

static bool read_local(TypedArgument *argument, Arena *arena, const char *text, Error *err) {
    (void)arena;
    uint64_t size;
    if (!text_to_unsigned(&size, text, UINT32_MAX) || size == 0)
        return error_usage(err, "expected local:BYTES, with at least 1 byte");
    argument->value->size = size;
    return true;
}

static bool read_null(TypedArgument *argument, Arena *arena, const char *text, Error *err) {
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

static bool read_numbers(TypedArgument *argument, Arena *arena, const char *text, Error *err) {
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

// As in NumPy, the width comes last, but for the channels.
static bool measure_image(ImageShape *shape, const Array *array, Error *err) {
    unsigned rank = geometry_rank(shape->geometry);
    unsigned channels = image_texel_size(shape) / image_channel_size(shape);
    bool is_float = shape->type == CHANNEL_FLOAT || shape->type == CHANNEL_HALF_FLOAT;
    bool lists_channels = array->dimensions == rank + 1 && array->shape[rank] == channels;
    if (!lists_channels && (array->dimensions != rank || channels > 1))
        return error_usage(
                   err,
                   "a %s image of this format needs an array of %u dimension%s, and then one of %u channel%s",
                   geometry_name(shape->geometry), rank, rank == 1 ? "" : "s", channels,
                   channels == 1 ? "" : "s") ||
               error_note(err, "a raw file has no shape: use a .npy file");
    if (scalar_size(array->type) != image_channel_size(shape) || scalar_is_float(array->type) != is_float)
        return error_usage(err, "the image's channels are stored as %s of %u bits, not as %s",
                           is_float ? "floats" : "integers", 8 * image_channel_size(shape),
                           scalar_name(array->type));
    uint64_t sizes[3];
    for (unsigned i = 0; i < rank; i++)
        sizes[i] = array->shape[rank - 1 - i];
    return image_shape_set_size(shape, sizes, err);
}

static bool read_image(TypedArgument *argument, Arena *arena, const char *text, Error *err) {
    static const struct {
        const char *prefix;
        FormReader *read;
    } contents[] = {{"in:", read_in}, {"inout:", read_inout}, {"out:", read_out}};
    Geometry geometry;
    if (!geometry_of_type(&geometry, argument->parameter->type_name))
        return error_usage(err, "images of type '%s' cannot be given", argument->parameter->type_name) ||
               error_note(err, "declare the parameter as one of OpenCL's types, such as image2d_t");
    const char *order = next_field(&text, arena, ":");
    const char *type = text ? next_field(&text, arena, ":") : NULL;
    for (size_t i = 0; text && i < COUNT_OF(contents); i++)
        if (text_starts_with(text, contents[i].prefix))
            return image_shape_parse(&argument->image, geometry_name(geometry), order, type, err) &&
                   contents[i].read(argument, arena, text + strlen(contents[i].prefix), err) &&
                   measure_image(&argument->image, &argument->array, err);
    return error_usage(
        err, "expected image:ORDER:TYPE and in:, inout: or out:, as in 'image:RGBA:UNORM_INT8:in:a.npy'");
}

static bool read_sampler(TypedArgument *argument, Arena *arena, const char *text, Error *err) {
    const char *addressing = next_field(&text, arena, ":");
    const char *filter = text ? next_field(&text, arena, ":") : NULL;
    if (!filter || (text && !text_equal(text, "normalized")))
        return error_usage(err,
                           "expected sampler:ADDRESSING:FILTER[:normalized], as in 'sampler:CLAMP:LINEAR'");
    return sampler_mode_parse(&argument->sampler, addressing, filter, text != NULL, err);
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
    {"image:", read_image, 1 << PARAMETER_IMAGE},
    {"sampler:", read_sampler, 1 << PARAMETER_SAMPLER},
    {"null", read_null, 1 << PARAMETER_POINTER},
    {"", read_numbers, 1 << PARAMETER_VALUE},
};

static const char *const WANTED[] = {
    [PARAMETER_VALUE] = "a value: NUMBER, NUMBER,NUMBER,... or TYPE:VALUE",
    [PARAMETER_POINTER] = "a buffer: in:FILE, inout:FILE:OUT, out:FILE:TYPE[SHAPE] or null",
    [PARAMETER_LOCAL] = "local memory: local:BYTES",
    [PARAMETER_IMAGE] = "an image: image:ORDER:TYPE: and then in:, inout: or out: as for a buffer",
    [PARAMETER_SAMPLER] = "a sampler: sampler:ADDRESSING:FILTER[:normalized]",
    [PARAMETER_OTHER] = "a pipe or queue, which cannot be given here",
};

const char *argument_form_wanted(ParameterKind kind) {
    return WANTED[kind];
}

bool argument_form_read(TypedArgument *argument, Arena *arena, const char *text, Error *err) {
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
