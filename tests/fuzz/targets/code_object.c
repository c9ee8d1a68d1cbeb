// Code objects: the header, symbols, metadata, descriptors and the build record.
#include "format/object/descriptor.h"
#include "format/object/elf_file.h"
#include "format/object/functions.h"
#include "format/object/metadata.h"
#include "fuzz.h"
#include "record/record.h"

static void check_metadata(const CodeObject *object) {
    Metadata metadata;
    Error err;
    if (!ACCEPTED(metadata_read(&metadata, object, &err), &err))
        return;
    for (size_t i = 0; i < metadata.kernel_count; i++) {
        const Kernel *kernel = &metadata.kernels[i];
        for (size_t a = 0; a < kernel->argument_count; a++)
            REQUIRE((uint64_t)kernel->arguments[a].offset + kernel->arguments[a].size <=
                    kernel->kernarg_size);
        Descriptor descriptor;
        (void)ACCEPTED(descriptor_read(&descriptor, object, kernel->symbol, &err), &err);
    }
    metadata_free(&metadata);
}

static void check_symbols(const CodeObject *object) {
    StrList names = {0};
    FunctionList functions = {0};
    Error err;
    (void)ACCEPTED(code_object_list_symbols(&names, &names, object, &err), &err);
    bool listed = ACCEPTED(functions_list(&functions, object, &err), &err);
    for (size_t i = 0; listed && i < functions.count; i++) {
        fuzz_touch(functions.items[i].code);
        fuzz_touch(functions.items[i].descriptor);
        REQUIRE(i == 0 || functions.items[i - 1].section <= functions.items[i].section);
    }
    VECTOR_FREE(&functions);
    strlist_free(&names);
}

// A file that takes a record must still be a valid one.
static void check_record(Bytes input) {
    Record record = {0};
    Buffer copy = {0};
    Error err;
    buffer_add_bytes(&copy, input);
    if (ACCEPTED(record_read(&record, input, &err), &err) &&
        ACCEPTED(record_write(&copy, &record, &err), &err)) {
        ElfFile file;
        REQUIRE(elf_file_open(&file, buffer_bytes(&copy), &err));
        elf_file_close(&file);
    }
    buffer_free(&copy);
    record_free(&record);
}

void fuzz_one(Bytes input) {
    CodeObject object;
    Error err;
    if (!ACCEPTED(code_object_read(&object, input, &err), &err))
        return;
    check_metadata(&object);
    check_symbols(&object);
    check_record(input);
}
