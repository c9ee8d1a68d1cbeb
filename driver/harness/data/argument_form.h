// The text of one --arg: a value, in:, inout:, out:, local:, null, image: or sampler:.
#pragma once

#include "harness/data/parameter.h"
#include "loader/loader.h"

typedef struct {
    const Parameter *parameter;
    ArgumentValue *value;
    Array array; // a buffer's or an image's content, or a value's bytes
    bool is_buffer;
    ImageShape image;
    SamplerMode sampler;
    uint64_t address;
    const char *input, *output; // paths, or NULL
} TypedArgument;

// The caller has set `parameter` and `value`, and frees the array after a failure too. Borrows `text`.
bool argument_form_read(TypedArgument *argument, Arena *arena, const char *text, Error *err);
// The forms that suit a parameter, for messages.
const char *argument_form_wanted(ParameterKind kind);
bool is_npy_path(const char *path);
