#include "ir/bitcode/library_uses.h"

#include "base/arena.h"
#include "base/text.h"

typedef struct {
    Bytes label; // what follows the @: a name, or the number of a symbol that has none
    uint32_t symbol;
} Label;

typedef struct {
    bool listed;
    uint32_t last_user; // plus one, so that 0 means none
} Sighting;

typedef struct {
    SymbolUses *uses;
    LibraryOutline *outline;
    Label *labels; // sorted
    Sighting *sightings;
    uint32_t open_function; // whose body the current line is in, or NO_SYMBOL
} TextScan;

static int compare_labels(const void *left, const void *right) {
    Bytes a = ((const Label *)left)->label;
    Bytes b = ((const Label *)right)->label;
    if (a.size != b.size)
        return a.size < b.size ? -1 : 1;
    return memcmp(a.data, b.data, a.size);
}

static void label_symbols(Label *labels, Arena *arena, const LibraryOutline *outline) {
    unsigned next_number = 0;
    for (unsigned kind = 0; kind < SYMBOL_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < outline->symbols.count; i++) {
            Bytes name = outline->symbols.items[i].name;
            if (outline->symbols.items[i].kind != kind)
                continue;
            if (name.size == 0)
                name = bytes_of_text(arena_printf(arena, "%u", next_number++));
            labels[i] = (Label){name, i};
        }
    }
    qsort(labels, outline->symbols.count, sizeof *labels, compare_labels);
}

static bool is_label_char(int c) {
    return is_word_char(c) || c == '.' || c == '$' || c == '-';
}

// IR text escapes the quotes inside a string, so the next one ends it.
static size_t closing_quote(Bytes line, size_t opening) {
    const uint8_t *quote = memchr(line.data + opening + 1, '"', line.size - opening - 1);
    return quote ? (size_t)(quote - line.data) : line.size;
}

// Takes the next @label that is outside strings and comments off `line`.
static bool next_label(Bytes *label, Bytes *line) {
    size_t at = 0;
    for (; at < line->size && line->data[at] != '@'; at++) {
        if (line->data[at] == ';')
            return false;
        if (line->data[at] == '"')
            at = closing_quote(*line, at);
    }
    if (++at >= line->size)
        return false;
    bool quoted = line->data[at] == '"';
    size_t end = quoted ? closing_quote(*line, at++) : at;
    while (!quoted && end < line->size && is_label_char(line->data[end]))
        end++;
    *label = (Bytes){line->data + at, end - at};
    if (quoted && end < line->size)
        end++;
    *line = (Bytes){line->data + end, line->size - end};
    return true;
}

// Gives NO_SYMBOL for an intrinsic that LLVM brought in when it upgraded an older one.
static bool find_symbol(uint32_t *symbol, const TextScan *scan, Bytes label, Error *err) {
    const Label *found = bsearch(&(Label){.label = label}, scan->labels, scan->outline->symbols.count,
                                 sizeof *found, compare_labels);
    *symbol = found ? found->symbol : NO_SYMBOL;
    return found || symbol_is_intrinsic(label) ||
           error_set(err, "the IR text names @%.*s, which the bitcode lacks", (int)label.size, label.data);
}

// What no symbol uses, such as metadata, is in every cut, and so pins what it names.
static bool read_uses(TextScan *scan, uint32_t user, Bytes line, Error *err) {
    Bytes label;
    while (next_label(&label, &line)) {
        uint32_t used;
        if (!find_symbol(&used, scan, label, err))
            return false;
        if (used == NO_SYMBOL)
            continue;
        if (user == NO_SYMBOL) {
            scan->outline->symbols.items[used].pinned = true;
        } else if (scan->sightings[used].last_user != user + 1) {
            scan->sightings[used].last_user = user + 1;
            if (!VECTOR_PUSH(scan->uses, (SymbolUse){user, used}))
                return error_no_memory(err);
        }
    }
    return true;
}

// Reads a line that introduces a symbol, which is the first one that it names.
static bool read_heading(TextScan *scan, Bytes line, Error *err) {
    bool is_definition = bytes_start_with(line, "define ");
    bool is_function = line.data[0] != '@';
    bool has_attachment = bytes_start_with(line, "declare !");
    Bytes label = {line.data, 0};
    uint32_t number;
    next_label(&label, &line);
    if (!find_symbol(&number, scan, label, err))
        return false;
    if (number != NO_SYMBOL) {
        OutlineSymbol *symbol = &scan->outline->symbols.items[number];
        if (scan->sightings[number].listed || is_function != (symbol->kind == SYMBOL_FUNCTION) ||
            (is_function && is_definition != symbol->defined))
            return error_set(err, "the IR text and the bitcode disagree on @%.*s", (int)label.size,
                             label.data);
        scan->sightings[number].listed = true;
        // A declaration's attachments are in the module's metadata, under its value number.
        symbol->pinned |= has_attachment;
    }
    scan->open_function = is_definition ? number : NO_SYMBOL;
    return read_uses(scan, number, line, err);
}

static bool read_line(TextScan *scan, Bytes line, Error *err) {
    if (bytes_start_with(line, "@") || bytes_start_with(line, "define ") ||
        bytes_start_with(line, "declare "))
        return read_heading(scan, line, err);
    if (bytes_equal(line, bytes_of_text("}")))
        scan->open_function = NO_SYMBOL;
    return read_uses(scan, scan->open_function, line, err);
}

static bool check_sightings(TextScan *scan, Error *err) {
    if (scan->open_function != NO_SYMBOL)
        return error_set(err, "the IR text ends inside a function");
    for (size_t i = 0; i < scan->outline->symbols.count; i++) {
        OutlineSymbol *symbol = &scan->outline->symbols.items[i];
        bool intrinsic = !symbol->defined && symbol_is_intrinsic(symbol->name);
        if (!scan->sightings[i].listed && !intrinsic)
            return error_set(err, "the IR text lacks symbol %zu of the bitcode, '%.*s'", i,
                             (int)symbol->name.size, symbol->name.data);
        // Calls of an intrinsic that LLVM upgraded while reading are in the bitcode but not in the text.
        symbol->pinned |= intrinsic && scan->sightings[i].last_user == 0;
    }
    return true;
}

bool library_uses_read(SymbolUses *uses, LibraryOutline *outline, Bytes ir_text, Error *err) {
    // The body of a function lists the functions that take the address of one of its blocks.
    if (bytes_contain(ir_text, "blockaddress("))
        return error_set(err, "the library takes the address of a basic block, so it cannot be cut");

    Arena arena = {0};
    TextScan scan = {
        .uses = uses,
        .outline = outline,
        .labels = arena_alloc(&arena, outline->symbols.count + 1, sizeof(Label)),
        .sightings = arena_alloc(&arena, outline->symbols.count + 1, sizeof(Sighting)),
        .open_function = NO_SYMBOL,
    };
    bool ok = (scan.labels && scan.sightings) || error_no_memory(err);
    if (ok)
        label_symbols(scan.labels, &arena, outline);
    ok = ok && arena_check(&arena, err);
    for (Bytes line; ok && text_next_line(&line, &ir_text);)
        ok = read_line(&scan, line, err);
    ok = ok && check_sightings(&scan, err);
    arena_free(&arena);
    return ok;
}
