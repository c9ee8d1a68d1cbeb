// The small binary formats: cache entries, facts, the journal and printf buffers.
// A checksum is made to fit, so that damage reaches the reader behind it.
#include "build/cache/cache_entry.h"
#include "fuzz.h"
#include "loader/device_printf.h"
#include "loader/printf_format.h"
#include "project/journal.h"
#include "project/resources.h"

#include <stdlib.h>
#include <zlib.h>

static void read_facts(Bytes input) {
    Facts facts = {0}, again = {0};
    Buffer written = {0};
    if (facts_read(&facts, input)) {
        facts_write(&written, &facts);
        REQUIRE(facts_read(&again, buffer_bytes(&written)) && again.list.count == facts.list.count);
    }
    buffer_free(&written);
    facts_free(&again);
    facts_free(&facts);
}

static void read_cache_entry(Bytes input) {
    Bytes stale, key_size, key_text;
    if (!bytes_take(&stale, &input, sizeof(Digest)))
        return;
    Buffer entry = {0};
    buffer_add(&entry, hash_bytes(input).hex, sizeof(Digest));
    buffer_add_bytes(&entry, input);
    CacheKey key = {0};
    if (bytes_take(&key_size, &input, sizeof(uint64_t)) && bytes_take(&key_text, &input, sizeof(Digest) - 1))
        memcpy(key.whole.hex, key_text.data, key_text.size);
    JobResult result = {0}, again = {0};
    if (cache_entry_read(&result, &key, buffer_bytes(&entry))) {
        buffer_truncate(&entry, 0);
        cache_entry_write(&entry, &key, &result, NULL);
        REQUIRE(cache_entry_read(&again, &key, buffer_bytes(&entry)));
        REQUIRE(bytes_equal(buffer_bytes(&again.output), buffer_bytes(&result.output)));
        REQUIRE(again.facts.list.count == result.facts.list.count);
    }
    job_result_free(&again);
    job_result_free(&result);
    buffer_free(&entry);
}

static void read_journal(Bytes input) {
    Buffer file = {0};
    Bytes frame, body;
    if (bytes_take(&body, &input, strlen("hsacc journal 1\n")))
        buffer_add_bytes(&file, body);
    while (bytes_take(&frame, &input, 8) && bytes_take(&body, &input, load_u32(frame.data))) {
        buffer_add_u32(&file, (uint32_t)body.size);
        buffer_add_u32(&file, (uint32_t)crc32_z(0, body.data, body.size));
        buffer_add_bytes(&file, body);
        KernelResources resources;
        while (resources_next(&resources, &body))
            fuzz_touch(bytes_of_text(resources.kernel));
    }
    buffer_add_bytes(&file, input);
    fuzz_write(".hsacc/a.journal", buffer_bytes(&file));
    Error err;
    Journal *journal = journal_open(".", &err);
    REQUIRE(journal);
    journal_close(journal);
    buffer_free(&file);
}

// A format as the metadata has it, a NUL, and the buffer's records.
static void print_values(Bytes input) {
    static uint8_t buffer[PRINTF_BUFFER_SIZE];
    const char *format;
    if (!bytes_take_text(&format, &input) || input.size > sizeof buffer / 2)
        return;
    Buffer out = {0};
    printf_format(&out, format, (PrintfValues){input, NULL});
    REQUIRE(strchr(format, '%') || bytes_equal(buffer_bytes(&out), bytes_of_text(format)));
    buffer_free(&out);

    uint32_t used = (uint32_t)input.size;
    printf_buffer_init(buffer);
    memcpy(buffer, &used, sizeof used);
    memcpy(buffer + 2 * sizeof used, input.data, input.size);
    const Metadata metadata = {.printf_formats = &format, .printf_count = 1};
    Error err;
    (void)ACCEPTED(printf_buffer_print(buffer, &metadata, (PrintSink){0}, &err), &err);
}

void fuzz_one(Bytes input) {
    static FuzzPart *const parts[] = {read_facts, read_cache_entry, read_journal, print_values};
    fuzz_choose(parts, COUNT_OF(parts), input);
}
