// NumPy's .npy files: a magic string, a version, a Python dictionary as text, then the elements.
#include "base/text.h"
#include "harness/data/array.h"

#include <inttypes.h>

static const char MAGIC[] = "\x93NUMPY";
enum { MAGIC_SIZE = sizeof MAGIC - 1, LENGTH_OFFSET = MAGIC_SIZE + 2, DATA_ALIGNMENT = 64, WORD_SIZE = 32 };

static const char *const TYPE_CODES[] = {
    [SCALAR_I8] = "i1",  [SCALAR_U8] = "u1",  [SCALAR_I16] = "i2", [SCALAR_U16] = "u2",
    [SCALAR_I32] = "i4", [SCALAR_U32] = "u4", [SCALAR_I64] = "i8", [SCALAR_U64] = "u8",
    [SCALAR_F16] = "f2", [SCALAR_F32] = "f4", [SCALAR_F64] = "f8",
};

static const struct {
    char code;
    const char *name;
} OTHER_KINDS[] = {
    {'c', "complex numbers"}, {'O', "Python objects"}, {'S', "byte strings"}, {'U', "strings"},
    {'V', "raw records"},     {'M', "dates"},          {'m', "time spans"},   {'f', "long doubles"},
};

typedef struct {
    bool big_endian;
    bool fortran_order;
} Layout;

bool npy_has_magic(Bytes file) {
    return file.size >= MAGIC_SIZE && memcmp(file.data, MAGIC, MAGIC_SIZE) == 0;
}

static const char *skip_spaces(const char *text) {
    while (is_space(*text))
        text++;
    return text;
}

// Empty when the key is missing.
static const char *value_of(const char *header, const char *key) {
    const char *found = strstr(header, key);
    const char *colon = found ? strchr(found, ':') : NULL;
    return colon ? skip_spaces(colon + 1) : "";
}

static bool refuse_type(Error *err, const char *code) {
    const char *kind = "an unknown type";
    for (size_t i = 0; i < sizeof OTHER_KINDS / sizeof *OTHER_KINDS; i++)
        if (OTHER_KINDS[i].code == *code)
            kind = OTHER_KINDS[i].name;
    error_set(err, "the array holds %s ('%s')", kind, code);
    return error_note(err, "convert it to integers or floats with NumPy's astype or view");
}

static bool read_type(ScalarType *type, Layout *layout, const char *text, Error *err) {
    if (*text == '[')
        return refuse_type(err, "V");
    if (*text != '\'' && *text != '"')
        return error_set(err, "the .npy header has no element type");
    text++;
    layout->big_endian = *text == '>';
    if (*text && strchr("<>|=", *text))
        text++;
    char code[WORD_SIZE] = {0};
    for (size_t i = 0; i < sizeof code - 1 && is_word_char(text[i]); i++)
        code[i] = text[i];
    bool is_bool = text_equal(code, "b1");
    for (*type = SCALAR_I8; *type <= SCALAR_F64; ++*type)
        if (text_equal(is_bool ? "u1" : code, TYPE_CODES[*type]))
            return true;
    return refuse_type(err, code);
}

static bool read_shape(Array *array, const char *text) {
    if (*text != '(')
        return false;
    for (text = skip_spaces(text + 1); *text != ')';) {
        char digits[WORD_SIZE] = {0};
        for (size_t i = 0; i < sizeof digits - 1 && is_digit(*text); i++)
            digits[i] = *text++;
        if (array->dimensions == MOST_DIMENSIONS ||
            !text_to_unsigned(&array->shape[array->dimensions++], digits, UINT64_MAX))
            return false;
        text = skip_spaces(text + (*text == 'L')); // as Python 2 wrote large numbers
        if (*text != ',' && *text != ')')
            return false;
        text = skip_spaces(text + (*text == ','));
    }
    return true;
}

static bool read_dictionary(Array *array, Layout *layout, const char *header, Error *err) {
    if (!read_type(&array->type, layout, value_of(header, "descr"), err))
        return false;
    const char *order = value_of(header, "fortran_order");
    layout->fortran_order = text_starts_with(order, "True");
    if (!layout->fortran_order && !text_starts_with(order, "False"))
        return error_set(err, "the .npy header has no valid fortran_order");
    return read_shape(array, value_of(header, "shape")) ||
           error_set(err, "the .npy header has no valid shape");
}

