// Formats and buffers that no compiler would produce.
#include "loader/device_printf.h"
#include "loader/printf_format.h"
#include "unit.h"

#include <stdlib.h>

static void assert_formats(const char *format, const char *expected) {
    static const uint64_t values[] = {7, 0x4141414141414141};
    Buffer out = {0};
    printf_format(&out, format, (PrintfValues){.data = {(const uint8_t *)values, sizeof values}});
    assert_string_equal(buffer_text(&out), expected);
    buffer_free(&out);
}

TEST(bad_conversions_are_copied_as_text) {
    assert_formats("%n %c", "%n A");
    assert_formats("%d %c %d %s", "7 A %d %s");
    assert_formats("%d %s", "7 %s"); // the string has no end
    assert_formats("%99999999999d %c", "%99999999999d A");
    assert_formats("%d %.*d", "7 %.*d");
    assert_formats("%1$d %m %v99d %", "%1$d %m %v99d %");
    assert_formats("%-+-+-+-+-+-+3d|", "+7 |");
}

TEST(damaged_buffers_are_errors) {
    const char *const formats[] = {"junk", "1:1:4:%d"};
    const Metadata metadata = {.printf_formats = formats, .printf_count = COUNT_OF(formats)};
    // The bytes used, the capacity and a record's ID.
    const uint32_t starts[][3] = {{UINT32_MAX, 0, 1}, {8, 0, 2}, {4, 0, 1}, {2, 0, 1}};
    static uint8_t buffer[PRINTF_BUFFER_SIZE];
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        Error err = {0};
        memcpy(buffer, starts[i], sizeof starts[i]);
        assert_false(printf_buffer_print(buffer, &metadata, (PrintSink){0}, &err));
        assert_contains(err.message, "damaged");
    }
}

// Offsets are those of the device library's buffer_t and header_t.
static void assert_packet_fails(uint32_t service, uint64_t descriptor, const char *cause) {
    Error err = {0};
    uint64_t *buffer = calloc(1, hostcall_buffer_size(2048));
    assert_non_null(buffer);
    Hostcall *hostcall = hostcall_open((uint8_t *)buffer, 0, 2048, (PrintSink){0}, &err);
    uint64_t *header = buffer + buffer[0] / 8;
    header[0] = buffer[4] = buffer[3]; // the ready stack, as a loop
    header[1] = 1;
    header[2] = 1ULL << 32 | service;
    buffer[buffer[1] / 8] = descriptor;
    hostcall_serve(hostcall);
    assert_int_equal(header[2], service); // answered, so the wave goes on
    assert_false(hostcall_close(hostcall, &err));
    assert_contains(err.message, cause);
    free(buffer);
}

TEST(bad_hostcalls_are_answered_and_reported) {
    assert_packet_fails(3, 0, "malloc");
    assert_packet_fails(2, 5 << 8, "had not begun");
    assert_packet_fails(2, 3, "no format");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_conversions_are_copied_as_text),
        cmocka_unit_test(damaged_buffers_are_errors),
        cmocka_unit_test(bad_hostcalls_are_answered_and_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
