// LLVM's own assembler, disassembler and linker make the inputs and judge the cut libraries.
#include "scratch.h"

#include "base/os/process.h"
#include "base/text.h"
#include "ir/bitcode/library_cut.h"
#include "ir/bitcode/library_index.h"

static const char LIBRARY[] = "@table = constant ptr @in_table\n"
                              "@0 = internal constant [8 x i8] c\"@unused;\"\n"
                              "@setting = external constant i32\n"
                              "@_Z3maxjj = alias i32 (), ptr @1\n"
                              "@_Z3minjj = alias i32 (), ptr @unused\n"
                              "declare i32 @later()\n"
                              "declare i32 @never()\n"
                              "declare !note !0 i32 @annotated()\n"
                              "define i32 @unused() { %r = call i32 @never()\n ret i32 %r }\n"
                              "define internal i32 @1() { %r = load i32, ptr @0\n ret i32 %r }\n"
                              "define i32 @_Z3sinf() { %r = call i32 @\"odd name\"()\n ret i32 %r }\n"
                              "define i32 @_Z4sinhf() { %r = load i32, ptr @setting\n ret i32 %r }\n"
                              "define i32 @_Z3sind() { %r = call i32 @_Z3maxjj()\n ret i32 %r }\n"
                              "define internal i32 @\"odd name\"() { %r = call i32 @later()\n ret i32 %r }\n"
                              "define i32 @in_table() { ret i32 1 }\n"
                              "define i32 @in_metadata() { ret i32 2 }\n"
                              "define i32 @__read_pipe_2() { ret i32 3 }\n"
                              "define i32 @__printf_alloc() { ret i32 4 }\n"
                              "define i32 @__translate_sampler_initializer() { ret i32 5 }\n"
                              "define i32 @_ZN5outer5innerEv() { ret i32 6 }\n"
                              "!named = !{!0}\n"
                              "!0 = !{ptr @in_metadata}\n";

static const char PINNED[] =
    "_ZN5outer5innerEv __translate_sampler_initializer annotated in_metadata in_table "
    "setting table";

static struct {
    Buffer bitcode;
    Buffer text;
    Buffer index;
    LibraryCutter *cutter;
} fixture;

static Error err;

static const char *put_file(const char *path, Bytes content) {
    assert_true(file_write(path, content, &err));
    return path;
}

// Runs an LLVM tool, which must succeed, and appends what it wrote.
#define RUN(out, ...) run(out, (const char *const[]){__VA_ARGS__, NULL})
static void run(Buffer *out, const char *const *command) {
    const char *output = "output";
    StrList arguments = {0};
    strlist_add_array(&arguments, command);
    STRLIST_ADD(&arguments, "-o", output);
    pid_t pid;
    if (!process_start(&pid, &(ProcessSpec){.arguments = &arguments}, &err))
        fail_msg("%s", err.message);
    assert_int_equal(process_wait(pid), 0);
    assert_true(file_read(out, output, &err));
    strlist_free(&arguments);
}

static void assemble(Buffer *bitcode, Buffer *text, const char *source, const char *use_list_flag) {
    RUN(bitcode, "llvm-as-15", use_list_flag, put_file("in.ll", bytes_of_text(source)));
    RUN(text, "llvm-dis-15", put_file("in.bc", buffer_bytes(bitcode)));
}

static int set_up(void **state) {
    assert_int_equal(scratch_enter(state), 0);
    assemble(&fixture.bitcode, &fixture.text, LIBRARY, "-preserve-bc-uselistorder=false");
    if (!library_index_build(&fixture.index, buffer_bytes(&fixture.bitcode), buffer_bytes(&fixture.text),
                             &err))
        fail_msg("%s", err.message);
    fixture.cutter = library_cutter_open(buffer_bytes(&fixture.bitcode), buffer_bytes(&fixture.index), &err);
    assert_non_null(fixture.cutter);
    return 0;
}

static int tear_down(void **state) {
    library_cutter_free(fixture.cutter);
    buffer_free(&fixture.bitcode);
    buffer_free(&fixture.text);
    buffer_free(&fixture.index);
    return scratch_leave(state);
}

static const char *cut_to_file(const char *source, StrList *needed) {
    Buffer cut = {0};
    assert_true(library_cut(&cut, fixture.cutter, bytes_of_text(source), needed, &err));
    const char *path = put_file("cut.bc", buffer_bytes(&cut));
    buffer_free(&cut);
    return path;
}

static void assert_same_names(StrList *names, const char *expected) {
    StrList wanted = {0};
    Buffer left = {0};
    Buffer right = {0};
    strlist_split(&wanted, expected, " ");
    strlist_sort(&wanted);
    strlist_sort(names);
    strlist_join(&left, names, " ");
    strlist_join(&right, &wanted, " ");
    assert_string_equal(buffer_text(&left), buffer_text(&right));
    buffer_free(&left);
    buffer_free(&right);
    strlist_free(&wanted);
}

