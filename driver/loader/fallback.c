#include "loader/fallback.h"

#include "base/hash.h"
#include "base/text.h"
#include "build/toolset.h"

#include <pthread.h>
#include <stdlib.h>

enum { MOST_LOG_BYTES = ERROR_TEXT_SIZE / 2 };

struct Fallback {
    Fallback *next;
    Digest key;
    size_t holders;

    pthread_mutex_t compiling; // guards what follows, until `finished`
    bool finished, ok;
    TaskResult result;
    CodeObject object;
    Error failure;
};

// Guards the list and the counts of holders. It is never held during a compile.
static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static Fallback *held;

static Digest key_of(const Device *device, Bytes spirv) {
    Hasher hasher = hasher_start();
    hasher_add(&hasher, "module", spirv);
    hasher_add_text(&hasher, "target", target_id(&device->info.target).text);
    if (device->compiler)
        hasher_add_list(&hasher, "compiler", &compiler_info(device->compiler)->files);
    else if (device->toolchain)
        hasher_add_text(&hasher, "toolchain", device->toolchain);
    return hasher_finish(&hasher);
}

static Fallback *hold(Digest key) {
    pthread_mutex_lock(&list_lock);
    Fallback *fallback = held;
    while (fallback && !text_equal(fallback->key.hex, key.hex))
        fallback = fallback->next;
    if (!fallback && (fallback = malloc(sizeof *fallback))) {
        *fallback = (Fallback){.next = held, .key = key, .compiling = PTHREAD_MUTEX_INITIALIZER};
        held = fallback;
    }
    if (fallback)
        fallback->holders++;
    pthread_mutex_unlock(&list_lock);
    return fallback;
}

void fallback_release(Fallback *fallback) {
    if (!fallback)
        return;
    pthread_mutex_lock(&list_lock);
    if (--fallback->holders == 0) {
        Fallback **link = &held;
        while (*link != fallback)
            link = &(*link)->next;
        *link = fallback->next;
        pthread_mutex_destroy(&fallback->compiling);
        task_result_free(&fallback->result);
        free(fallback);
    }
    pthread_mutex_unlock(&list_lock);
}

// The AMDGCN flavour reads its implicit arguments as v5 lays them out, and only some can be had in v4.
static bool may_need_v5(const CompilerInfo *info, Bytes spirv) {
    return info->default_version < 5 && info->newest_version >= 5 &&
           bytes_contain(spirv, "amdgcn_implicitarg_ptr");
}

// The default version comes first, since a ROCr as old as the toolchain may load no other.
static bool compile(TaskResult *result, const Device *device, Bytes spirv, Error *err) {
    Options options = {.toolchain = device->toolchain, .for_device = true};
    Toolset *own = device->compiler ? NULL : toolset_open(NULL, &options, NULL, err);
    Compiler *compiler = own ? toolset_compiler(own, &device->info.target, err) : device->compiler;
    const Input input = {"module.spv", LANGUAGE_SPIRV, spirv};
    const Task task = {&options, &input, 1, device->info.target, PRODUCT_CODE_OBJECT};
    bool ok = compiler && task_run(result, compiler, &task, err);
    if (!ok && compiler && err->kind != ERROR_INTERRUPTED && may_need_v5(compiler_info(compiler), spirv)) {
        task_result_free(result);
        options.code_object_version = 5;
        ok = task_run(result, compiler, &task, err);
    }
    toolset_close(own);
    return ok;
}

static void describe_failure(Error *err, const Target *target, Bytes log) {
    if (!*err->message)
        error_record(err, err->kind, 0, "the compiler failed");
    error_record_context(err, "cannot compile its SPIR-V for %s", target_id(target).text);
    Bytes shown = {log.data, log.size < MOST_LOG_BYTES ? log.size : MOST_LOG_BYTES};
    for (Bytes line; text_next_line(&line, &shown);)
        error_record_note(err, "%.*s", (int)line.size, (const char *)line.data);
    if (log.size > MOST_LOG_BYTES)
        error_record_note(err, "for the whole log, extract the module and run hsacc -mcpu=%s on it",
                          target->name);
}

Fallback *fallback_acquire(const Device *device, Bytes spirv, Error *err) {
    Fallback *fallback = hold(key_of(device, spirv));
    if (!fallback) {
        (void)error_no_memory(err);
        return NULL;
    }
    pthread_mutex_lock(&fallback->compiling);
    if (!fallback->finished) {
        TaskResult *result = &fallback->result;
        fallback->ok = compile(result, device, spirv, &fallback->failure) &&
                       code_object_read(&fallback->object, buffer_bytes(&result->output), &fallback->failure);
        if (!fallback->ok)
            describe_failure(&fallback->failure, &device->info.target, buffer_bytes(&result->log));
        fallback->finished = true;
    }
    pthread_mutex_unlock(&fallback->compiling);
    if (fallback->ok)
        return fallback;
    *err = fallback->failure;
    fallback_release(fallback);
    return NULL;
}

const CodeObject *fallback_object(const Fallback *fallback) {
    return &fallback->object;
}
