#include "ir/spirv_builtin.h"

#include "base/text.h"

#include <stdlib.h>

#define ADAPTED "@spirv.adapted."

static const char *const pointer_takers[] = {
    "async_work_group_", "atom_",  "atomic_", "fract", "frexp",  "get_fence",        "lgamma_r", "modf",
    "prefetch",          "remquo", "sincos",  "vload", "vstore", "wait_group_events"};

// A mangled type is a chain of parts: "P", qualifiers or "U7_Atomic", and last a scalar, vector or name.
// Each tail of the chain but a scalar is numbered, and is spelled S_, S0_, S1_... from then on.
enum { MAX_PARTS = 4, MAX_NUMBERED = 11 };

typedef struct {
    Arena *arena;
    const char *tails[MAX_NUMBERED]; // spelled out
    size_t count;
} Numbering;

// 0 when the type starts with its last part.
static size_t prefix_length(const char *type) {
    if (*type == 'P')
        return 1;
    if (text_starts_with(type, "U7_Atomic"))
        return strlen("U7_Atomic");
    size_t length = text_starts_with(type, "U3AS") && is_digit(type[4]) ? 5 : 0;
    return length + strspn(type + length, "rVK");
}

// 0 for what no built-in function takes.
static size_t last_part_length(const char *type) {
    size_t length = 0;
    if (is_digit(*type)) {
        char *name;
        size_t size = strtoul(type, &name, 10);
        return size <= strlen(name) ? (size_t)(name - type) + size : 0;
    }
    if (text_starts_with(type, "Dv")) {
        length = 2 + strspn(type + 2, "0123456789");
        if (type[length++] != '_')
            return 0;
    }
    if (text_starts_with(type + length, "Dh"))
        return length + 2;
    return type[length] >= 'a' && type[length] <= 'z' ? length + 1 : 0;
}

static void number_tail(Numbering *numbering, const char *tail) {
    bool is_scalar = strlen(tail) == 1 || text_equal(tail, "Dh");
    if (!is_scalar && numbering->count < MAX_NUMBERED)
        numbering->tails[numbering->count++] = tail;
}

static const char *read_reference(const Numbering *numbering, const char **rest) {
    const char *at = *rest + 1;
    size_t index = is_digit(*at) ? (size_t)(*at++ - '0') + 1 : 0;
    if (*at != '_' || index >= numbering->count)
        return NULL;
    *rest = at + 1;
    return numbering->tails[index];
}

// Takes a type off `rest` and spells it out. NULL when it cannot be read.
static const char *read_type(Numbering *numbering, const char **rest, unsigned depth) {
    const char *start = *rest;
    if (*start == 'S')
        return read_reference(numbering, rest);
    size_t prefix = prefix_length(start);
    size_t length = prefix ? prefix : last_part_length(start);
    if (length == 0 || depth == MAX_PARTS)
        return NULL;
    *rest += length;
    const char *tail = prefix ? read_type(numbering, rest, depth + 1) : "";
    if (!tail)
        return NULL;
    const char *type = arena_printf(numbering->arena, "%.*s%s", (int)length, start, tail);
    number_tail(numbering, type);
    return type;
}

static void write_type(Buffer *out, Numbering *numbering, const char *type) {
    for (size_t i = 0; i < numbering->count; i++) {
        if (text_equal(numbering->tails[i], type)) {
            buffer_add_text(out, i == 0 ? "S_" : arena_printf(numbering->arena, "S%zu_", i - 1));
            return;
        }
    }
    size_t prefix = prefix_length(type);
    buffer_add(out, type, prefix ? prefix : strlen(type));
    if (prefix)
        write_type(out, numbering, type + prefix);
    number_tail(numbering, type);
}

// SPIR leaves the private space unnamed.
static const char *move_pointer(Arena *arena, const char *type) {
    if (*type != 'P')
        return type;
    bool named = text_starts_with(type, "PU3AS") && is_digit(type[5]);
    return arena_printf(arena, "PU3AS%u%s", spirv_amdgpu_space(named ? (unsigned)(type[5] - '0') : 0),
                        type + (named ? 6 : 1));
}

static const char *mangle_again(Arena *arena, const char *name, const char *parameters,
                                bool flat_is_default) {
    Numbering before = {.arena = arena};
    Numbering after = {.arena = arena};
    Buffer out = {0};
    buffer_add(&out, name, (size_t)(parameters - name));
    const char *type = "";
    while (*parameters && (type = read_type(&before, &parameters, 0)))
        write_type(&out, &after, move_pointer(arena, type));
    if (flat_is_default) // it is numbered all the same
        buffer_replace_all(&out, "U3AS0", "");
    arena->failed |= out.failed;
    const char *result = type ? arena_text(arena, buffer_text(&out)) : NULL;
    buffer_free(&out);
    return result;
}

static bool takes_pointers(const char *function) {
    for (size_t i = 0; i < COUNT_OF(pointer_takers); i++)
        if (text_starts_with(function, pointer_takers[i]))
            return true;
    return false;
}

const char *spirv_builtin_name(Arena *arena, const char *name, bool flat_is_default) {
    if (text_equal(name, "@__to_private"))
        return ADAPTED "__to_private";
    const char *mangled = text_after(name, "@_Z");
    size_t length = mangled && is_digit(*mangled) ? last_part_length(mangled) : 0;
    if (length == 0 || !takes_pointers(mangled + strspn(mangled, "0123456789")))
        return NULL;
    const char *moved = mangle_again(arena, name, mangled + length, flat_is_default);
    bool adapted = moved && !flat_is_default && strstr(moved, "async_work_group_");
    return adapted ? arena_printf(arena, ADAPTED "%s", moved + 1) : moved;
}

// The libraries' event is a 32-bit pointer, which they only hand back.
static void define_copy(Buffer *out, const char *name) {
    const char *to_local = strstr(name, "copyPU3AS3");
    const char *stride = strstr(name, "strided") ? ", i64 %stride" : "";
    Buffer list = {0};
    buffer_printf(&list, "ptr addrspace(%d) %%to, ptr addrspace(%d) %%from, i64 %%count%s", to_local ? 3 : 1,
                  to_local ? 1 : 3, stride);
    const char *shared = buffer_text(&list);
    buffer_printf(out,
                  "declare ptr addrspace(5) @%s(%s, ptr addrspace(5)) convergent\n"
                  "define internal ptr " ADAPTED "%s(%s, ptr %%event) convergent {\n"
                  "  call ptr addrspace(5) @%s(%s, ptr addrspace(5) null)\n"
                  "  ret ptr %%event\n}\n",
                  name, shared, name, shared, name, shared);
    out->failed |= list.failed;
    buffer_free(&list);
}

bool spirv_builtin_define(Buffer *out, const char *name) {
    const char *adapted = text_after(name, ADAPTED);
    if (adapted && text_equal(adapted, "__to_private"))
        buffer_add_text(out, "declare ptr addrspace(5) @__to_private(ptr)\n"
                             "define internal ptr " ADAPTED "__to_private(ptr %generic) {\n"
                             "  %private = call ptr addrspace(5) @__to_private(ptr %generic)\n"
                             "  %flat = addrspacecast ptr addrspace(5) %private to ptr\n"
                             "  ret ptr %flat\n}\n");
    else if (adapted)
        define_copy(out, adapted);
    return adapted != NULL;
}
