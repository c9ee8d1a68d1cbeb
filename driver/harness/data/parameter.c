#include "harness/data/parameter.h"

#include "base/text.h"
#include "format/object/argument_type.h"
#include "format/object/declared_types.h"
#include "format/object/demangle.h"

static ParameterKind kind_of(const KernelArgument *argument) {
    static const char *const KINDS[] = {[PARAMETER_VALUE] = "by_value",
                                        [PARAMETER_POINTER] = "global_buffer",
                                        [PARAMETER_LOCAL] = "dynamic_shared_pointer",
                                        [PARAMETER_IMAGE] = "image",
                                        [PARAMETER_SAMPLER] = "sampler"};
    ParameterKind kind = PARAMETER_VALUE;
    while (kind < PARAMETER_OTHER && !text_equal(argument->kind, KINDS[kind]))
        kind++;
    return kind;
}

// Respells "HIP_vector_type<float, 4u> const*" as "float4", and "unsigned int const*" as "unsigned int".
static bool element_of(ElementType *type, const char *name) {
    if (strchr(name, '*') != strrchr(name, '*'))
        return false;
    Buffer text = {0};
    buffer_add_text(&text, name);
    static const char *const NOISE[] = {" const", " volatile",        " restrict", " AS1",
                                        "*",      "HIP_vector_type<", "u>",        "U>"};
    for (size_t i = 0; i < COUNT_OF(NOISE); i++)
        buffer_replace_all(&text, NOISE[i], "");
    if (strchr(buffer_text(&text), ',')) {
        buffer_replace_all(&text, "unsigned ", "u");
        buffer_replace_all(&text, "long long", "long");
    }
    buffer_replace_all(&text, ", ", "");
    bool known = element_type_parse(type, buffer_text(&text));
    buffer_free(&text);
    return known;
}

// What is in brackets belongs to a template or a function.
static bool is_pointer_type(const char *name) {
    const char *bracket = strrchr(name, '>');
    return strpbrk(bracket ? bracket : name, "*&") != NULL;
}

// A template's name keeps "typename C::pointer" as "Config::pointer", which looks like a namespace's struct.
static bool may_be_dependent(const char *name) {
    int depth = 0;
    for (const char *at = name; *at; at++) {
        depth += (*at == '<') - (*at == '>');
        if (depth == 0 && *at == ':')
            return true;
    }
    return strstr(name, "decltype") != NULL;
}

static bool is_const(const KernelArgument *argument, const char *type_name) {
    return argument->is_const || text_equal(argument->address_space, "constant") ||
           text_equal(argument->access, "read_only") || text_ends_with(type_name, " const*");
}

bool parameters_read(const Parameter **parameters, size_t *count, Arena *arena, const Kernel *kernel,
                     Bytes described, Error *err) {
    *count = 0;
    while (*count < kernel->argument_count && !kernel->arguments[*count].hidden)
        ++*count;
    Parameter *list = arena_alloc(arena, *count + 1, sizeof *list);
    if (!list)
        return error_no_memory(err);
    StrList signature = {0};
    if (described.size > 0)
        declared_types_list(&signature, described, kernel->name);
    bool is_declared = signature.count > 0;
    const char *demangled = demangle(arena, kernel->name);
    bool is_template = text_starts_with(demangled, "void "); // only their names have a return type
    if (!is_declared)
        signature_split(&signature, demangled);
    for (size_t i = 0; i < *count; i++) {
        const KernelArgument *argument = &kernel->arguments[i];
        const char *resolved = signature.count == *count ? arena_text(arena, signature.items[i]) : "";
        list[i] = (Parameter){.kind = kind_of(argument),
                              .metadata = argument,
                              .type_name = *argument->type_name ? argument->type_name : resolved};
        list[i].is_typed = element_of(&list[i].type, list[i].type_name) ||
                           (list[i].kind <= PARAMETER_LOCAL && element_of(&list[i].type, resolved));
        list[i].is_const = is_const(argument, resolved);
        list[i].is_dependent = !is_declared && is_template && may_be_dependent(resolved);
        list[i].is_wrapped = list[i].kind == PARAMETER_POINTER && !*argument->type_name && *resolved &&
                             !list[i].is_dependent && !is_pointer_type(resolved);
    }
    *parameters = list;
    bool ok = strlist_check(&signature, err) && arena_check(arena, err);
    strlist_free(&signature);
    return ok;
}
