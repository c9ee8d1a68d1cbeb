// Telling the user, and the summary, what a kernel did wrong.
#pragma once

#include "preload/driver.h"

void report_print(const char *label, const Error *text);
// For a fault that stopped the kernel, which may be NULL.
void report_fault(Driver *driver, const char *kernel, const Error *err);
void report_stop(Driver *driver, uint64_t kernel_object, const LaunchResult *result, const Error *err);
// Each place is reported once by a process.
bool report_was_made(Driver *driver, const FindingPlace *place);
void report_finding(Driver *driver, const Finding *finding);
// For memory whose code is gone, since other code may come to lie there. The caller holds the lock.
void report_forget(Driver *driver, uint64_t address, uint64_t size);
