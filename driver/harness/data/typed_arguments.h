// Kernel arguments as a person types them: "64", "float4:1,2,3,4", "in:a.npy", "out:c.npy:float[64,64]".
// docs/running.md describes the forms.
#pragma once

#include "base/strlist.h"
#include "loader/loader.h"

typedef struct TypedArguments TypedArguments;

// Checks the texts against the kernel's parameters, reads the files and puts the buffers on the device.
// `sources` names other files that no output may replace.
TypedArguments *typed_arguments_open(Device *device, const Kernel *kernel, const StrList *texts,
                                     const StrList *sources, Error *err);
// Accepts NULL.
void typed_arguments_close(TypedArguments *arguments);

// One for each text.
const ArgumentValue *typed_arguments_values(const TypedArguments *arguments);
// Writes the output files, and appends the path of each one written.
bool typed_arguments_save(StrList *written, TypedArguments *arguments, Error *err);
