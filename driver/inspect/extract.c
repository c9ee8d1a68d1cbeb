#include "inspect/extract.h"

#include "base/os/file.h"
#include "base/os/interrupt.h"
#include "base/os/path.h"
#include "base/text.h"
#include "inspect/input_files.h"
#include "inspect/staging.h"

#include <errno.h>
#include <sys/stat.h>

// The makings of an output's name. It is complete only when the input's groups are counted.
typedef struct {
    size_t number; // in the result and in the staging folder
    size_t input;
    size_t group;
    const char *base; // the path up to the repeat count
    const char *suffix;
} Name;

typedef struct {
    const ExtractRequest *request;
    Extraction *result;
    Staging staging;
    VECTOR(Name) names;
    StrList passed_over; // the targets that the request does not take
    size_t input;
    size_t group_count; // of that input, so far
} Extractor;

// Only a code object's target comes from a table. Any other was read from the entry's name, and may
// stand in a file name only when it is a processor's.
static Target nameable_target(ImageKind kind, const Target *target) {
    Target parsed;
    Error ignored;
    if (kind == IMAGE_CODE_OBJECT)
        return *target;
    if (kind == IMAGE_SPIRV)
        return text_equal(target->name, "amdgcnspirv") ? (Target){.name = "amdgcnspirv"}
                                                       : (Target){.name = "spirv64"};
    return target_parse(&parsed, target_id(target).text, &ignored) ? parsed : (Target){.name = "unknown"};
}

static const char *suffix_of(const Image *image) {
    static const char *const suffixes[] = {[IMAGE_CODE_OBJECT] = ".hsaco",
                                           [IMAGE_BITCODE] = ".bc",
                                           [IMAGE_SPIRV] = ".spv",
                                           [IMAGE_OTHER] = ".bin"};
    return image->kind == IMAGE_CODE_OBJECT && !image->object.linked ? ".o" : suffixes[image->kind];
}

static bool take_image(Extractor *extractor, const ImageGroup *group, const Image *image, Error *err) {
    Extraction *result = extractor->result;
    Name name = {.number = result->files.count,
                 .input = extractor->input,
                 .group = group->index,
                 .suffix = suffix_of(image)};
    ExtractedFile file = {.file = extractor->request->files.items[extractor->input],
                          .place = arena_text(&result->arena, group->place),
                          .entry = arena_text(&result->arena, image->entry),
                          .kind = image->kind,
                          .target = image->target,
                          .size = image->bytes.size};
    if (!VECTOR_PUSH(&extractor->names, name) || !VECTOR_PUSH(&result->files, file))
        return error_no_memory(err);
    return interrupt_check(err) && staging_add(&extractor->staging, image->bytes, err);
}

static bool take_group(void *context, const ImageGroup *group, Error *err) {
    Extractor *extractor = context;
    extractor->group_count++;
    for (size_t i = 0; i < group->count; i++) {
        const Image *image = &group->images[i];
        if (!target_list_picks(&extractor->request->targets, &image->target)) {
            Target target = nameable_target(image->kind, &image->target);
            strlist_add_unique(&extractor->passed_over, target_id(&target).text);
        } else if (!take_image(extractor, group, image, err)) {
            return false;
        }
    }
    return true;
}

// A library's version counts as part of its suffix: libblas.so.3.1 gives libblas.
static const char *stem_of(Arena *arena, const char *path) {
    if (text_equal(path, "-"))
        return "stdin";
    const char *name = path_name(path);
    const char *ending = strstr(name, ".so.");
    if (ending && ending != name &&
        ending[strspn(ending + strlen(".so"), ".0123456789") + strlen(".so")] == '\0')
        return arena_text_n(arena, name, (size_t)(ending - name));
    return path_without_suffix(arena, name);
}

static bool take_input(Extractor *extractor, size_t input, Error *err) {
    const char *path = extractor->request->files.items[input];
    size_t first = extractor->names.count;
    extractor->input = input;
    extractor->group_count = 0;
    if (!input_walk(path, take_group, extractor, err))
        return false;

    Arena *arena = &extractor->result->arena;
    const char *stem = path_join(arena, extractor->request->folder, stem_of(arena, path));
    for (size_t i = first; i < extractor->names.count; i++) {
        Name *name = &extractor->names.items[i];
        const ExtractedFile *file = &extractor->result->files.items[i];
        Target target = nameable_target(file->kind, &file->target);
        TargetText tag = target_file_tag(&target);
        name->base = extractor->group_count > 1
                         ? arena_printf(arena, "%s.%zu.%s", stem, name->group, tag.text)
                         : arena_printf(arena, "%s.%s", stem, tag.text);
    }
    return arena_check(arena, err);
}

