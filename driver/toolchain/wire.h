// Messages between hsacc and its worker. Both ends come from one build, so the format is not stored
// anywhere: a u32 kind, a u32 field count, a u64 size per field, then each field followed by a NUL.
#pragma once

#include "base/buffer.h"

typedef enum {
    // Requests, with their fields and those of the WIRE_DONE that answers them.
    WIRE_CLANG,            // folder, arguments (each ends in NUL), standard input -> log, output, lookups
    WIRE_DESCRIBE,         // -> comgr's version, its ISA names, its LLVM files (one per line)
    WIRE_UNPACK_LIBRARIES, // folder ->
    WIRE_HIPRTC_HEADER,    // library -> header
    WIRE_DECODE,           // processor, code -> a WIRE_INSTRUCTION line for each instruction
    WIRE_DECODE_ALOUD,     // the same, but each line is printed at once, so that it survives a crash
    WIRE_TRANSLATE_SPIRV,  // module -> bitcode, or nothing when comgr cannot
    // Answers.
    WIRE_DONE,
    WIRE_FAILED, // log, reason (empty when the log tells it)
    WIRE_ENDED,  // wait status (an int) of a job process that died
} WireKind;

enum { WIRE_MAX_FIELDS = 4 };

// Begins a line "SIZE TEXT", to tell it from what LLVM prints. A word that is no instruction has no text.
#define WIRE_INSTRUCTION "\1"

typedef struct {
    WireKind kind;
    Bytes fields[WIRE_MAX_FIELDS]; // those not sent are empty; each received one is also a C string
    Buffer storage;
} WireMessage;

bool wire_send(int fd, WireKind kind, const Bytes *fields, size_t count, Error *err);
// Waits for a whole message; an interrupt ends the wait. The caller frees message->storage.
bool wire_receive(WireMessage *message, int fd, Error *err);

// What the worker's control socket carries: one job's connection, and the file for what it prints.
typedef struct {
    int socket;
    int output;
} WireJob;

bool wire_send_job(int control, const WireJob *job, Error *err);
// False when hsacc has closed the socket.
bool wire_receive_job(WireJob *job, int control);

static inline const char *wire_text(const WireMessage *message, size_t field) {
    return (const char *)message->fields[field].data;
}
