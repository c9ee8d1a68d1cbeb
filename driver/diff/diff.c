#include "diff/diff.h"

#include "base/hash.h"
#include "base/os/interrupt.h"
#include "base/text.h"
#include "diff/diff_match.h"
#include "diff/diff_records.h"
#include "diff/diff_steps.h"
#include "format/container/container.h"

typedef struct {
    Image image;
    size_t group;
} Entry;

typedef struct {
    const DiffFile *file;
    const TargetList *wanted;
    Arena *arena;
    VECTOR(Entry) entries;
    size_t group_count;
    StrList forms;   // of the groups, without repeats
    StrList targets; // all that the file has, for messages
} Side;

typedef struct {
    DiffList *list;
    Arena arena;
    DiffDecoders decoders;
    Side sides[DIFF_SIDES];
    DiffMatch match;
} Comparison;

// Stricter than target_list_picks: a feature that -mcpu states must be stated in the code too.
static bool is_wanted(const TargetList *wanted, const Target *target) {
    for (size_t i = 0; i < wanted->count; i++) {
        const Target *asked = &wanted->items[i];
        if (text_equal(asked->name, target->name) &&
            (asked->xnack == FEATURE_ANY || asked->xnack == target->xnack) &&
            (asked->sramecc == FEATURE_ANY || asked->sramecc == target->sramecc))
            return true;
    }
    return wanted->count == 0;
}

static const char *describe_form(Arena *arena, const ImageGroup *group) {
    const char *form = group->kind == GROUP_BUNDLE ? "bundle" : "offload binary";
    if (group->kind == GROUP_BARE && group->count > 0)
        form = arena_printf(arena, "bare %s", image_kind_name(group->images[0].kind));
    if (group->compression)
        form = arena_printf(arena, "%s (compressed v%u, %s)", form, group->compression_version,
                            group->compression);
    return *group->place ? arena_printf(arena, "%s inside a larger file", form) : form;
}

static const char *name_image(Arena *arena, const Image *image) {
    if (*image->target.name)
        return arena_text(arena, target_id(&image->target).text);
    return arena_text(arena, *image->entry ? image->entry : image_kind_name(image->kind));
}

static bool collect_group(void *context, const ImageGroup *group, Error *err) {
    Side *side = context;
    side->group_count++;
    strlist_add_unique(&side->forms, describe_form(side->arena, group));
    for (size_t i = 0; i < group->count; i++) {
        Image image = group->images[i];
        if (side->wanted->count > 0)
            strlist_add_unique(&side->targets, name_image(side->arena, &image));
        if (!is_wanted(side->wanted, &image.target))
            continue;
        image.entry = arena_text(side->arena, image.entry);
        if (group->compression && image.bytes.size > 0) {
            uint8_t *copy = arena_alloc(side->arena, image.bytes.size, 1);
            if (!copy)
                return error_no_memory(err);
            image.bytes.data = memcpy(copy, image.bytes.data, image.bytes.size);
            image.object.bytes = image.bytes;
        }
        if (!VECTOR_PUSH(&side->entries, (Entry){image, group->index}))
            return error_no_memory(err);
    }
    return strlist_check(&side->forms, err) && interrupt_check(err);
}

static const char *join(Arena *arena, const StrList *texts) {
    Buffer joined = {0};
    strlist_join(&joined, texts, ", ");
    const char *result = arena_text(arena, buffer_text(&joined));
    buffer_free(&joined);
    return result;
}

static bool check_selection(Comparison *comparison, Error *err) {
    const Side *a = &comparison->sides[DIFF_A], *b = &comparison->sides[DIFF_B];
    for (size_t i = 0; i < a->wanted->count; i++) {
        const TargetList one = {.items = &a->wanted->items[i], .count = 1};
        bool found = false;
        for (const Side *side = a; side <= b; side++)
            for (size_t k = 0; k < side->entries.count; k++)
                found = found || is_wanted(&one, &side->entries.items[k].image.target);
        if (found)
            continue;
        (void)error_set(err, "neither file has code for %s", target_id(one.items).text);
        for (const Side *side = a; side <= b; side++)
            (void)error_note(err, "%s has %s", side->file->name, join(&comparison->arena, &side->targets));
        return false;
    }
    return true;
}

// The rounds of pairing, from strict to loose.
typedef enum { BY_CONTENT, BY_TARGET, BY_PROCESSOR, BY_NOTHING } Round;

static const char *pairing_key(Arena *arena, const Image *image, Round round) {
    if (round == BY_NOTHING)
        return "";
    bool by_processor = round == BY_PROCESSOR && *image->target.name;
    return arena_printf(arena, "%s %s %s", image_kind_name(image->kind),
                        by_processor ? image->target.name : name_image(arena, image),
                        round == BY_CONTENT ? hash_bytes(image->bytes).hex : "");
}

