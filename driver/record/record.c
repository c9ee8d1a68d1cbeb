#include "record/record.h"

#include "base/json.h"
#include "base/text.h"
#include "format/object/elf_append.h"
#include "format/object/elf_file.h"
#include "options/build_time.h"
#include "options/recipe.h"

enum { RECORD_VERSION = 1, SHA256_DIGITS = 64, LARGEST_RECORD = 16 << 20 };

static const struct {
    const char *key, *detail_key;
    size_t offset;
} lists[] = {
    {"toolchain", "version", offsetof(Record, components)},
    {"inputs", "language", offsetof(Record, inputs)},
    {"headers", NULL, offsetof(Record, headers)},
};

void record_add(Record *record, RecordEntries *entries, RecordEntry entry) {
    Arena *arena = &record->arena;
    RecordEntry copy = {arena_text(arena, entry.name), arena_text(arena, entry.detail),
                        arena_text(arena, entry.sha256)};
    arena->failed |= !VECTOR_PUSH(entries, copy);
}

const RecordEntry *record_find(const RecordEntries *entries, const char *name) {
    for (size_t i = 0; i < entries->count; i++)
        if (text_equal(entries->items[i].name, name))
            return &entries->items[i];
    return NULL;
}

const char *record_describe(Arena *arena, const RecordEntry *entry) {
    if (!entry)
        return NULL;
    return *entry->detail ? arena_printf(arena, "%s (SHA-256 %.12s)", entry->detail, entry->sha256)
                          : arena_printf(arena, "SHA-256 %.12s", entry->sha256);
}

static json_t *entries_json(const RecordEntries *entries, const char *detail_key) {
    json_t *array = json_array();
    bool failed = false;
    for (size_t i = 0; i < entries->count; i++) {
        const RecordEntry *entry = &entries->items[i];
        json_t *object = json_pack("{so ss}", "name", json_text(entry->name), "sha256", entry->sha256);
        failed |= detail_key && json_object_set_new(object, detail_key, json_text(entry->detail)) != 0;
        failed |= json_array_append_new(array, object) != 0;
    }
    if (failed)
        json_decref(array);
    return failed ? NULL : array;
}

json_t *record_json(const Record *record) {
    json_t *document =
        json_pack("{si so}", "version", RECORD_VERSION, "flags", json_text_array(&record->flags));
    bool failed = record->has_epoch &&
                  json_object_set_new(document, "epoch", json_integer((json_int_t)record->epoch)) != 0;
    failed |= record->recipe > RECIPE_FIRST &&
              json_object_set_new(document, "recipe", json_integer(record->recipe)) != 0;
    failed |= record->host_headers &&
              json_object_set_new(document, "host_headers", json_string(record->host_headers)) != 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const RecordEntries *entries = (const void *)((const char *)record + lists[i].offset);
        failed |=
            json_object_set_new(document, lists[i].key, entries_json(entries, lists[i].detail_key)) != 0;
    }
    if (failed)
        json_decref(document);
    return failed ? NULL : document;
}

bool record_write(Buffer *code_object, const Record *record, Error *err) {
    json_t *document = record_json(record);
    char *text = json_dumps(document, JSON_COMPACT | JSON_SORT_KEYS);
    bool ok = (text || error_no_memory(err)) && arena_check(&record->arena, err) &&
              strlist_check(&record->flags, err) &&
              elf_append_section(code_object, RECORD_SECTION, bytes_of_text(text), err);
    free(text);
    json_decref(document);
    return ok;
}

static bool report_damage(const char *part, Error *err) {
    return error_set(err, "its build record is damaged: %s", part);
}

static bool is_sha256(const char *text) {
    return !*text || (strspn(text, "0123456789abcdef") == SHA256_DIGITS && !text[SHA256_DIGITS]);
}

static bool read_entries(Record *record, RecordEntries *entries, const json_t *array,
                         const char *detail_key) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *object = json_array_get(array, i);
        RecordEntry entry = {json_string_value(json_object_get(object, "name")),
                             detail_key ? json_string_value(json_object_get(object, detail_key)) : "",
                             json_string_value(json_object_get(object, "sha256"))};
        if (!entry.name || !*entry.name || *entry.name == '/' || !entry.detail || !entry.sha256 ||
            !is_sha256(entry.sha256))
            return false;
        record_add(record, entries, entry);
    }
    return json_is_array(array);
}

static bool read_flags(StrList *flags, const json_t *array) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *flag = json_string_value(json_array_get(array, i));
        if (!flag || (i == 0 && !text_starts_with(flag, "-mcpu=")))
            return false;
        strlist_add(flags, flag);
    }
    return json_array_size(array) > 0;
}

static bool read_recipe(Record *record, const json_t *recipe) {
    json_int_t number = recipe ? json_integer_value(recipe) : RECIPE_FIRST;
    record->recipe = (unsigned)number;
    return number >= RECIPE_FIRST && number <= UINT16_MAX;
}

static bool read_host_headers(Record *record, const json_t *digest) {
    const char *text = json_string_value(digest);
    record->host_headers = text ? arena_text(&record->arena, text) : NULL;
    return !digest || (text && *text && is_sha256(text));
}

static bool read_document(Record *record, const json_t *document, Error *err) {
    json_int_t version = json_integer_value(json_object_get(document, "version"));
    if (version > RECORD_VERSION)
        return error_set(err, "its build record has version %lld, which needs a newer hsacc", version);
    if (version != RECORD_VERSION)
        return report_damage("version", err);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (!read_entries(record, (void *)((char *)record + lists[i].offset),
                          json_object_get(document, lists[i].key), lists[i].detail_key))
            return report_damage(lists[i].key, err);
    if (!read_flags(&record->flags, json_object_get(document, "flags")))
        return report_damage("flags", err);
    if (!read_recipe(record, json_object_get(document, "recipe")))
        return report_damage("recipe", err);
    if (!read_host_headers(record, json_object_get(document, "host_headers")))
        return report_damage("host_headers", err);
    const json_t *epoch = json_object_get(document, "epoch");
    record->has_epoch = epoch != NULL;
    record->epoch = (uint64_t)json_integer_value(epoch);
    if (epoch && (!json_is_integer(epoch) || record->epoch > LATEST_EPOCH))
        return report_damage("epoch", err);
    return arena_check(&record->arena, err) && strlist_check(&record->flags, err) &&
           (record->inputs.count > 0 || report_damage("inputs", err));
}

static bool read_text(Record *record, Bytes text, Error *err) {
    if (text.size == 0 || text.size > LARGEST_RECORD)
        return report_damage("size", err);
    json_t *document = json_loadb((const char *)text.data, text.size, JSON_REJECT_DUPLICATES, NULL);
    record->present = document ? read_document(record, document, err) : report_damage("not JSON", err);
    json_decref(document);
    return record->present;
}

bool record_read(Record *record, Bytes code_object, Error *err) {
    ElfFile file;
    if (!elf_file_open(&file, code_object, err))
        return false;
    const ElfSection *section = elf_file_section_named(&file, RECORD_SECTION);
    bool ok = !section || read_text(record, section->content, err);
    elf_file_close(&file);
    return ok;
}

void record_free(Record *record) {
    VECTOR_FREE(&record->components);
    VECTOR_FREE(&record->inputs);
    VECTOR_FREE(&record->headers);
    strlist_free(&record->flags);
    arena_free(&record->arena);
    *record = (Record){0};
}
