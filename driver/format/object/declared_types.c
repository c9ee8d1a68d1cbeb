#include "format/object/declared_types.h"

#include "base/text.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

enum { DEEPEST = 64 };

static Dwarf_Die *type_of(Dwarf_Die *type, Dwarf_Die *entry) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(entry, DW_AT_type, &attribute), type);
}

static Dwarf_Word vector_width(Dwarf_Die *array) {
    Dwarf_Die range;
    Dwarf_Attribute attribute;
    Dwarf_Word count;
    bool is_vector = dwarf_hasattr(array, DW_AT_GNU_vector) && dwarf_child(array, &range) == 0 &&
                     dwarf_formudata(dwarf_attr(&range, DW_AT_count, &attribute), &count) == 0;
    return is_vector ? count : 0;
}

// A user's struct may have the name of a built-in type. Those of HIP's own are reserved.
static void add_name(Buffer *out, Dwarf_Die *type) {
    const char *name = dwarf_diename(type) ? dwarf_diename(type) : "(unnamed)";
    bool is_built_in = dwarf_tag(type) == DW_TAG_base_type || text_starts_with(name, "HIP_vector_type<") ||
                       text_starts_with(name, "__");
    buffer_printf(out, "%s%s", is_built_in ? "" : "struct ", name);
}

// Qualifiers count only behind a pointer.
static void add_type(Buffer *out, Dwarf_Die *entry, bool is_pointee, unsigned depth) {
    Dwarf_Die type;
    if (depth == DEEPEST || !type_of(&type, entry)) {
        buffer_add_text(out, "void");
        return;
    }
    int tag = dwarf_tag(&type);
    bool points =
        tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type || tag == DW_TAG_rvalue_reference_type;
    bool is_opaque = tag == DW_TAG_subroutine_type || tag == DW_TAG_ptr_to_member_type;
    if (is_opaque || (!points && tag != DW_TAG_const_type && !dwarf_hasattr(&type, DW_AT_type))) {
        add_name(out, &type);
        return;
    }
    add_type(out, &type, is_pointee || points, depth + 1);
    if (points)
        buffer_add_char(out, '*');
    else if (tag == DW_TAG_const_type && is_pointee)
        buffer_add_text(out, " const");
    else if (tag == DW_TAG_array_type && vector_width(&type) == 0)
        buffer_add_text(out, "[]");
    else if (tag == DW_TAG_array_type) {
        buffer_replace_all(out, "unsigned ", "u");
        buffer_replace_all(out, "long long", "long");
        buffer_replace_all(out, "_Float16", "half");
        buffer_printf(out, "%u", (unsigned)vector_width(&type));
    }
}

static void add_parameters(StrList *types, Dwarf_Die *function) {
    Dwarf_Die child;
    for (int status = dwarf_child(function, &child); status == 0; status = dwarf_siblingof(&child, &child)) {
        if (dwarf_tag(&child) != DW_TAG_formal_parameter)
            continue;
        Buffer text = {0};
        add_type(&text, &child, false, 0);
        strlist_add(types, text.failed ? "" : buffer_text(&text));
        buffer_free(&text);
    }
}

typedef struct {
    StrList *types;
    const char *kernel;
} Search;

static int visit_function(Dwarf_Die *function, void *context) {
    Search *search = context;
    Dwarf_Attribute attribute;
    const char *symbol = dwarf_formstring(dwarf_attr_integrate(function, DW_AT_linkage_name, &attribute));
    symbol = symbol ? symbol : dwarf_diename(function);
    if (symbol && text_equal(symbol, search->kernel))
        add_parameters(search->types, function);
    return search->types->count > 0 ? DWARF_CB_ABORT : DWARF_CB_OK;
}

void declared_types_list(StrList *types, Bytes object, const char *kernel) {
    Buffer copy = {0}; // libelf may write to it
    buffer_add_bytes(&copy, object);
    Elf *elf =
        copy.failed || elf_version(EV_CURRENT) == EV_NONE ? NULL : elf_memory((char *)copy.data, copy.size);
    Dwarf *dwarf = elf ? dwarf_begin_elf(elf, DWARF_C_READ, NULL) : NULL;
    Dwarf_CU *unit = NULL;
    Dwarf_Die root;
    while (dwarf && types->count == 0 && dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &root, NULL) == 0)
        (void)dwarf_getfuncs(&root, visit_function, &(Search){types, kernel}, 0);
    dwarf_end(dwarf);
    elf_end(elf);
    buffer_free(&copy);
}
