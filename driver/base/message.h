// A compiler's log, line by line. comgr gives only text, so this is the one place that knows its shape.
#pragma once

#include "base/bytes.h"

typedef enum { SEVERITY_NONE, SEVERITY_NOTE, SEVERITY_REMARK, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

// "k.cl:3:5: " "error: " "expected ';'". A line that is no message is all text.
typedef struct {
    Bytes line;
    Severity severity;
    Bytes place; // empty when the compiler speaks of itself or of its flags
    Bytes label;
    Bytes text;
    bool is_quoted; // a line of the source, which may say anything
} LogLine;

// Takes the next line off `rest`. False at the end.
bool log_next_line(LogLine *line, Bytes *rest);
// The line of the first error; empty when there is none.
Bytes log_first_error(Bytes log);
// Takes "FILE:LINE:COLUMN: " or "FILE:LINE:" apart. `rest` is what follows the line's number.
bool log_split_place(Bytes *file, unsigned *line, Bytes *rest, Bytes place);