static bool pair_entries(Comparison *comparison, Error *err) {
    const Side *sides = comparison->sides;
    DiffMatch *match = &comparison->match;
    size_t a = sides[DIFF_A].entries.count, b = sides[DIFF_B].entries.count;
    // A library has a target many times. Pairing equal images first keeps an added one from shifting the
    // rest.
    Round first = sides[DIFF_A].group_count > 1 || sides[DIFF_B].group_count > 1 ? BY_CONTENT : BY_TARGET;
    Round last = a == 1 && b == 1 ? BY_NOTHING : BY_PROCESSOR;
    bool ok = diff_match_start(match, &comparison->arena, a, b, err);
    for (Round round = first; ok && round <= last; round++) {
        for (int side = 0; side < DIFF_SIDES; side++)
            for (size_t i = 0; i < match->count[side]; i++)
                match->key[side][i] =
                    pairing_key(&comparison->arena, &sides[side].entries.items[i].image, round);
        ok = diff_match_keys(match, err);
    }
    return ok;
}

static const char *label_entry(DiffList *list, const Side *side, const Entry *entry) {
    const char *name = name_image(&list->arena, &entry->image);
    return side->group_count > 1 ? arena_printf(&list->arena, "%s, group %zu", name, entry->group) : name;
}

static void compare_containers(Comparison *comparison) {
    const Side *a = &comparison->sides[DIFF_A], *b = &comparison->sides[DIFF_B];
    DiffList *list = comparison->list;
    diff_list_compare_texts(list, (Difference){.cause = DIFF_CONTAINER, .what = "form"},
                            join(&comparison->arena, &a->forms), join(&comparison->arena, &b->forms));
    diff_list_compare_numbers(list, (Difference){.cause = DIFF_CONTAINER, .what = "groups of entries"},
                              a->group_count, b->group_count);
    size_t next = 0;
    bool in_order = true;
    for (size_t i = 0; i < a->entries.count; i++) {
        size_t partner = comparison->match.partner[DIFF_A][i];
        if (partner == DIFF_NO_PARTNER)
            continue;
        in_order = in_order && partner >= next;
        next = partner;
        const Image *left = &a->entries.items[i].image, *right = &b->entries.items[partner].image;
        if (*left->entry && *right->entry && target_equal(&left->target, &right->target))
            diff_list_compare_texts(list,
                                    (Difference){.cause = DIFF_ENTRIES,
                                                 .image = label_entry(list, a, &a->entries.items[i]),
                                                 .what = "name"},
                                    left->entry, right->entry);
    }
    if (!in_order)
        diff_list_add(list, (Difference){.cause = DIFF_ENTRIES,
                                         .what = "order",
                                         .detail = "the entries stand in another order"});
}

static void list_unpaired(Comparison *comparison, int which) {
    const Side *side = &comparison->sides[which];
    for (size_t i = 0; i < side->entries.count; i++) {
        if (comparison->match.partner[which][i] != DIFF_NO_PARTNER)
            continue;
        const Entry *entry = &side->entries.items[i];
        Difference difference = {
            .cause = DIFF_ENTRIES, .image = label_entry(comparison->list, side, entry), .what = "entry"};
        difference.value[which] = image_kind_name(entry->image.kind);
        diff_list_add(comparison->list, difference);
    }
}

static void compare_headers(const DiffPair *pair) {
    const CodeObject *a = pair->object[DIFF_A], *b = pair->object[DIFF_B];
    const char *compiler_a = pair->metadata[DIFF_A].compiler, *compiler_b = pair->metadata[DIFF_B].compiler;
    Difference where = {.cause = DIFF_CONTAINER, .image = pair->image, .what = "ELF type"};
    diff_list_compare_texts(pair->list, where, a->linked ? "linked" : "relocatable",
                            b->linked ? "linked" : "relocatable");
    where = (Difference){.cause = DIFF_COMPILER, .image = pair->image, .what = "made by"};
    diff_list_compare_texts(pair->list, where, *compiler_a ? compiler_a : "not stated",
                            *compiler_b ? compiler_b : "not stated");
    where = (Difference){.cause = DIFF_VERSION, .image = pair->image, .what = "code object version"};
    diff_list_compare_numbers(pair->list, where, a->version, b->version);
    where = (Difference){.cause = DIFF_TARGET, .image = pair->image, .what = "generic version"};
    if (a->generic_version && b->generic_version)
        diff_list_compare_numbers(pair->list, where, a->generic_version, b->generic_version);
}

// A record that cannot be read is compared like any other section.
static void compare_records(const DiffPair *pair) {
    Record a = {0}, b = {0};
    Error ignored;
    if (record_read(&a, pair->object[DIFF_A]->bytes, &ignored) && a.present &&
        record_read(&b, pair->object[DIFF_B]->bytes, &ignored) && b.present)
        diff_records(pair->list, pair->image, &a, &b);
    record_free(&a);
    record_free(&b);
}

