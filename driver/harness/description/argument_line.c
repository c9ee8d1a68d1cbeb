#include "harness/description/argument_line.h"

#include "base/half.h"
#include "base/os/file_map.h"
#include "base/os/path.h"
#include "base/random.h"
#include "base/text.h"
#include "harness/description/image_words.h"
#include "harness/description/word.h"

#include <inttypes.h>
#include <sys/stat.h>

enum { MOST_INDEX = 4095, MOST_PARTS = 65536 };

// The data of one line. Its values are counted without the padding of vectors of 3.
typedef struct {
    ElementType type;
    uint64_t count;
    uint64_t size;
    uint8_t *bytes;
} Values;

static uint8_t *value_at(const Values *values, uint64_t index) {
    return values->bytes +
           (values->type.width == 3 ? index + index / 3 : index) * scalar_size(values->type.scalar);
}

static void store_real(uint8_t *out, ScalarType type, double value) {
    uint64_t bits = type == SCALAR_F16   ? half_of_double(value)
                    : type == SCALAR_F32 ? float_bits((float)value)
                                         : double_bits(value);
    memcpy(out, &bits, scalar_size(type));
}

// Not scalar_parse: piglit's tests rely on integers that wrap around and on floats that overflow.
static bool store_literal(uint8_t *out, ScalarType type, const char *word, Error *err) {
    double real;
    uint64_t integer;
    if (scalar_is_float(type) && word_to_real(&real, word)) {
        store_real(out, type, real);
        return true;
    }
    if (!scalar_is_float(type) && word_to_integer(&integer, word)) {
        memcpy(out, &integer, scalar_size(type));
        return true;
    }
    error_record(err, ERROR_FAILED, 0, "'%.80s' is not a value of type %s", word, scalar_name(type));
    static const char *const keywords[] = {"repeat", "random", "file", "reference", "tolerance", "NULL"};
    Suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        suggestion_offer(&suggestion, keywords[i]);
    if (suggestion.best && !text_equal(suggestion.best, word))
        return error_note(err, "did you mean '%s'?", suggestion.best);
    return false;
}

static bool at_end_of_values(char *rest) {
    while (is_space(*rest))
        rest++;
    return !*rest || (*rest == 't' && word_accept(&rest, "tolerance"));
}

static bool read_list(Values *values, char **rest, bool repeats, Error *err) {
    uint64_t given = 0;
    for (; !at_end_of_values(*rest); given++) {
        uint8_t surplus[sizeof(uint64_t)];
        uint8_t *out = given < values->count ? value_at(values, given) : surplus;
        if (!store_literal(out, values->type.scalar, word_take(rest), err))
            return false;
    }
    if (repeats && given == 0)
        return error_set(err, "'repeat' needs at least one value");
    if (!repeats && given != values->count) {
        error_record(err, ERROR_FAILED, 0, "expected %" PRIu64 " value%s, found %" PRIu64, values->count,
                     values->count == 1 ? "" : "s", given);
        if (given < values->count)
            return error_note(err, "end a line with \\ to continue it; in a buffer, 'repeat' repeats values");
        return false;
    }
    size_t size = scalar_size(values->type.scalar);
    for (uint64_t i = given; i < values->count; i++)
        memcpy(value_at(values, i), value_at(values, i - given), size);
    return true;
}

static void fill_random(Values *values, uint64_t seed) {
    ScalarType type = values->type.scalar;
    for (uint64_t i = 0; i < values->count; i++) {
        uint64_t bits = random_next(&seed);
        if (scalar_is_float(type))
            store_real(value_at(values, i), type, (double)(bits >> 11) * 0x1p-52 - 1);
        else
            memcpy(value_at(values, i), &bits, scalar_size(type));
    }
}

static bool make_room(Values *values, ArgumentStore *store, Error *err) {
    values->bytes = arena_alloc(store->arena, values->size, 1);
    return values->bytes || error_no_memory(err);
}

// A file may hold vectors of 3 with or without their padding.
static bool check_data(const Values *values, ScalarType type, size_t size, Error *err) {
    ScalarType wanted = values->type.scalar;
    uint64_t unpadded = values->count * scalar_size(wanted);
    if (type != wanted)
        return error_set(err, "holds values of type %s, but the argument's type is %s", scalar_name(type),
                         scalar_name(wanted));
    return size == values->size || size == unpadded ||
           error_set(err, "holds %zu bytes of data, but %" PRIu64 " values of type %s take %" PRIu64, size,
                     values->count, scalar_name(wanted), unpadded);
}

static void copy_data(Values *values, Bytes data) {
    size_t size = scalar_size(values->type.scalar);
    if (data.size == values->size) {
        memcpy(values->bytes, data.data, data.size);
        return;
    }
    for (uint64_t i = 0; i < values->count; i++)
        memcpy(value_at(values, i), data.data + i * size, size);
}

