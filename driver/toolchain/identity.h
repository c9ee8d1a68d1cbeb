// What a toolchain is, wherever it is installed: one entry for each of its components.
#pragma once

#include "base/hash.h"
#include "base/json.h"
#include "toolchain/compiler.h"

// Files name components by text, so a new one may be added anywhere.
typedef enum {
    COMPONENT_COMGR,
    COMPONENT_LLVM,
    COMPONENT_DEVICE_LIBRARIES,
    COMPONENT_CLANG_HEADERS,
    COMPONENT_HIP_HEADERS,
    COMPONENT_SYSTEM_HEADERS, // all in a hermetic toolchain's usr/include
    COMPONENT_SPIRV_TRANSLATOR,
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

#define ALL_COMPONENTS ((1U << COMPONENT_COUNT) - 1)

typedef struct {
    ComponentIdentity components[COMPONENT_COUNT];
} ToolchainIdentity;

// The components outside `wanted` are left absent.
bool compiler_identify_set(ToolchainIdentity *identity, Compiler *compiler, ComponentSet wanted, Error *err);

// {"comgr": {"version": "2.8", "sha256": "..."}, ...}, without absent components and empty versions. NULL
// when memory ran out.
json_t *identity_to_json(const ToolchainIdentity *identity);
