#include "build/cache/cache_key.h"

#include "base/os/file.h"
#include "code_digest.h"

#include <sys/stat.h>

static bool hash_sources(Digest *digest, const Job *job, Error *why) {
    Hasher hasher = hasher_start();
    bool ok = true;
    for (size_t i = 0; ok && i < job->input_count; i++) {
        const Input *input = &job->inputs[i];
        Buffer content = {0};
        struct stat status;
        if (!input->content.data)
            ok = stat(input->path, &status) == 0 && S_ISREG(status.st_mode)
                     ? job_read_input(&content, &(uint64_t){0}, input->path, why)
                     : error_set(why, "'%s' is not a regular file", input->path);
        hasher_add_text(&hasher, "name", job->names->inputs[i]);
        hasher_add_text(&hasher, "label", input->content.data ? input->path : "");
        hasher_add_number(&hasher, "language", input->language);
        hasher_add(&hasher, "content", input->content.data ? input->content : buffer_bytes(&content));
        buffer_free(&content);
    }
    *digest = hasher_finish(&hasher);
    return ok;
}

static bool hash_flags(Digest *digest, const Job *job, Error *why) {
    StrList flags = {0};
    job_add_flags(&flags, job);
    Hasher hasher = hasher_start();
    hasher_add_list(&hasher, "flags", &flags);
    hasher_add_number(&hasher, "product", job->product);
    options_hash_settings(&hasher, job->options);

    // clang is given these by their absolute names, and so a result's facts speak of those.
    Arena arena = {0};
    HeaderPlaces given = job_given_places(&arena, job);
    const char *const places[] = {given.hip_folder, given.sysroot, given.gcc_install, given.gcc_toolchain};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        hasher_add_text(&hasher, "place", places[i] ? places[i] : "");
    *digest = hasher_finish(&hasher);
    bool ok = strlist_check(&flags, why) && arena_check(&arena, why);
    arena_free(&arena);
    strlist_free(&flags);
    return ok;
}

static bool hash_toolchain(Digest *digest, Compiler *compiler, const Job *job, Error *why) {
    Hasher hasher = hasher_start();
    ComponentSet used = job_components(job);
    for (Component component = 0; component < COMPONENT_COUNT; component++) {
        ComponentIdentity identity = {0};
        if ((used >> component & 1) && !compiler_identify(&identity, compiler, component, why))
            return false;
        hasher_add_text(&hasher, component_name(component), identity.present ? identity.digest.hex : "");
    }
    // Messages and depfiles name the headers in these.
    const CompilerInfo *info = compiler_info(compiler);
    hasher_add_text(&hasher, "clang's folder", info->resource_folder ? info->resource_folder : "");
    hasher_add_text(&hasher, "HIP's folder",
                    info->hip_headers == HIP_HEADERS_INSTALLED ? info->hip_folder : "");
    *digest = hasher_finish(&hasher);
    return true;
}

static Digest hash_place(const Job *job) {
    Hasher hasher = hasher_start();
    hasher_add_text(&hasher, "root", job->names->root);
    hasher_add_text(&hasher, "target", target_id(&job->target).text);
    for (size_t i = 0; i < job->input_count; i++)
        hasher_add_text(&hasher, "input", job->names->inputs[i]);
    return hasher_finish(&hasher);
}

bool cache_key_make(CacheKey *key, Compiler *compiler, const Job *job, Error *why) {
    *key = (CacheKey){.parts[KEY_HSACC] = hash_bytes(bytes_of_text(HSACC_VERSION " " CODE_DIGEST)),
                      .place = hash_place(job)};
    bool ok = hash_sources(&key->parts[KEY_SOURCES], job, why) &&
              hash_flags(&key->parts[KEY_FLAGS], job, why) &&
              hash_toolchain(&key->parts[KEY_TOOLCHAIN], compiler, job, why);
    key->whole = hash_bytes((Bytes){(const uint8_t *)key->parts, sizeof key->parts});
    return ok;
}
