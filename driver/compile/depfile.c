#include "compile/depfile.h"

#include "base/text.h"

// A name may hold a line end, but no backslash of its own.
static const char *take_name(Buffer *name, const char *at, const char *end) {
    for (; at < end && *at != ' '; at++) {
        bool escaped = (at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || (at[0] == '$' && at[1] == '$');
        at += escaped;
        buffer_add_char(name, *at);
    }
    return at;
}

void depfile_parse(StrList *files, const char *text) {
    const char *at = strchr(text, ':'), *end = text + strlen(text) - text_ends_with(text, "\n");
    if (!at)
        return;
    for (at++; (at += strspn(at, " ")) < end;) {
        Buffer name = {0};
        at = take_name(&name, at, end);
        files->failed |= name.failed;
        if (!text_equal(buffer_text(&name), "\\\n"))
            strlist_add(files, buffer_text(&name));
        buffer_free(&name);
    }
}

// No escape carries these through make, so a wildcard stands for them.
static bool is_unspeakable(const char *at, DepfileRole role) {
    return strchr(";|\t\r\n", *at) || (!at[1] && role != DEPFILE_OUTPUT && strchr("\\)", *at));
}

void depfile_add_name(Buffer *out, const char *name, DepfileRole role) {
    if (*name && strchr("=~", *name))
        buffer_add_text(out, "./");
    for (; *name; name++) {
        char after_backslashes = name[strspn(name, "\\")];
        bool is_special = after_backslashes && (strchr(" #:", after_backslashes) ||
                                                (role == DEPFILE_PHONY && after_backslashes == '%'));
        if (is_special)
            buffer_add_char(out, '\\');
        if (*name == '$')
            buffer_add_char(out, '$');
        if (*name == '=' && role == DEPFILE_PHONY)
            buffer_add_text(out, "$(strip =)");
        else
            buffer_add_char(out, is_unspeakable(name, role) ? '?' : *name);
    }
}
