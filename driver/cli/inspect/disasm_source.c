#include "cli/inspect/disasm_source.h"
#include "cli/print.h"

#include "base/os/file_map.h"
#include "base/os/path.h"
#include "format/container/container.h"
#include "format/object/demangle.h"
#include "format/object/functions.h"
#include "reassemble/reassemble.h"

typedef struct {
    const SourceRequest *request;
    StrList contents; // all that the file holds
    StrList targets;  // of the objects that fit the request best
    size_t count;
    NameMatch best;
    CodeObject object; // the first of them
    Buffer bytes;      // its own copy, since those of a compressed bundle do not last
} Choice;

static bool match_kernel(NameMatch *best, const CodeObject *object, const char *name, Error *err) {
    FunctionList functions = {0};
    bool ok = functions_list(&functions, object, err);
    *best = NAME_DIFFERS;
    for (size_t i = 0; ok && i < functions.count; i++) {
        NameMatch match = demangle_match(functions.items[i].name, name);
        *best = match > *best ? match : *best;
    }
    VECTOR_FREE(&functions);
    return ok;
}

static bool offer(Choice *choice, const Image *image, Error *err) {
    NameMatch match = NAME_EXACT;
    if (choice->request->kernel && !match_kernel(&match, &image->object, choice->request->kernel, err))
        return false;
    if (match == NAME_DIFFERS || match < choice->best)
        return true;
    if (match > choice->best) {
        choice->best = match;
        choice->count = 0;
        strlist_free(&choice->targets);
        buffer_truncate(&choice->bytes, 0);
        buffer_add_bytes(&choice->bytes, image->object.bytes);
        choice->object = image->object;
        choice->object.target = image->target;
        choice->object.bytes = buffer_bytes(&choice->bytes);
    }
    choice->count++;
    strlist_add_unique(&choice->targets, target_id(&image->target).text);
    return buffer_check(&choice->bytes, err);
}

static bool visit_group(void *context, const ImageGroup *group, Error *err) {
    Choice *choice = context;
    for (size_t i = 0; i < group->count; i++) {
        const Image *image = &group->images[i];
        bool is_code = image->kind == IMAGE_CODE_OBJECT;
        TargetText target = target_id(&image->target);
        strlist_add_unique(&choice->contents, is_code ? target.text : image_kind_name(image->kind));
        if (is_code && target_list_picks(choice->request->targets, &image->target) &&
            !offer(choice, image, err))
            return false;
    }
    return true;
}

static bool check_choice(const Choice *choice, Error *err) {
    const SourceRequest *request = choice->request;
    if (choice->count == 1)
        return true;
    Buffer list = {0};
    strlist_join(&list, choice->count == 0 ? &choice->contents : &choice->targets, ", ");
    if (choice->count > 1)
        (void)(error_set(err, "--reassemble writes one code object, and there are %zu, for %s", choice->count,
                         buffer_text(&list)) ||
               error_note(err, "pick one with %s, or write each to a file with 'hsacc extract'",
                          choice->targets.count > 1 ? "-mcpu" : "--kernel"));
    else if (request->kernel)
        (void)(error_set(err, "no kernel is named '%s'%s", request->kernel,
                         request->targets->count > 0 ? " in the code for that -mcpu" : "") ||
               error_note(err, "'hsacc inspect' lists the targets and kernels"));
    else
        (void)error_set(err, "no machine code%s; it holds %s",
                        request->targets->count > 0 ? " for that -mcpu" : "", buffer_text(&list));
    buffer_free(&list);
    return false;
}

static bool print_source(const SourceRequest *request, const CodeObject *object, Error *err) {
    Arena arena = {0};
    const char *stem = path_without_suffix(&arena, path_name(request->path));
    const char *name = arena_printf(&arena, "%s%s.s", *stem == '-' || *stem == '@' ? "./" : "", stem);
    Reassembly result = {0};
    bool ok = arena_check(&arena, err) &&
              reassemble(&result, &(ReassemblyRequest){object, request->toolchain, name}, err);
    if (ok && result.fixed_count > 0)
        print_warning(
            "%s: %zu of the addresses in the code cannot be given names, and are wrong after an edit that "
            "moves them; their lines say FIXED",
            request->path, result.fixed_count);
    if (ok && result.unknown_count > 0)
        print_warning(
            "%s: the toolchain cannot decode %zu of the words in the code, so a branch or an address near "
            "them may not follow an edit; their lines say UNKNOWN, and another --toolchain may know them",
            request->path, result.unknown_count);
    ok = ok && print_output(buffer_bytes(&result.source), err);
    buffer_free(&result.source);
    arena_free(&arena);
    return ok;
}

bool disasm_print_source(const SourceRequest *request, Error *err) {
    FileMap map;
    if (!file_map_open(&map, request->path, err))
        return false;
    Choice choice = {.request = request};
    bool ok = container_walk(map.bytes, visit_group, &choice, err) && check_choice(&choice, err) &&
              print_source(request, &choice.object, err);
    strlist_free(&choice.contents);
    strlist_free(&choice.targets);
    buffer_free(&choice.bytes);
    file_map_close(&map);
    return ok || error_context(err, "%s", request->path);
}
