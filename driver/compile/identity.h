// What a toolchain is, wherever it is installed: one entry for each of its components.
#pragma once

#include "compile/compiler.h"

// Files name components by text, so a new one may be added anywhere.
typedef enum {
    COMPONENT_COMGR,
    COMPONENT_LLVM,
    COMPONENT_DEVICE_LIBRARIES,
    COMPONENT_CLANG_HEADERS,
    COMPONENT_HIP_HEADERS,
    COMPONENT_COUNT,
} Component;

typedef unsigned ComponentSet; // of 1 << Component

typedef struct {
    bool present;
    char version[32]; // for people; may be empty
    Digest digest;
} ComponentIdentity;

// "device-libraries"
const char *component_name(Component component);
bool component_by_name(Component *component, const char *name);

// Worked out once and kept in the cache folder until one of the component's files changes. Starts no worker.
bool compiler_identify(ComponentIdentity *identity, Compiler *compiler, Component component, Error *err);
