#include "llvm_tools.h"

#include "base/os/parallel.h"
#include "format/object/code_object.h"
#include "format/object/elf_file.h"

#include <sys/mman.h>

enum { R_AMDGPU_ABS64 = 3, NT_AMDGPU_METADATA = 32, AREA_SIZE = 1 << 16 };

static Error err;

static void assert_metadata_note(ElfFile *file) {
    ElfNoteList notes = {0};
    assert_true(elf_file_notes(&notes, file, &err));
    assert_int_equal(notes.count, 1);
    assert_true(bytes_equal(notes.items[0].owner, bytes_of_text("AMDGPU")));
    assert_int_equal(notes.items[0].type, NT_AMDGPU_METADATA);
    assert_true(bytes_contain(notes.items[0].content, "amdhsa.kernels"));
    VECTOR_FREE(&notes);
}

TEST(tables_are_read) {
    ElfFile file;
    assert_true(elf_file_open(&file, link_sample(), &err));
    assert_true(elf_file_section_named(&file, ".text")->header.sh_flags & SHF_EXECINSTR);
    assert_null(elf_file_section_named(&file, ".absent"));
    assert_int_equal(file.segments.items[0].header.p_type, PT_PHDR);
    assert_metadata_note(&file);

    ElfSymbolList symbols = {0};
    ElfRelocationList relocations = {0};
    assert_true(elf_file_symbols(&symbols, &file, elf_file_section_of_type(&file, SHT_DYNSYM), &err));
    assert_true(elf_file_relocations(&relocations, &file, elf_file_section_of_type(&file, SHT_RELA), &err));
    assert_false(elf_file_symbols(&symbols, &file, elf_file_section_named(&file, ".text"), &err));
    assert_contains(err.message, "'.text' is not a symbol table");
    elf_file_close(&file);
    assert_int_equal(relocations.count, 2);
    for (size_t i = 0; i < relocations.count; i++) {
        const char *name = symbols.items[relocations.items[i].symbol].name;
        assert_true(text_equal(name, "needed") || text_equal(name, "optional"));
        assert_int_equal(relocations.items[i].type, R_AMDGPU_ABS64);
    }
    VECTOR_FREE(&symbols);
    VECTOR_FREE(&relocations);
}

TEST(notes_are_found_without_sections) {
    link_sample();
    run_tool("llvm-objcopy-22 --strip-sections k.hsaco bare.hsaco");
    ElfFile file;
    assert_true(elf_file_open(&file, scratch_read("bare.hsaco"), &err));
    assert_int_equal(file.sections.count, 0);
    assert_metadata_note(&file);
    elf_file_close(&file);
}

static bool read_everything(Bytes bytes, Error *error) {
    ElfFile file;
    CodeObject object;
    if (!code_object_read(&object, bytes, error) || !elf_file_open(&file, bytes, error))
        return false;
    StrList names = {0};
    ElfNoteList notes = {0};
    ElfRelocationList relocations = {0};
    const ElfSection *table = elf_file_section_of_type(&file, SHT_RELA);
    bool ok = code_object_list_symbols(&names, &names, &object, error) &&
              elf_file_notes(&notes, &file, error) &&
              (!table || elf_file_relocations(&relocations, &file, table, error));
    strlist_free(&names);
    VECTOR_FREE(&notes);
    VECTOR_FREE(&relocations);
    elf_file_close(&file);
    return ok;
}

// A read-only copy that ends `gap` bytes before unreadable memory, so a write or an overrun faults.
static Bytes guarded(Bytes bytes, size_t gap) {
    static uint8_t *area;
    if (!area)
        area = mmap(NULL, (size_t)2 * AREA_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(area, AREA_SIZE, PROT_READ | PROT_WRITE), 0);
    uint8_t *copy = memcpy(area + AREA_SIZE - gap - bytes.size, bytes.data, bytes.size);
    assert_int_equal(mprotect(area, AREA_SIZE, PROT_READ), 0);
    return (Bytes){copy, bytes.size};
}

typedef struct {
    Bytes bytes;
    bool ok[64];
} Readers;

static void read_in_thread(void *context, size_t index) {
    Readers *readers = context;
    Error error;
    readers->ok[index] = read_everything(readers->bytes, &error);
}

TEST(threads_share_read_only_bytes_at_any_alignment) {
    Bytes sample = link_sample();
    for (size_t gap = 0; gap < 8; gap++) {
        Readers readers = {.bytes = guarded(sample, gap)};
        parallel_for(COUNT_OF(readers.ok), 4, read_in_thread, &readers);
        for (size_t i = 0; i < COUNT_OF(readers.ok); i++)
            assert_true(readers.ok[i]);
    }
}

TEST(every_truncation_is_refused_with_an_offset) {
    Bytes sample = link_sample();
    for (size_t size = SELFMAG; size < sample.size; size++) {
        assert_false(read_everything(guarded((Bytes){sample.data, size}, 0), &err));
        assert_contains(err.message, "at offset 0x");
        assert_contains(err.message, "the file ends");
    }
}

static void damage_each_byte(Bytes sample) {
    uint8_t *data = (uint8_t *)sample.data;
    size_t refused = 0;
    for (size_t i = 0; i < sample.size; i++) {
        const uint8_t original = data[i];
        const uint8_t values[] = {0, 0xff, original ^ 1, original ^ 8};
        for (size_t v = 0; v < COUNT_OF(values); v++) {
            data[i] = values[v];
            err.message[0] = '\0';
            bool ok = read_everything(guarded(sample, 0), &err);
            assert_true(ok || err.message[0]);
            refused += !ok;
        }
        data[i] = original;
    }
    assert_true(refused > 0);
}

TEST(no_damaged_byte_causes_a_crash) {
    damage_each_byte(link_sample());
    damage_each_byte(compile_kernel("gfx900", 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_are_read),
        cmocka_unit_test(notes_are_found_without_sections),
        cmocka_unit_test(threads_share_read_only_bytes_at_any_alignment),
        cmocka_unit_test(every_truncation_is_refused_with_an_offset),
        cmocka_unit_test(no_damaged_byte_causes_a_crash),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