// Compares the external symbols of a cut, apart from those that are in every cut.
static void assert_cut_holds(const char *source, StrList *needed, const char *expected) {
    Buffer text = {0};
    StrList names = {0};
    RUN(&text, "llvm-dis-15", cut_to_file(source, needed));
    Bytes rest = buffer_bytes(&text);
    for (Bytes line, name; text_next_line(&line, &rest);) {
        bool heading = bytes_start_with(line, "@") || bytes_start_with(line, "de");
        if (!heading || bytes_contain(line, " internal "))
            continue;
        const uint8_t *sign = memchr(line.data, '@', line.size);
        assert_true(text_next_word(&name, &(Bytes){sign, line.size - (size_t)(sign - line.data)}));
        strlist_add_n(&names, (const char *)name.data, name.size);
    }
    assert_same_names(&names, arena_printf(&scratch_arena, "%s %s", PINNED, expected));
    strlist_free(&names);
    buffer_free(&text);
}

TEST(words_select_symbols_and_what_they_use) {
    static const struct {
        const char *source;
        const char *kept;
        const char *needed;
    } cases[] = {
        {"", "", ""},
        {"si sinf asin 3sin", "", ""},
        {"y = sin(x);", "_Z3sinf _Z3sind _Z3maxjj later", "later"},
        {"sinh", "_Z4sinhf", "setting"},
        {"__builtin_sinh(x)", "_Z4sinhf", "setting"},
        {"asm(\"_Z3sinf\")", "_Z3sinf later", "later"},
        {"min(a,b)", "_Z3minjj unused never", "never"},
        {"read_pipe(p, &v)", "__read_pipe_2", ""},
        {"printf(\"read\")", "__printf_alloc", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        StrList needed = {0};
        assert_cut_holds(cases[i].source, &needed, cases[i].kept);
        assert_same_names(&needed, arena_printf(&scratch_arena, "annotated %s", cases[i].needed));
        strlist_free(&needed);
    }
}

TEST(needed_names_are_kept_and_passed_on) {
    StrList needed = {0};
    STRLIST_ADD(&needed, "_Z3sinf", "elsewhere");
    assert_cut_holds("", &needed, "_Z3sinf later");
    assert_same_names(&needed, "_Z3sinf annotated elsewhere later");
    strlist_free(&needed);
}

TEST(a_cut_links_like_the_whole_library) {
    const char *user =
        put_file("user.ll", bytes_of_text("declare i32 @_Z3sinf()\n"
                                          "declare i32 @_Z3sind()\n"
                                          "@use = constant [2 x ptr] [ptr @_Z3sinf, ptr @_Z3sind]\n"));
    StrList needed = {0};
    Buffer whole = {0};
    Buffer cut = {0};
    RUN(&whole, "llvm-link-15", "-S", "--only-needed", user,
        put_file("in.bc", buffer_bytes(&fixture.bitcode)));
    RUN(&cut, "llvm-link-15", "-S", "--only-needed", user, cut_to_file("sin", &needed));
    assert_contains(buffer_text(&whole), "call i32 @later()");
    assert_string_equal(buffer_text(&cut), buffer_text(&whole));
    buffer_free(&whole);
    buffer_free(&cut);
    strlist_free(&needed);
}

TEST(any_damage_to_the_index_is_noticed) {
    Bytes bitcode = buffer_bytes(&fixture.bitcode);
    for (size_t i = 0; i < fixture.index.size; i++) {
        assert_null(library_cutter_open(bitcode, (Bytes){fixture.index.data, i}, &err));
        fixture.index.data[i] ^= 1;
        assert_null(library_cutter_open(bitcode, buffer_bytes(&fixture.index), &err));
        fixture.index.data[i] ^= 1;
        assert_contains(err.message, "the library's index is");
    }
}

TEST(an_index_fits_only_its_own_library) {
    for (size_t i = 0; i < fixture.bitcode.size; i++) {
        fixture.bitcode.data[i] ^= 1;
        assert_null(library_cutter_open(buffer_bytes(&fixture.bitcode), buffer_bytes(&fixture.index), &err));
        fixture.bitcode.data[i] ^= 1;
        assert_contains(err.message, "another library");
    }
}

// Whether the index is taken with this in place of one piece, and with checksums that fit.
static bool opens_with_piece(size_t number, LibraryPiece piece) {
    Buffer index = {0};
    LibraryIndex view;
    buffer_add_bytes(&index, buffer_bytes(&fixture.index));
    memcpy(index.data + sizeof(IndexHeader) + number * sizeof piece, &piece, sizeof piece);
    library_index_seal(index.data, index.size, buffer_bytes(&fixture.bitcode));
    bool opens = library_index_open(&view, buffer_bytes(&index), buffer_bytes(&fixture.bitcode), &err);
    buffer_free(&index);
    return opens;
}

TEST(pieces_must_be_whole_words_in_file_order) {
    LibraryIndex view;
    assert_true(
        library_index_open(&view, buffer_bytes(&fixture.index), buffer_bytes(&fixture.bitcode), &err));
    size_t last = view.header.piece_count - 1;
    LibraryPiece body = library_index_piece(&view, last);
    assert_true(opens_with_piece(last, body));
    assert_false(opens_with_piece(last, library_index_piece(&view, last - 1)));
    assert_false(opens_with_piece(last, view.header.string_table));
    body.body_size--;
    assert_false(opens_with_piece(last, body));
}

TEST(a_library_is_at_least_its_magic) {
    struct {
        IndexHeader header;
        IndexSymbol end;
    } empty = {0};
    memcpy(&empty.header, fixture.index.data, offsetof(IndexHeader, index_checksum));
    empty.header.module_width = BITSTREAM_TOP_WIDTH;
    library_index_seal((uint8_t *)&empty, sizeof empty, bytes_of_text("B"));
    assert_null(
        library_cutter_open(bytes_of_text("B"), (Bytes){(const uint8_t *)&empty, sizeof empty}, &err));
    assert_contains(err.message, "another library");
}

static bool can_index(Bytes bitcode, Bytes text) {
    Buffer index = {0};
    bool ok = library_index_build(&index, bitcode, text, &err);
    if (ok) {
        LibraryCutter *cutter = library_cutter_open(bitcode, buffer_bytes(&index), &err);
        assert_non_null(cutter);
        library_cutter_free(cutter);
    }
    buffer_free(&index);
    return ok;
}

TEST(truncated_bitcode_is_refused) {
    // The string table holds the last name, and everything that a cut needs comes before its end.
    const uint8_t *name = memmem(fixture.bitcode.data, fixture.bitcode.size, "_Z3minjj", strlen("_Z3minjj"));
    assert_non_null(name);
    for (size_t size = 0; fixture.bitcode.data + size <= name; size++)
        assert_false(can_index((Bytes){fixture.bitcode.data, size}, buffer_bytes(&fixture.text)));
    assert_contains(err.message, "cut short");
}

// Damage inside a block that is copied unread cannot be seen, and is left for LLVM to report.
TEST(damaged_bitcode_is_refused_or_gives_a_sound_index) {
    size_t refused = 0;
    for (size_t i = 0; i < fixture.bitcode.size; i++) {
        fixture.bitcode.data[i] ^= 0xFF;
        refused += !can_index(buffer_bytes(&fixture.bitcode), buffer_bytes(&fixture.text));
        fixture.bitcode.data[i] ^= 0xFF;
    }
    assert_true(refused > 0);
}

TEST(the_text_of_another_module_is_refused) {
    static const struct {
        const char *from;
        const char *to;
        const char *message;
    } cases[] = {
        {"call i32 @later", "call i32 @other", "names @other"},
        {"declare i32 @never()", "", "lacks symbol"},
        {"define i32 @in_table", "declare i32 @in_table", "disagree on @in_table"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer text = {0};
        buffer_add_bytes(&text, buffer_bytes(&fixture.text));
        buffer_replace_all(&text, cases[i].from, cases[i].to);
        assert_false(can_index(buffer_bytes(&fixture.bitcode), buffer_bytes(&text)));
        assert_contains(err.message, cases[i].message);
        buffer_free(&text);
    }
}

TEST(what_a_cut_would_break_is_refused) {
    static const struct {
        const char *source;
        const char *message;
    } cases[] = {
        {"@i = ifunc void (), ptr @pick\n define ptr @pick() { ret ptr null }", "record of kind 18"},
        {"define ptr @f() { br label %b\n b: ret ptr blockaddress(@f, %b) }", "address of a basic block"},
        {"@v = global i8 0\n @a = global ptr @v\n @b = global ptr @v\n @c = global ptr @v\n"
         "uselistorder ptr @v, {1, 0, 2}",
         "block of kind 18"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer bitcode = {0};
        Buffer text = {0};
        assemble(&bitcode, &text, cases[i].source, "-preserve-bc-uselistorder=true");
        assert_false(can_index(buffer_bytes(&bitcode), buffer_bytes(&text)));
        assert_contains(err.message, cases[i].message);
        buffer_free(&bitcode);
        buffer_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_select_symbols_and_what_they_use),
        cmocka_unit_test(needed_names_are_kept_and_passed_on),
        cmocka_unit_test(a_cut_links_like_the_whole_library),
        cmocka_unit_test(any_damage_to_the_index_is_noticed),
        cmocka_unit_test(an_index_fits_only_its_own_library),
        cmocka_unit_test(pieces_must_be_whole_words_in_file_order),
        cmocka_unit_test(a_library_is_at_least_its_magic),
        cmocka_unit_test(truncated_bitcode_is_refused),
        cmocka_unit_test(damaged_bitcode_is_refused_or_gives_a_sound_index),
        cmocka_unit_test(the_text_of_another_module_is_refused),
        cmocka_unit_test(what_a_cut_would_break_is_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
