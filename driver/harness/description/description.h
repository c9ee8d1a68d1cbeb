// A kernel's tests: piglit's program test format, with hsacc's extensions. docs/test-format.md describes it.
#pragma once

#include "base/arena.h"
#include "base/strlist.h"
#include "base/vector.h"
#include "device/image_shape.h"
#include "harness/data/array.h"

typedef enum {
    ARGUMENT_VALUE,
    ARGUMENT_BUFFER,
    ARGUMENT_BUFFER_ARRAY, // `parts` buffers of equal size; the kernel gets an array of their addresses
    ARGUMENT_NULL,         // a null pointer, or for a local pointer `size` bytes of LDS
    ARGUMENT_LOCAL,
    ARGUMENT_IMAGE,
    ARGUMENT_SAMPLER,
} ArgumentKind;

typedef struct {
    bool in_ulp;
    double amount;           // 0 is exact
    uint64_t integer_amount; // for integer types
} Tolerance;

// An argument's arg_in and arg_out lines together.
typedef struct {
    unsigned index;
    ArgumentKind kind;
    uint64_t size; // in bytes, of all parts
    unsigned parts;
    ElementType input_type;
    Bytes input; // `size` bytes, or NULL when there is no arg_in
    bool is_output;
    ElementType output_type;
    Bytes expected; // `size` bytes, or NULL when the values are to come from a reference
    Tolerance tolerance;
    ImageShape image;
    SamplerMode sampler;
} TestArgument;

typedef struct {
    const char *name;
    unsigned line;
    const char *kernel;
    bool expects_failure;
    unsigned dimensions;
    uint32_t global_size[3]; // ones beyond `dimensions`
    uint32_t local_size[3];  // zeros when left open with NULL
    uint64_t global_offset[3];
    uint32_t dynamic_lds;
    const char *expected_output;   // of printf, or NULL
    const TestArgument *arguments; // by index, from 0 and without gaps
    size_t argument_count;
} TestCase;

// A text that the file does not give is NULL.
typedef struct {
    Arena arena;
    const char *path;
    const char *name;
    const char *program; // the path of the source or prebuilt file; `path` itself for tests in a comment
    Bytes inline_source; // of a [program source] section, or NULL
    StrList build_options;
    bool expects_build_failure;
    bool needs_images;
    unsigned clc_version_min, clc_version_max; // 12 for OpenCL C 1.2; 0 when not given
    StrList required_extensions;
    const char *platform_regex, *device_regex;
    VECTOR(TestCase) cases;
} TestDescription;

// Whether a file's content holds tests: it is a .program_test, or has a /*! ... !*/ comment with [config].
bool description_is_present(const char *path, Bytes content);
// Errors name the file and the line. The caller frees the description after a failure too.
bool description_read(TestDescription *description, const char *path, Error *err);
// The same, with the -D and -U flags that ${NAME} refers to.
bool description_read_with(TestDescription *description, const char *path, const StrList *macros, Error *err);
void description_free(TestDescription *description);
