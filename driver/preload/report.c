#include "preload/report.h"

#include "base/text.h"

#include <stdio.h>

void report_print(const char *label, const Error *text) {
    Buffer out = {0};
    buffer_printf(&out, "hsacc: %s: %s\n", label, text->message);
    Bytes notes = bytes_of_text(text->note);
    for (Bytes line; text_next_line(&line, &notes);)
        buffer_printf(&out, "hsacc: note: %.*s\n", (int)line.size, (const char *)line.data);
    (void)fputs(buffer_text(&out), stderr);
    buffer_free(&out);
}

static void deliver(Driver *driver, const Finding *finding) {
    summary_add(&driver->sandbox, driver->counts, finding);
    if (finding->weight != WEIGHT_WARNING)
        (void)fflush(stdout); // the runtime may be about to abort
    report_print(finding->weight == WEIGHT_WARNING ? "warning" : "error", &finding->text);
}

void report_fault(Driver *driver, const char *kernel, const Error *err) {
    deliver(driver, &(Finding){.place = {NO_CHECK}, .weight = WEIGHT_FAULT, .kernel = kernel, .text = *err});
}

static bool is_listed(const Driver *driver, const FindingPlace *place) {
    for (size_t i = 0; i < driver->reported.count; i++)
        if (finding_place_equal(&driver->reported.items[i], place))
            return true;
    return false;
}

bool report_was_made(Driver *driver, const FindingPlace *place) {
    pthread_mutex_lock(&driver->lock);
    bool was_made = is_listed(driver, place);
    pthread_mutex_unlock(&driver->lock);
    return was_made;
}

void report_finding(Driver *driver, const Finding *finding) {
    pthread_mutex_lock(&driver->lock);
    bool is_new = !is_listed(driver, &finding->place);
    if (is_new)
        (void)VECTOR_PUSH(&driver->reported, finding->place); // without the memory, it is only reported again
    pthread_mutex_unlock(&driver->lock);
    if (is_new)
        deliver(driver, finding);
}

// The kernel is part of the place, since the asserts of many end in one function.
void report_stop(Driver *driver, uint64_t kernel_object, const LaunchResult *result, const Error *err) {
    if (!result->stopped_at)
        report_fault(driver, result->kernel, err);
    else
        report_finding(driver, &(Finding){.place = {NO_CHECK, {kernel_object, result->stopped_at}},
                                          .weight = WEIGHT_FAULT,
                                          .kernel = result->kernel,
                                          .offsets = {0, result->stopped_offset},
                                          .text = *err});
}

void report_forget(Driver *driver, uint64_t address, uint64_t size) {
    for (size_t i = driver->reported.count; i-- > 0;)
        if (driver->reported.items[i].addresses[1] - address < size)
            driver->reported.items[i] = driver->reported.items[--driver->reported.count];
}
