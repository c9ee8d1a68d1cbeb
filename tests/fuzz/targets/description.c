// Test descriptions, in a source's comment or in a file of their own.
#include "fuzz.h"
#include "harness/description/argument_line.h"

// Returns the size of the case's data.
static uint64_t check_case(const TestCase *test) {
    REQUIRE(test->name && test->kernel && test->dimensions >= 1 && test->dimensions <= 3);
    REQUIRE(test->global_size[0] > 0 && test->global_size[1] > 0 && test->global_size[2] > 0);
    uint64_t total = 0;
    for (size_t i = 0; i < test->argument_count; i++) {
        const TestArgument *argument = &test->arguments[i];
        REQUIRE(argument->index == i && argument->parts > 0 && argument->size % argument->parts == 0);
        REQUIRE(!argument->input.data || argument->input.size == argument->size);
        REQUIRE(!argument->expected.data || argument->expected.size == argument->size);
        total += argument->input.size + argument->expected.size;
    }
    return total;
}

void fuzz_one(Bytes input) {
    const char *path = description_is_present("a.cl", input) ? "a.cl" : "a.program_test";
    fuzz_write("four.bin", bytes_of_text("1234"));
    fuzz_write_confined(path, input);
    StrList macros = {0};
    strlist_split(&macros, "-DN=4 -DTYPE=float -DGONE -UGONE", " ");
    TestDescription description;
    Error err;
    bool read = ACCEPTED(description_read_with(&description, path, &macros, &err), &err);
    REQUIRE(read ? description.program || description.inline_source.data : strstr(err.message, path) != NULL);
    uint64_t total = 0;
    for (size_t i = 0; read && i < description.cases.count; i++)
        total += check_case(&description.cases.items[i]);
    REQUIRE(total <= MOST_TEST_DATA);
    description_free(&description);
    strlist_free(&macros);
}