static bool compare_objects(DiffPair *pair, Error *err) {
    bool ok = true;
    for (int side = 0; ok && side < DIFF_SIDES; side++)
        ok = metadata_read(&pair->metadata[side], pair->object[side], err) ||
             error_context(err, "%s", pair->file_name[side]);
    if (ok) {
        compare_headers(pair);
        compare_records(pair);
    }
    ok = ok && diff_kernels(pair, err) && diff_code(pair, err) && diff_sections(pair, err);
    for (int side = 0; side < DIFF_SIDES; side++)
        metadata_free(&pair->metadata[side]);
    return ok;
}

static bool compare_entries(Comparison *comparison, const Entry *left, const Entry *right, Error *err) {
    const Image *a = &left->image, *b = &right->image;
    const Side *sides = comparison->sides;
    DiffList *list = comparison->list;
    if (bytes_equal(a->bytes, b->bytes))
        return true;
    bool single = sides[DIFF_A].entries.count == 1 && sides[DIFF_B].entries.count == 1;
    Arena scratch = {0};
    DiffPair pair = {
        .list = list,
        .scratch = &scratch,
        .decoders = &comparison->decoders,
        .image = single ? NULL : label_entry(list, &sides[DIFF_A], left),
        .first = list->differences.count,
        .file_name = {sides[DIFF_A].file->name, sides[DIFF_B].file->name},
        .object = {&a->object, &b->object},
    };
    diff_list_compare_texts(list, (Difference){.cause = DIFF_ENTRIES, .image = pair.image, .what = "kind"},
                            image_kind_name(a->kind), image_kind_name(b->kind));
    if (*a->target.name && *b->target.name)
        diff_list_compare_texts(list, (Difference){.cause = DIFF_TARGET, .image = pair.image, .what = "ID"},
                                target_id(&a->target).text, target_id(&b->target).text);
    bool objects = a->kind == IMAGE_CODE_OBJECT && b->kind == IMAGE_CODE_OBJECT;
    bool ok = !objects || (compare_objects(&pair, err) && arena_check(&scratch, err));
    arena_free(&scratch);
    if (ok && list->differences.count == pair.first)
        diff_list_add(list,
                      (Difference){.cause = DIFF_BYTES,
                                   .image = pair.image,
                                   .what = objects ? "ELF headers or padding" : image_kind_name(a->kind),
                                   .detail = diff_describe_bytes(&list->arena, a->bytes, b->bytes)});
    return ok && interrupt_check(err);
}

static bool compare_sides(Comparison *comparison, Error *err) {
    const Side *a = &comparison->sides[DIFF_A], *b = &comparison->sides[DIFF_B];
    DiffList *list = comparison->list;
    if (bytes_equal(a->file->bytes, b->file->bytes))
        return true;
    if (!pair_entries(comparison, err))
        return false;
    size_t first = list->differences.count;
    bool whole_files = a->wanted->count == 0;
    list_unpaired(comparison, DIFF_A);
    list_unpaired(comparison, DIFF_B);
    if (whole_files)
        compare_containers(comparison);
    for (size_t i = 0; i < a->entries.count; i++) {
        size_t partner = comparison->match.partner[DIFF_A][i];
        if (partner != DIFF_NO_PARTNER &&
            !compare_entries(comparison, &a->entries.items[i], &b->entries.items[partner], err))
            return false;
    }
    if (whole_files && list->differences.count == first)
        diff_list_add(
            list, (Difference){.cause = DIFF_BYTES,
                               .what = "outside the GPU code",
                               .detail = diff_describe_bytes(&list->arena, a->file->bytes, b->file->bytes)});
    return true;
}

bool diff_files(DiffList *list, const DiffFile files[DIFF_SIDES], const DiffOptions *options, Error *err) {
    Comparison comparison = {.list = list, .decoders = {.toolchain = options->toolchain}};
    bool ok = true;
    for (int i = 0; ok && i < DIFF_SIDES; i++) {
        comparison.sides[i] =
            (Side){.file = &files[i], .wanted = &options->targets, .arena = &comparison.arena};
        ok = container_walk(files[i].bytes, collect_group, &comparison.sides[i], err) ||
             error_context(err, "%s", files[i].name);
    }
    ok = ok && check_selection(&comparison, err) && compare_sides(&comparison, err) &&
         arena_check(&comparison.arena, err) && diff_list_finish(list, err);
    for (int i = 0; i < DIFF_SIDES; i++) {
        VECTOR_FREE(&comparison.sides[i].entries);
        strlist_free(&comparison.sides[i].forms);
        strlist_free(&comparison.sides[i].targets);
    }
    diff_decoders_close(&comparison.decoders);
    arena_free(&comparison.arena);
    return ok;
}
