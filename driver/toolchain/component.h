// The files that make up each component of a toolchain, and their digest.
#pragma once

#include "toolchain/identity.h"

// compiler_identify without its memory of earlier calls.
bool component_identify(ComponentIdentity *identity, const CompilerInfo *info, Component component,
                        Error *err);
// Whether a header below clang's include/ folder counts towards COMPONENT_CLANG_HEADERS. Those of the
// host's run-time libraries do not, since unrelated packages add them.
bool component_has_clang_header(const char *relative_name);
