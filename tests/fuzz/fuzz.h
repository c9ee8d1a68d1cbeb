// What a fuzz target defines, and what it may use.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// Each target defines this. It returns for any input, unless a property does not hold.
void fuzz_one(Bytes input);

// The way in for libFuzzer and for mutate.c.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

_Noreturn void fuzz_fail(const char *file, int line, const char *property);
#define REQUIRE(property) ((property) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #property))

// A call's result. A failure must have described itself.
#define ACCEPTED(call, err) ((err)->message[0] = '\0', (call) || (REQUIRE((err)->message[0]), false))

// For a target with several parsers: the first byte chooses one, which gets the rest.
typedef void FuzzPart(Bytes input);
void fuzz_choose(FuzzPart *const *parts, size_t count, Bytes input);

// The input up to its first NUL, with no room after it for an overrun to hide in. The caller frees it.
char *fuzz_text(Bytes input);

// Reads all the bytes, so that a sanitizer sees a range that is not valid.
void fuzz_touch(Bytes bytes);

// Writes a file in the current folder, which is a private one from the first call on.
void fuzz_write(const char *name, Bytes content);
// The same for a text that may name files: it loses the slashes that would lead out of the folder.
void fuzz_write_confined(const char *name, Bytes text);
