#include "project/cluster/slurm.h"

#include "base/os/file.h"
#include "base/os/interrupt.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

// Always the same: paths and flags reach it as arguments, so no shell reads them. Its name is the job's.
static const char script_name[] = "hsacc-build";
static const char script[] = "#!/bin/sh\n"
                             "folder=$1 hsacc=$3 count=$4\n"
                             "cd \"$2\" || exit\n"
                             "shift 4\n"
                             "unset MAKEFLAGS # the submitter's jobserver is out of reach\n"
                             "\"$hsacc\" build " SLURM_TASK_FLAG "=\"$SLURM_ARRAY_TASK_ID/$count\" \"$@\"\n"
                             "status=$?\n"
                             "echo $status >\"$folder/shard-$SLURM_ARRAY_TASK_ID.status\"\n"
                             "exit $status\n";

static const char *job_folder(Arena *arena, const char *output_folder) {
    return path_join(arena, output_folder, ".hsacc/slurm");
}

const char *slurm_log_path(Arena *arena, const char *output_folder, unsigned shard) {
    return arena_printf(arena, "%s/shard-%u.log", job_folder(arena, output_folder), shard);
}

bool slurm_exit_status(unsigned *status, const char *output_folder, unsigned shard) {
    Arena arena = {0};
    Buffer text = {0};
    Error ignored;
    uint64_t number = 0;
    const char *path = arena_printf(&arena, "%s/shard-%u.status", job_folder(&arena, output_folder), shard);
    bool found = file_read(&text, path, &ignored) && text.size > 0 &&
                 text_to_unsigned(&number, arena_text_n(&arena, text.data, text.size - 1), UINT8_MAX);
    *status = (unsigned)number;
    buffer_free(&text);
    arena_free(&arena);
    return found;
}

bool slurm_check_option(const char *option, Error *err) {
    static const char *const reserved[] = {"--array", "-a", "--output", "-o",    "--error",
                                           "-e",      "-Q", "--quiet",  "--wrap"};
    if (option[0] != '-' || text_equal(option, "-") || text_equal(option, "--"))
        return error_usage(err, "--sbatch takes one option of sbatch, not '%s'", option) ||
               error_note(err, "join an option to its value, as in --sbatch=--partition=short");
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (text_starts_with(option, reserved[i]))
            return error_usage(err, "sbatch's %s cannot be used with --slurm", reserved[i]) ||
                   error_note(err,
                              "for that, submit a script of your own that runs 'hsacc build --shard slurm'");
    return true;
}

// scontrol prints "MaxArraySize = 1001", and may have "max_array_tasks=100" among the scheduler's parameters.
static unsigned least_limit(const char *configuration) {
    static const char *const keys[] = {"\nMaxArraySize ", "max_array_tasks="};
    unsigned long least = UINT_MAX;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *value = strstr(configuration, keys[i]);
        value = value ? value + strlen(keys[i]) + strspn(value + strlen(keys[i]), " =") : "";
        if (is_digit(*value) && strtoul(value, NULL, 10) < least)
            least = strtoul(value, NULL, 10);
    }
    return (unsigned)least;
}

bool slurm_most_shards(unsigned *most, const StrList *sbatch_options, Error *err) {
    StrList command = {0};
    strlist_add(&command, "scontrol");
    for (size_t i = 0; i < sbatch_options->count; i++)
        if (text_starts_with(sbatch_options->items[i], "--clusters=") ||
            text_starts_with(sbatch_options->items[i], "-M"))
            strlist_add(&command, sbatch_options->items[i]);
    STRLIST_ADD(&command, "show", "config");
    Buffer printed = {0};
    int status;
    Error ignored; // sbatch then has the last word
    bool has_answered = process_run(&status, &printed, &command, NULL, &ignored) && status == 0;
    *most = has_answered ? least_limit(buffer_text(&printed)) : UINT_MAX;
    buffer_free(&printed);
    strlist_free(&command);
    return interrupt_check(err) &&
           (*most > 0 || error_set(err, "this Slurm allows no job arrays: its MaxArraySize is 0") ||
            error_note(err, "start 'hsacc build --shard slurm' with srun"));
}

// "--array=0-2,5"
static void add_array_option(StrList *command, const SlurmRequest *request) {
    Buffer list = {0};
    for (unsigned shard = 0; shard < request->shard_count; shard++) {
        if (!request->has_work[shard])
            continue;
        if (shard == 0 || !request->has_work[shard - 1])
            buffer_printf(&list, "%s%u", list.size > 0 ? "," : "", shard);
        else if (shard + 1 == request->shard_count || !request->has_work[shard + 1])
            buffer_printf(&list, "-%u", shard);
    }
    strlist_addf(command, "--array=%s", buffer_text(&list));
    command->failed |= list.failed;
    buffer_free(&list);
}

static void add_log_options(StrList *command, const char *folder) {
    Buffer pattern = {0};
    for (; *folder; folder++)
        buffer_printf(&pattern, *folder == '%' ? "%%%c" : "%c", *folder);
    strlist_addf(command, "--output=%s/shard-%%a.log", buffer_text(&pattern));
    strlist_addf(command, "--error=%s/shard-%%a.log", buffer_text(&pattern));
    command->failed |= pattern.failed;
    buffer_free(&pattern);
}