static bool split_file(Buffer *header, Bytes *data, Bytes file, Error *err) {
    if (!npy_has_magic(file))
        return error_set(err, "not a .npy file");
    if (file.size < LENGTH_OFFSET + 4)
        return error_set(err, "the .npy header is cut short");
    unsigned version = file.data[MAGIC_SIZE];
    if (version < 1 || version > 3)
        return error_set(err, ".npy version %u is not supported; versions 1 to 3 are", version);
    size_t start = LENGTH_OFFSET + (version == 1 ? 2 : 4);
    size_t length = 0;
    for (size_t i = start; i-- > LENGTH_OFFSET;)
        length = length << 8 | file.data[i];
    if (length > file.size - start)
        return error_set(err, "the .npy header is cut short");
    if (start + length > LONGEST_NPY_HEADER)
        return error_set(err, "the .npy header is larger than the limit of %d MiB", LONGEST_NPY_HEADER >> 20);
    buffer_add(header, file.data + start, length);
    *data = (Bytes){file.data + start + length, file.size - start - length};
    return buffer_check(header, err);
}

static bool check_size(const Array *array, size_t size, Error *err) {
    uint64_t needed = scalar_size(array->type);
    for (unsigned i = 0; i < array->dimensions; i++)
        if (__builtin_mul_overflow(needed, array->shape[i], &needed))
            return error_set(err, "the array's shape is too large");
    return needed == size ||
           error_set(err, "the array's shape needs %" PRIu64 " bytes of data, but it has %zu", needed, size);
}

static size_t fortran_index(const Array *array, size_t c_index) {
    size_t index = 0;
    for (unsigned i = array->dimensions; i-- > 0;) {
        index = index * array->shape[i] + c_index % array->shape[i];
        c_index /= array->shape[i];
    }
    return index;
}

static bool copy_elements(Array *array, Layout layout, Bytes data, Error *err) {
    buffer_add_bytes(&array->data, data);
    if (!buffer_check(&array->data, err))
        return false;
    if (!layout.big_endian && !layout.fortran_order)
        return true;
    size_t size = scalar_size(array->type);
    for (size_t i = 0; i < data.size / size; i++) {
        const uint8_t *from = data.data + size * (layout.fortran_order ? fortran_index(array, i) : i);
        for (size_t byte = 0; byte < size; byte++)
            array->data.data[i * size + byte] = from[layout.big_endian ? size - 1 - byte : byte];
    }
    return true;
}

static bool read_header(Array *array, Layout *layout, Bytes *data, Bytes file, Error *err) {
    *array = (Array){0};
    Buffer header = {0};
    bool ok = split_file(&header, data, file, err) &&
              read_dictionary(array, layout, buffer_text(&header), err) && check_size(array, data->size, err);
    buffer_free(&header);
    return ok;
}

bool npy_read(Array *array, Bytes file, Error *err) {
    Bytes data = {0};
    Layout layout = {0};
    bool ok = read_header(array, &layout, &data, file, err) && copy_elements(array, layout, data, err);
    if (!ok)
        buffer_free(&array->data);
    return ok;
}

bool npy_measure(ScalarType *type, size_t *size, Bytes file, Error *err) {
    Array array;
    Bytes data = {0};
    bool ok = read_header(&array, &(Layout){0}, &data, file, err);
    *type = array.type;
    *size = data.size;
    return ok;
}

bool npy_write(Buffer *out, const Array *array, Error *err) {
    if (!check_size(array, array->data.size, err))
        return false;
    Buffer header = {0};
    buffer_printf(&header, "{'descr': '%c%s', 'fortran_order': False, 'shape': (",
                  scalar_size(array->type) == 1 ? '|' : '<', TYPE_CODES[array->type]);
    for (unsigned i = 0; i < array->dimensions; i++)
        buffer_printf(&header, "%s%" PRIu64, i ? ", " : "", array->shape[i]);
    buffer_add_text(&header, array->dimensions == 1 ? ",), }" : "), }");
    size_t used = LENGTH_OFFSET + 2 + header.size + 1;
    buffer_printf(&header, "%*s\n", (int)((DATA_ALIGNMENT - used % DATA_ALIGNMENT) % DATA_ALIGNMENT), "");
    buffer_add_text(out, MAGIC);
    buffer_add_u16(out, 1); // version 1.0
    buffer_add_u16(out, (uint16_t)header.size);
    buffer_add_bytes(out, buffer_bytes(&header));
    buffer_add_bytes(out, buffer_bytes(&array->data));
    bool ok = buffer_check(&header, err) && buffer_check(out, err);
    buffer_free(&header);
    return ok;
}
