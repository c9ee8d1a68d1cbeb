#include "inspect/identifier.h"

#include "base/text.h"

enum { LONGEST_NAME = 96, LONGEST_COMMENT = 400 };

// The keywords of C and C++, and the macros that compilers or common headers define. Go's are all in lower
// case, so no exported name is one.
static const char reserved_words[] = "alignas alignof and and_eq asm assert auto bitand bitor bool break "
                                     "case catch char class co_await co_return "
                                     "co_yield compl complex concept const const_cast consteval constexpr "
                                     "constinit continue contract_assert decltype "
                                     "default delete do double dynamic_cast else enum errno explicit export "
                                     "extern false float for friend goto i386 "
                                     "if imaginary inline int linux long mutable namespace new noexcept "
                                     "noreturn not not_eq nullptr offsetof operator "
                                     "or or_eq private protected public register reinterpret_cast requires "
                                     "restrict return short signed sizeof static "
                                     "static_assert static_cast stderr stdin stdout struct switch template "
                                     "this thread_local throw true try typedef "
                                     "typeid typename typeof typeof_unqual union unix unsigned using virtual "
                                     "void volatile while xor xor_eq EOF NULL";
// The types and limits of <stdint.h> and <stddef.h>.
static const char *const reserved_endings[] = {"_t", "_MAX", "_MIN", "_WIDTH"};

static bool is_reserved(const char *name) {
    for (Bytes word, rest = bytes_of_text(reserved_words); text_next_word(&word, &rest);)
        if (bytes_equal(word, bytes_of_text(name)))
            return true;
    for (size_t i = 0; i < COUNT_OF(reserved_endings); i++)
        if (text_ends_with(name, reserved_endings[i]))
            return true;
    return false;
}

static bool is_alphanumeric(char c) {
    return c != '_' && is_word_char(c);
}

// Appends the runs of letters and digits: joined by one underscore for C, and each capitalised for Go.
static void add_words(Buffer *name, StructLanguage language, const char *text) {
    size_t limit = name->size + LONGEST_NAME;
    for (const char *at = text; *at && name->size < limit && !name->failed; at++) {
        if (!is_alphanumeric(*at))
            continue;
        bool starts_word = at == text || !is_alphanumeric(at[-1]);
        if (starts_word && language == STRUCT_C && name->size > 0)
            buffer_add_char(name, '_');
        bool capitalise = starts_word && language == STRUCT_GO && *at >= 'a';
        buffer_add_char(name, (char)(capitalise ? *at - 'a' + 'A' : *at));
    }
}

const char *identifier_make(Arena *arena, StrList *taken, StructLanguage language, const char *text,
                            const char *fallback, const char *suffix) {
    while (*text && !is_alphanumeric(*text))
        text++;
    Buffer words = {0};
    if (!*text || is_digit(*text))
        add_words(&words, language, fallback);
    add_words(&words, language, text);
    add_words(&words, language, suffix);
    const char *stem = buffer_text(&words);
    const char *name =
        arena_printf(arena, "%s%s", stem, language == STRUCT_C && is_reserved(stem) ? "_" : "");
    // Counting on from the number of names finds a free one at once, however many share the stem.
    for (size_t number = taken->count; !arena->failed && strlist_contains(taken, name); number++)
        name = arena_printf(arena, "%s_%zu", stem, number);
    strlist_add(taken, name);
    arena->failed |= words.failed || taken->failed;
    buffer_free(&words);
    return name;
}

const char *comment_text(Arena *arena, const char *text) {
    char safe[LONGEST_COMMENT];
    size_t length = 0;
    for (; text[length] && length < sizeof safe; length++)
        safe[length] =
            (char)(is_word_char(text[length]) || strchr(" ()<>[],.:*&+-", text[length]) ? text[length] : '_');
    while (length > 0 && safe[length - 1] == ' ')
        length--;
    return arena_text_n(arena, safe, length);
}