// Later options win, and all of them win over SBATCH_* variables.
static bool prepare(StrList *command, Arena *arena, const SlurmRequest *request, Error *err) {
    const char *folder = path_resolve(arena, job_folder(arena, request->output_folder));
    if (strchr(folder, '\\')) // it turns off the %a in a log's name
        return error_set(err, "Slurm cannot write logs into '%s'", folder) ||
               error_note(err, "give -o a folder without a backslash in its path");
    const char *script_path = path_join(arena, folder, script_name);
    STRLIST_ADD(command, "sbatch", "--export=ALL"); // the environment chooses the cache and the toolchain
    strlist_add_list(command, request->sbatch_options);
    STRLIST_ADD(command, "--parsable", "--wait");
    add_array_option(command, request);
    add_log_options(command, folder);
    STRLIST_ADD(command, script_path, folder, path_resolve(arena, "."), process_own_file(arena));
    strlist_addf(command, "%u", request->shard_count);
    strlist_add_list(command, request->arguments);
    if (!arena_check(arena, err))
        return false;
    folder_remove(folder);
    return folder_create(folder, err) && file_write(script_path, bytes_of_text(script), err);
}

typedef struct {
    pid_t pid;
    int fd;
    Buffer said;
} Client;

// Out of reach of Ctrl-C, which could otherwise end sbatch between submitting a job and naming it.
static bool client_start(Client *client, const StrList *command, Error *err) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_system(err, errno, "cannot create a pipe");
    const ProcessSpec spec = {.arguments = command, .channel_fd = ends[1], .messages_fd = ends[1]};
    bool ok = process_start(&client->pid, &spec, err);
    close(ends[1]);
    client->fd = ends[0];
    if (!ok)
        close(ends[0]);
    return ok;
}

// False at the end.
static bool client_read(Client *client) {
    char piece[1024];
    ssize_t size = read(client->fd, piece, sizeof piece);
    if (size > 0)
        buffer_add(&client->said, piece, (size_t)size);
    return size > 0 || (size < 0 && errno == EINTR);
}

static int client_wait(Client *client) {
    close(client->fd);
    return process_wait(client->pid);
}

typedef struct {
    const char *id, *cluster;
} SlurmJob;

// Among sbatch's warnings is a line "ID" or "ID;CLUSTER".
static bool find_job(SlurmJob *job, Arena *arena, Buffer *said) {
    for (const char *line = buffer_text(said), *end; (end = strchr(line, '\n')); line = end + 1) {
        const char *after = line + strspn(line, "0123456789");
        if (after > line && (after == end || *after == ';')) {
            job->id = arena_text_n(arena, line, (size_t)(after - line));
            job->cluster = after < end ? arena_text_n(arena, after + 1, (size_t)(end - after - 1)) : NULL;
            return true;
        }
    }
    return false;
}

static bool cancel(const SlurmJob *job) {
    StrList command = {0};
    strlist_add(&command, "scancel");
    if (job->cluster)
        strlist_addf(&command, "--clusters=%s", job->cluster);
    strlist_add(&command, job->id);
    Client scancel = {0};
    Error ignored;
    bool started = client_start(&scancel, &command, &ignored);
    while (started && client_read(&scancel)) {
    }
    buffer_free(&scancel.said);
    strlist_free(&command);
    return started && client_wait(&scancel) == 0;
}

static bool report_refusal(Client *sbatch, Arena *arena, Error *err) {
    (void)error_set(err, "sbatch submitted no job (%s)", process_describe_status(arena, client_wait(sbatch)));
    Bytes rest = buffer_bytes(&sbatch->said);
    for (Bytes line; text_next_line(&line, &rest);)
        (void)error_note(err, "%.*s", (int)line.size, (const char *)line.data);
    return false;
}

static bool follow(Client *sbatch, Arena *arena, const SlurmRequest *request, Error *err) {
    SlurmJob job;
    while (!find_job(&job, arena, &sbatch->said))
        if (!client_read(sbatch))
            return report_refusal(sbatch, arena, err);
    request->submitted(job.id);
    bool ok;
    while ((ok = interrupt_wait_readable(sbatch->fd, err)) && client_read(sbatch)) {
    }
    if (!ok)
        kill(sbatch->pid, SIGKILL);
    // sbatch fails when a shard does, but also when it loses touch with shards that still run.
    if (client_wait(sbatch) != 0 && !cancel(&job) && !ok)
        return error_set(err, "cannot cancel Slurm job %s", job.id) ||
               error_note(err, "it may still be running; try 'scancel %s'", job.id);
    return ok;
}

bool slurm_run(const SlurmRequest *request, Error *err) {
    Arena arena = {0};
    StrList command = {0};
    Client sbatch = {0};
    bool ok = prepare(&command, &arena, request, err) && interrupt_check(err) &&
              (client_start(&sbatch, &command, err) ||
               error_note(err, "--slurm needs Slurm's commands in PATH; --shard I/N works without them")) &&
              follow(&sbatch, &arena, request, err);
    buffer_free(&sbatch.said);
    strlist_free(&command);
    arena_free(&arena);
    return ok;
}
