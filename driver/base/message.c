#include "base/message.h"

#include "base/text.h"

static const struct {
    const char *text;
    Severity severity;
} labels[] = {{"fatal error: ", SEVERITY_ERROR},
              {"error: ", SEVERITY_ERROR},
              {"warning: ", SEVERITY_WARNING},
              {"note: ", SEVERITY_NOTE},
              {"remark: ", SEVERITY_REMARK}};

// LLVM puts a line of marks below what it quotes. Before LLVM 17 nothing else sets a quotation apart.
static bool starts_with_marks(Bytes rest) {
    bool has_mark = false;
    size_t i = 0;
    for (; i < rest.size && rest.data[i] && strchr(" \t|^~", rest.data[i]); i++)
        has_mark |= rest.data[i] == '^' || rest.data[i] == '~';
    return has_mark && (i == rest.size || rest.data[i] == '\n');
}

static bool split_at(LogLine *line, size_t at) {
    Bytes rest = {line->line.data + at, line->line.size - at};
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (bytes_start_with(rest, labels[i].text) &&
            bytes_take(&line->label, &rest, strlen(labels[i].text))) {
            line->severity = labels[i].severity;
            line->place = (Bytes){line->line.data, at};
            line->text = rest;
            return true;
        }
    return false;
}

bool log_next_line(LogLine *line, Bytes *rest) {
    Bytes text;
    if (!text_next_line(&text, rest))
        return false;
    *line = (LogLine){.line = text, .text = text, .is_quoted = starts_with_marks(*rest)};
    if (line->is_quoted || text.size == 0 || text.data[0] == ' ' || split_at(line, 0))
        return true;
    for (size_t at = 2; at < text.size; at++)
        if (text.data[at - 2] == ':' && text.data[at - 1] == ' ' && split_at(line, at))
            break;
    return true;
}

Bytes log_first_error(Bytes log) {
    for (LogLine line; log_next_line(&line, &log);)
        if (line.severity == SEVERITY_ERROR)
            return line.line;
    return bytes_of_text("");
}

bool log_split_place(Bytes *file, unsigned *line, Bytes *rest, Bytes place) {
    for (size_t colon = 1; colon + 1 < place.size; colon++) {
        size_t end = colon + 1;
        for (*line = 0; place.data[colon] == ':' && end < place.size && is_digit(place.data[end]); end++)
            *line = *line * 10 + (unsigned)(place.data[end] - '0');
        if (end > colon + 1 && end < place.size && place.data[end] == ':') {
            *file = (Bytes){place.data, colon};
            *rest = (Bytes){place.data + end, place.size - end};
            return true;
        }
    }
    return false;
}
