#include "compile/depfile.h"

#include "base/text.h"

static const char *take_name(Buffer *name, const char *at) {
    for (; *at && *at != ' ' && *at != '\n'; at++) {
        bool escaped = (at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || (at[0] == '$' && at[1] == '$');
        at += escaped;
        buffer_add_char(name, *at);
    }
    return at;
}

void depfile_parse(StrList *files, const char *text) {
    const char *at = strchr(text, ':');
    if (!at)
        return;
    for (at++; *(at += strspn(at, " \n"));) {
        Buffer name = {0};
        at = take_name(&name, at);
        files->failed |= name.failed;
        if (!text_equal(buffer_text(&name), "\\"))
            strlist_add(files, buffer_text(&name));
        buffer_free(&name);
    }
}

void depfile_add_name(Buffer *out, const char *name) {
    for (; *name; name++) {
        if (strchr(" \t#:", *name))
            buffer_add_char(out, '\\');
        if (*name == '$')
            buffer_add_char(out, '$');
        buffer_add_char(out, *name);
    }
}
