#include "format/target/native.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"

#include <inttypes.h>
#include <strings.h>
#include <unistd.h>

#define VISIBLE_VARIABLE "ROCR_VISIBLE_DEVICES"
#define OVERRIDE_VARIABLE "HSA_OVERRIDE_GFX_VERSION"

typedef struct {
    unsigned node;
    uint64_t version; // as MMmmss in decimal
    uint64_t unique_id;
    bool is_permitted;
} Card;

typedef VECTOR(Card) CardList;

// 0 when it is absent.
static uint64_t property(Buffer *text, const char *key) {
    Bytes rest = buffer_bytes(text);
    for (Bytes line; text_next_line(&line, &rest);)
        if (bytes_start_with(line, key))
            return strtoull((const char *)line.data + strlen(key), NULL, 10);
    return 0;
}

static bool list_cards(CardList *cards, Arena *arena, const char *folder, Error *err) {
    StrList nodes = {0};
    folder_list(&nodes, folder);
    if (nodes.count > 0)
        qsort((void *)nodes.items, nodes.count, sizeof *nodes.items, text_compare_newest_first);
    bool ok = true;
    for (size_t i = nodes.count; ok && i-- > 0;) {
        Buffer text = {0};
        Error ignored;
        (void)file_read(&text, arena_printf(arena, "%s/%s/properties", folder, nodes.items[i]), &ignored);
        const char *render_node =
            arena_printf(arena, "/dev/dri/renderD%" PRIu64, property(&text, "drm_render_minor "));
        Card card = {(unsigned)strtoul(nodes.items[i], NULL, 10), property(&text, "gfx_target_version "),
                     property(&text, "unique_id "), access(render_node, R_OK | W_OK) == 0};
        ok = card.version == 0 || VECTOR_PUSH(cards, card) || error_no_memory(err);
        buffer_free(&text);
    }
    strlist_free(&nodes);
    return ok;
}

// A job or a container sees only the cards that it was given. One that was given none may still build for
// them.
static void drop_forbidden(CardList *cards) {
    size_t kept = 0;
    for (size_t i = 0; i < cards->count; i++)
        if (cards->items[i].is_permitted)
            cards->items[kept++] = cards->items[i];
    cards->count = kept ? kept : cards->count;
}

// An index, or the start of one card's "GPU-ID". SIZE_MAX for anything else.
static size_t find_card(Arena *arena, const CardList *cards, const char *word) {
    char *end;
    size_t found = strtoul(word, &end, 0);
    if (end > word)
        return *end == '\0' && found < cards->count ? found : SIZE_MAX;
    size_t matches = 0;
    for (size_t i = 0; strlen(word) > strlen("GPU-") && i < cards->count; i++)
        if (strncasecmp(word, arena_printf(arena, "GPU-%016" PRIx64, cards->items[i].unique_id),
                        strlen(word)) == 0) {
            found = i;
            matches++;
        }
    return matches == 1 ? found : SIZE_MAX;
}

// Up to a comma, without the blanks around it.
static const char *take_word(Arena *arena, const char **rest) {
    const char *word = *rest + strspn(*rest, " \t");
    size_t length = strcspn(word, ",");
    *rest = word + length + (word[length] == ',');
    while (length > 0 && strchr(" \t", word[length - 1]))
        length--;
    return arena_printf(arena, "%.*s", (int)length, word);
}

// ROCr stops reading at a word that names no card, or names one again.
static bool list_visible(CardList *visible, Arena *arena, const CardList *cards, Error *err) {
    const char *value = getenv(VISIBLE_VARIABLE);
    const char *rest = value;
    bool ok = true;
    for (size_t i = 0; ok && i < cards->count; i++) {
        size_t index = value ? find_card(arena, cards, take_word(arena, &rest)) : i;
        for (size_t k = 0; index != SIZE_MAX && k < visible->count; k++)
            index = visible->items[k].node == cards->items[index].node ? SIZE_MAX : index;
        if (index == SIZE_MAX)
            break;
        ok = VECTOR_PUSH(visible, cards->items[index]) || error_no_memory(err);
    }
    return ok;
}

static bool add_card(TargetList *targets, Arena *arena, const Card *card, Error *err) {
    const char *variable = arena_printf(arena, OVERRIDE_VARIABLE "_%u", card->node);
    variable = getenv(variable) ? variable : OVERRIDE_VARIABLE;
    const char *override = getenv(variable);
    uint64_t parts[] = {card->version / 10000, card->version / 100 % 100, card->version % 100};
    StrList words = {0};
    strlist_split(&words, override ? override : "", ".");
    bool ok = !override || words.count == COUNT_OF(parts);
    for (size_t i = 0; ok && i < words.count; i++)
        ok = text_to_unsigned(&parts[i], words.items[i], UINT8_MAX);
    strlist_free(&words);
    if (!ok)
        return error_set(err, "%s is '%s', with which ROCr does not start", variable, override) ||
               error_note(err, "write it as MAJOR.MINOR.STEPPING, such as 10.3.0, or unset it");
    return target_list_parse(
               targets,
               arena_printf(arena, "gfx%" PRIu64 "%" PRIx64 "%" PRIx64, parts[0], parts[1], parts[2]), err) ||
           (override && error_context(err, "%s", variable));
}

static bool report_none(const CardList *cards, const char *folder, Error *err) {
    if (cards->count > 0)
        (void)error_set(err, "the target 'native' needs an AMD GPU, and " VISIBLE_VARIABLE " hides them all");
    else
        (void)error_set(err, "the target 'native' needs an AMD GPU, and the kernel driver lists none in %s",
                        folder);
    if (cards->count == 0 && file_exists("/dev/dxg"))
        (void)error_note(err, "WSL has no such list; 'hsacc devices' asks ROCr for the target");
    return error_note(err, "name the target, as in -mcpu=gfx906; 'hsacc targets' lists them");
}

bool native_targets(TargetList *targets, Error *err) {
    const char *topology = getenv(TOPOLOGY_VARIABLE);
    Arena arena = {0};
    const char *folder =
        path_join(&arena, topology && *topology ? topology : "/sys/class/kfd/kfd/topology", "nodes");
    CardList cards = {0}, visible = {0};
    bool ok = list_cards(&cards, &arena, folder, err);
    drop_forbidden(&cards);
    ok = ok && list_visible(&visible, &arena, &cards, err) &&
         (visible.count > 0 || report_none(&cards, folder, err));
    for (size_t i = 0; ok && i < visible.count; i++)
        ok = add_card(targets, &arena, &visible.items[i], err);
    VECTOR_FREE(&visible);
    VECTOR_FREE(&cards);
    arena_free(&arena);
    return ok;
}
