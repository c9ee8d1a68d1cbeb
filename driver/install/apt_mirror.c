#include "install/apt_mirror.h"

#include "base/os/file.h"
#include "base/os/process.h"
#include "base/text.h"

#define LINE_MARK "mirror="

// apt learns whose a source is from its Release file. Before the first `apt-get update` only the address
// tells.
static const struct {
    const char *query[3];
    const char *ending;
} searches[] = {
    {{"Origin: Debian", "Label: Debian"}, ""},
    {{"--no-release-info"}, "/debian/"},
};

// Debian's cloud images name a file that lists mirrors, one to a line, each followed by its properties.
static const char *first_listed(Arena *arena, const char *path) {
    Buffer list = {0};
    Error ignored;
    const char *found = NULL;
    if (file_read_text(&list, path, &ignored))
        for (Bytes line, rest = buffer_bytes(&list); !found && text_next_line(&line, &rest);) {
            size_t length = strcspn((const char *)line.data, "# \t\r\n");
            found = length > 0 ? arena_text_n(arena, line.data, length) : NULL;
        }
    buffer_free(&list);
    return found;
}

static const char *read_address(Arena *arena, Bytes line) {
    const char *address = text_after(arena_text_n(arena, line.data, line.size), LINE_MARK);
    const char *list = address ? text_after(address, "mirror+file:") : NULL;
    if (list)
        address = first_listed(arena, arena_text_n(arena, list, strlen(list) - text_ends_with(list, "/")));
    // apt has methods of its own, such as cdrom: and tor+http:.
    bool usable = address && (text_starts_with(address, "http") || text_starts_with(address, "file:"));
    return usable ? arena_printf(arena, "%s%s", address, text_ends_with(address, "/") ? "" : "/") : NULL;
}

const char *apt_find_mirror(Arena *arena) {
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(searches); i++) {
        StrList arguments = {0};
        STRLIST_ADD(&arguments, "apt-get", "indextargets", ("--format=" LINE_MARK "$(REPO_URI)"),
                    "Identifier: Packages", "Component: main");
        strlist_add_array(&arguments, searches[i].query);
        Buffer printed = {0};
        Error ignored;
        int status;
        if (process_run(&status, &printed, &arguments, NULL, &ignored))
            for (Bytes line, rest = buffer_bytes(&printed); !found && text_next_line(&line, &rest);) {
                const char *address = read_address(arena, line);
                found = address && text_ends_with(address, searches[i].ending) ? address : NULL;
            }
        buffer_free(&printed);
        strlist_free(&arguments);
    }
    return found;
}
