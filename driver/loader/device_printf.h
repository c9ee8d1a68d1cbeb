// The two ways in which kernels print. Both work on memory that the host and the device share.
#pragma once

#include "loader/loader.h"

// OpenCL, and HIP under -mprintf-kind=buffered: a kernel appends records to hidden_printf_buffer, which is
// read after it ends.
enum { PRINTF_BUFFER_SIZE = 1 << 20 };

// Prepares PRINTF_BUFFER_SIZE bytes.
void printf_buffer_init(uint8_t *buffer);
// Kernels can overwrite the buffer, so nothing in it is trusted.
bool printf_buffer_print(const uint8_t *buffer, const Metadata *metadata, PrintSink print, Error *err);

// HIP: a running kernel puts packets into hidden_hostcall_buffer, and waits for the host to answer.
typedef struct Hostcall Hostcall;

// `waves` is the most that the device runs at once.
size_t hostcall_buffer_size(uint32_t waves);
// `buffer` is that much shared memory, which kernels see at `address`.
Hostcall *hostcall_open(uint8_t *buffer, uint64_t address, uint32_t waves, PrintSink print, Error *err);
// Answers the packets that are waiting. Call it again and again while the kernel runs; any thread may.
void hostcall_serve(Hostcall *hostcall);
// Frees it. False when a kernel asked for a service that is not provided. Accepts NULL.
bool hostcall_close(Hostcall *hostcall, Error *err);