// No memory is taken for a file that does not fit the argument.
static bool copy_file(Values *values, ArgumentStore *store, Bytes file, bool is_npy, Error *err) {
    ScalarType type = values->type.scalar;
    size_t size = file.size;
    Array array = {0};
    bool ok = (!is_npy || npy_measure(&type, &size, file, err)) && check_data(values, type, size, err) &&
              make_room(values, store, err) && (!is_npy || npy_read(&array, file, err));
    if (ok)
        copy_data(values, is_npy ? buffer_bytes(&array.data) : file);
    buffer_free(&array.data);
    return ok;
}

// Comes before mapping, which a cap on address space can refuse. Mapping reports a file that is missing.
static bool check_data_file(const char *path, Error *err) {
    struct stat status;
    if (stat(path, &status) != 0)
        return true;
    // A pipe or a device may never end.
    if (!S_ISREG(status.st_mode))
        return error_set(err, "'%s' is not a regular file", path);
    return status.st_size <= MOST_TEST_DATA + LONGEST_NPY_HEADER ||
           error_set(err, "'%s' is larger than the limit of %d MiB for a file's tests", path,
                     MOST_TEST_DATA >> 20);
}

static bool read_data_file(Values *values, ArgumentStore *store, const char *name, Error *err) {
    if (!*name)
        return error_set(err, "'file' needs the name of a .npy or raw file");
    const char *path = path_join(store->arena, store->folder, name);
    FileMap map = {0};
    if (!check_data_file(path, err) || !file_map_open(&map, path, err))
        return false;
    bool is_npy = text_ends_with(name, ".npy") || npy_has_magic(map.bytes);
    bool ok = copy_file(values, store, map.bytes, is_npy, err);
    file_map_close(&map);
    return ok || error_context(err, "%s", path);
}

static bool reserve(ArgumentStore *store, uint64_t size, Error *err) {
    if (size > MOST_TEST_DATA - store->used)
        return error_set(err,
                         "the tests of one file may hold %d MiB of data; use smaller buffers or more files",
                         MOST_TEST_DATA >> 20);
    store->used += size;
    return true;
}

static bool read_data(Values *values, const TestArgument *argument, ArgumentStore *store, char **rest,
                      Error *err) {
    if (word_accept(rest, "file"))
        return read_data_file(values, store, word_take(rest), err);
    if (!make_room(values, store, err))
        return false;
    if (word_accept(rest, "random") || word_accept(rest, "RANDOM")) {
        if (argument->is_output)
            return error_set(err, "expected values cannot be random");
        fill_random(values, argument->index);
        return true;
    }
    return read_list(values, rest, word_accept(rest, "repeat") || word_accept(rest, "REPEAT"), err);
}

static bool read_tolerance(Tolerance *tolerance, ScalarType type, char **rest, Error *err) {
    const char *amount = word_take(rest);
    tolerance->in_ulp = word_accept(rest, "ulp");
    if (scalar_is_float(type)) {
        if (!word_to_real(&tolerance->amount, amount) || !(tolerance->amount >= 0))
            return error_set(err, "a tolerance must be a number from 0 up, not '%.80s'", amount);
        return true;
    }
    if (tolerance->in_ulp)
        return error_set(err, "type %s has no ulp; give the tolerance as a plain number", scalar_name(type));
    if (!word_to_count(&tolerance->integer_amount, amount, UINT64_MAX, "an integer's tolerance", err))
        return false;
    tolerance->amount = (double)tolerance->integer_amount;
    return true;
}

static bool read_type(ElementType *type, const char *word, Error *err) {
    if (element_type_parse(type, word))
        return true;
    static const char *const kinds[] = {"buffer", "local", "image", "sampler"};
    Suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        suggestion_offer(&suggestion, kinds[i]);
    for (int scalar = SCALAR_I8; scalar <= SCALAR_F64; scalar++)
        suggestion_offer(&suggestion, scalar_name((ScalarType)scalar));
    error_record(err, ERROR_FAILED, 0, "unknown type '%.80s'", word);
    if (strchr(word, '['))
        return error_note(err, "an array is written as in 'buffer float[4] 1 2 3 4'");
    if (suggestion.best)
        return error_note(err, "did you mean '%s'?", suggestion.best);
    return error_note(err, "types are spelled as in OpenCL C: int, uchar4, float");
}

// Cuts "[N]" off the end of `word`.
static bool read_length(uint64_t *length, char *word, uint64_t most, Error *err) {
    char *open = strchr(word, '[');
    if (!open || !text_ends_with(open, "]"))
        return error_set(err, "expected a length in brackets, as in 'float[4]', not '%.80s'", word);
    open[strlen(open) - 1] = '\0';
    *open = '\0';
    if (!word_to_count(length, open + 1, most, "a length", err))
        return false;
    return *length > 0 ||
           error_set(err, "a length must be at least 1; 'buffer int[1] NULL' is a null pointer");
}

