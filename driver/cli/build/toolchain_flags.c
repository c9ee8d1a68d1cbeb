#include "cli/build/toolchain_flags.h"

#define AT(field) offsetof(ToolchainSettings, field)

const Flag toolchain_flags[] = {
    {"", FLAG_OPERAND, flag_add_to_list, AT(operands), NULL, NULL},
    {"--toolchain", FLAG_EQUALS, flag_set_text, AT(toolchain), "NAME|PREFIX", "the toolchain to use"},
    {"-mcpu", FLAG_EQUALS, flag_set_text, AT(target), "TARGET",
     "the target to check with; the default is gfx906"},
    {"--from", FLAG_EQUALS, flag_set_text, AT(folder), "FOLDER",
     "install, export: take the packages from an export"},
    {"--mirror", FLAG_EQUALS, flag_set_text, AT(mirror), "URL",
     "install, export: the Debian mirror; the default is HSACC_DEBIAN_MIRROR, else apt's"},
    {"--no-cache", FLAG_ALONE, flag_set_true, AT(no_cache), NULL, NULL}, // none of the verbs uses results
    {"--json", FLAG_ALONE, flag_set_true, AT(json), NULL, "print JSON"},
    {"-v", FLAG_ALONE, flag_set_true, AT(verbose), NULL,
     "list: show each component's digest; check: show the quirks; install, export: show each package"},
    {0},
};

void toolchain_settings_free(ToolchainSettings *settings) {
    strlist_free(&settings->operands);
    arena_free(&settings->arena);
}
