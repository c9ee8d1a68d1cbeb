// Typed data for kernels: element types, numbers as text, and .npy files.
#pragma once

#include "base/buffer.h"

typedef enum {
    SCALAR_I8,
    SCALAR_U8,
    SCALAR_I16,
    SCALAR_U16,
    SCALAR_I32,
    SCALAR_U32,
    SCALAR_I64,
    SCALAR_U64,
    SCALAR_F16,
    SCALAR_F32,
    SCALAR_F64,
} ScalarType;

typedef struct {
    ScalarType scalar;
    unsigned width; // 1, 2, 3, 4, 8 or 16; a vector of 3 takes the room of 4
} ElementType;

size_t scalar_size(ScalarType type);
bool scalar_is_float(ScalarType type);
// As OpenCL spells it: "uint".
const char *scalar_name(ScalarType type);
size_t element_size(ElementType type);
// "float", "uchar4", and the C and NumPy spellings: "unsigned int", "uint32_t", "float32". Where NumPy and
// OpenCL share a name ("int8", "float16"), it is the OpenCL vector.
bool element_type_parse(ElementType *type, const char *name);

// Writes scalar_size bytes. A number that the type cannot hold is an error.
bool scalar_parse(uint8_t *out, ScalarType type, const char *text, Error *err);
// With enough digits to read it back exactly.
void scalar_add_text(Buffer *out, ScalarType type, const uint8_t *value);

enum { MOST_DIMENSIONS = 32, LONGEST_NPY_HEADER = 1 << 20 };

typedef struct {
    ScalarType type;
    uint64_t shape[MOST_DIMENSIONS];
    unsigned dimensions;
    Buffer data; // little-endian, in C order; the owner frees it
} Array;

bool npy_has_magic(Bytes file);
// Converts Fortran order and big-endian data; refuses other types by name. A failure leaves nothing to free.
bool npy_read(Array *array, Bytes file, Error *err);
// Makes the checks of npy_read, and gives the elements' type and their size in bytes without reading them.
bool npy_measure(ScalarType *type, size_t *size, Bytes file, Error *err);
bool npy_write(Buffer *out, const Array *array, Error *err);