// An image has one element for each texel.
static bool read_image_shape(Values *values, TestArgument *argument, char **rest, Error *err) {
    argument->kind = ARGUMENT_IMAGE;
    if (!image_words_take(&argument->image, *rest, err))
        return false;
    const char *name = word_take(rest);
    if (!read_type(&values->type, name, err))
        return false;
    unsigned texel_size = image_texel_size(&argument->image);
    if (values->type.width * scalar_size(values->type.scalar) != texel_size)
        return error_set(err, "the image's texels have %u bytes, which the type %s does not match",
                         texel_size, name) ||
               error_note(err, "give the values as they are stored, such as uchar4 for RGBA and UNORM_INT8");
    values->size = argument->size = image_size(&argument->image);
    values->count = values->size / scalar_size(values->type.scalar);
    return true;
}

// Reads "TYPE", "buffer TYPE[N]", "buffers[P] TYPE[N]" or "image TYPE", of which `word` is the first word.
static bool read_shape(Values *values, TestArgument *argument, char *word, char **rest, Error *err) {
    if (text_equal(word, "image"))
        return read_image_shape(values, argument, rest, err);
    uint64_t parts = 1;
    uint64_t length = 1;
    if (text_starts_with(word, "buffers")) {
        argument->kind = ARGUMENT_BUFFER_ARRAY;
        if (!read_length(&parts, word, MOST_PARTS, err))
            return false;
    } else if (text_equal(word, "buffer")) {
        argument->kind = ARGUMENT_BUFFER;
    }
    if (argument->kind != ARGUMENT_VALUE) {
        word = word_take(rest);
        if (!read_length(&length, word, MOST_TEST_DATA, err))
            return false;
    }
    if (!read_type(&values->type, word, err))
        return false;
    values->count = parts * length * values->type.width;
    values->size = argument->size = parts * length * element_size(values->type);
    argument->parts = (unsigned)parts;
    return true;
}

static bool read_input(TestArgument *argument, Values *values, ArgumentStore *store, char **rest,
                       Error *err) {
    argument->input_type = values->type;
    if (word_accept(rest, "NULL") || word_accept(rest, "null")) {
        if (argument->kind == ARGUMENT_IMAGE)
            return error_set(err, "an image cannot be NULL");
        argument->kind = ARGUMENT_NULL;
        return true;
    }
    if (word_accept(rest, "reference"))
        return error_set(err, "only arg_out can take its values from a reference");
    if (!read_data(values, argument, store, rest, err))
        return false;
    argument->input = (Bytes){values->bytes, values->size};
    return !word_accept(rest, "tolerance") || error_set(err, "only arg_out can have a tolerance");
}

static bool read_output(TestArgument *argument, Values *values, ArgumentStore *store, char **rest,
                        Error *err) {
    argument->output_type = values->type;
    if (argument->kind == ARGUMENT_VALUE)
        return error_set(err, "arg_out must be a buffer, as in 'arg_out: 0 buffer int[1] 42'");
    if (!word_accept(rest, "reference")) {
        if (!read_data(values, argument, store, rest, err))
            return false;
        argument->expected = (Bytes){values->bytes, values->size};
    }
    return !word_accept(rest, "tolerance") ||
           read_tolerance(&argument->tolerance, values->type.scalar, rest, err);
}

static bool read_local(TestArgument *argument, char **rest, Error *err) {
    argument->kind = ARGUMENT_LOCAL;
    if (argument->is_output)
        return error_set(err, "local memory cannot be read back; give it as arg_in");
    return word_to_count(&argument->size, word_take(rest), UINT32_MAX, "the size of local memory", err);
}

static bool read_sampler(TestArgument *argument, char **rest, Error *err) {
    argument->kind = ARGUMENT_SAMPLER;
    if (argument->is_output)
        return error_set(err, "a sampler cannot be read back; give it as arg_in");
    return sampler_words_take(&argument->sampler, rest, err);
}

bool argument_line_parse(TestArgument *argument, ArgumentStore *store, char *text, bool is_output,
                         Error *err) {
    uint64_t index;
    if (!word_to_count(&index, word_take(&text), MOST_INDEX, "an argument's index", err))
        return false;
    *argument = (TestArgument){.index = (unsigned)index, .parts = 1, .is_output = is_output};
    char *word = word_take(&text);
    Values values = {0};
    bool ok = text_equal(word, "local") ? read_local(argument, &text, err)
              : text_equal(word, "sampler")
                  ? read_sampler(argument, &text, err)
                  : read_shape(&values, argument, word, &text, err) && reserve(store, values.size, err) &&
                        (is_output ? read_output : read_input)(argument, &values, store, &text, err);
    if (!ok)
        return false;
    word = word_take(&text);
    if (!*word)
        return true;
    error_record(err, ERROR_FAILED, 0, "unexpected '%.80s' at the end of the argument", word);
    return is_output ? error_note(err, "only 'tolerance N' or 'tolerance N ulp' may follow the values")
                     : false;
}