static bool refuse_target(Extractor *extractor, const Target *wanted, Error *err) {
    const StrList *inputs = &extractor->request->files;
    StrList *present = &extractor->passed_over;
    for (size_t i = 0; i < extractor->result->files.count; i++)
        strlist_add_unique(present, target_id(&extractor->result->files.items[i].target).text);
    strlist_sort(present);
    if (inputs->count == 1)
        error_record(err, ERROR_FAILED, 0, "'%s' holds no code for %s", inputs->items[0],
                     target_id(wanted).text);
    else
        error_record(err, ERROR_FAILED, 0, "none of the %zu files holds code for %s", inputs->count,
                     target_id(wanted).text);
    Buffer list = {0};
    strlist_join(&list, present, ", ");
    error_record_note(err, "there is code for %s", buffer_text(&list));
    buffer_free(&list);
    return error_note(err, "name one of those, or leave out -mcpu to extract everything");
}

static bool check_targets_found(Extractor *extractor, Error *err) {
    const TargetList *wanted = &extractor->request->targets;
    for (size_t i = 0; i < wanted->count; i++) {
        bool found = false;
        for (size_t j = 0; !found && j < extractor->result->files.count; j++)
            found = target_picks(&wanted->items[i], &extractor->result->files.items[j].target);
        if (!found)
            return refuse_target(extractor, &wanted->items[i], err);
    }
    return true;
}

static int compare_spelling(const Name *a, const Name *b) {
    int order = strcmp(a->base, b->base);
    return order != 0 ? order : strcmp(a->suffix, b->suffix);
}

static int compare_names(const void *first, const void *second) {
    const Name *a = first;
    const Name *b = second;
    int order = compare_spelling(a, b);
    return order != 0 ? order : (a->number > b->number) - (a->number < b->number);
}

// Entries of one group that would share a name are counted from 2. Two inputs that would are refused,
// since a count would not tell which file came from which.
static bool settle_paths(Extractor *extractor, Error *err) {
    Name *names = extractor->names.items;
    Arena *arena = &extractor->result->arena;
    ExtractedFile *files = extractor->result->files.items;
    if (extractor->names.count > 1)
        qsort(names, extractor->names.count, sizeof *names, compare_names);
    for (size_t i = 0, first = 0; i < extractor->names.count; i++) {
        if (compare_spelling(&names[first], &names[i]) != 0)
            first = i;
        const ExtractedFile *earliest = &files[names[first].number];
        ExtractedFile *file = &files[names[i].number];
        if (names[first].input != names[i].input)
            return error_usage(err, "'%s' and '%s' would both write '%s'", earliest->file, file->file,
                               earliest->path) ||
                   error_note(err, "extract them into different folders");
        file->path = first == i
                         ? arena_printf(arena, "%s%s", names[i].base, names[i].suffix)
                         : arena_printf(arena, "%s.%zu%s", names[i].base, i - first + 1, names[i].suffix);
    }
    return arena_check(arena, err);
}

static bool check_path(const char *path, const StrList *inputs, Error *err) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT || error_system(err, errno, "cannot write '%s'", path);
    if (!S_ISREG(status.st_mode))
        return error_set(err, "cannot write '%s': it is %s", path,
                         S_ISLNK(status.st_mode) ? "a link" : "not a regular file") ||
               error_note(err, "remove it, or name another folder with -o");
    return file_check_not_overwritten(inputs, path, err);
}

static bool publish(Extractor *extractor, Error *err) {
    const ExtractedFile *files = extractor->result->files.items;
    size_t count = extractor->result->files.count;
    bool ok = interrupt_check(err);
    for (size_t i = 0; ok && i < count; i++)
        ok = check_path(files[i].path, &extractor->request->files, err);
    for (size_t i = 0; ok && i < count; i++)
        ok = staging_publish(&extractor->staging, i, files[i].path, err);
    return ok;
}

bool extract_files(Extraction *result, const ExtractRequest *request, Error *err) {
    Extractor extractor = {.request = request, .result = result, .staging = {.folder = request->folder}};
    bool ok = true;
    for (size_t i = 0; ok && i < request->files.count; i++)
        ok = take_input(&extractor, i, err);
    ok = ok && check_targets_found(&extractor, err) && settle_paths(&extractor, err) &&
         publish(&extractor, err);
    staging_close(&extractor.staging);
    strlist_free(&extractor.passed_over);
    VECTOR_FREE(&extractor.names);
    return ok;
}

void extraction_free(Extraction *result) {
    VECTOR_FREE(&result->files);
    arena_free(&result->arena);
}
