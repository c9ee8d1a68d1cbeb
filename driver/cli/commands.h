// The subcommands. Each parses its arguments, calls the library, prints, and returns the exit status.
#pragma once

#include "base/strlist.h"

typedef enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 } ExitStatus;

// As in cmp.
#define EXIT_DIFFERENT EXIT_FAILED
#define EXIT_NOT_COMPARED EXIT_USAGE

typedef ExitStatus Command(const StrList *arguments);

Command command_build;
Command command_bundle;
Command command_cache;
Command command_compile;
Command command_devices;
Command command_diff;
Command command_disasm;
Command command_extract;
Command command_inspect;
Command command_run;
Command command_sim;
Command command_targets;
Command command_test;
Command command_toolchain;
Command command_verify;
Command command_toolchain_pin;
Command command_toolchain_show;

// Sets the error for a source with no -mcpu. Returns false.
bool report_no_target(const char *toolchain, Error *err);

// One line for each subcommand, for the main help text.
void commands_add_summary(Buffer *out);
