#include "build/task.h"

#include "build/consumer.h"
#include "build/dependencies.h"

static bool run_job(TaskResult *result, Compiler *compiler, const Job *job, Error *err) {
    JobResult made = {0};
    bool ok = job_run(&made, compiler, job, err);
    source_names_spell_log(&result->log, job->names, buffer_bytes(&made.log));
    dependencies_select(&result->dependencies, &made.dependencies, job, compiler_info(compiler));
    result->output = made.output;
    result->commands = made.commands;
    made.output = made.commands = (Buffer){0};
    job_result_free(&made);
    return ok && strlist_check(&result->dependencies, err);
}

bool task_run(TaskResult *result, Compiler *compiler, const Task *task, Error *err) {
    SourceNames names = {0};
    Job job = {task->options,
               task->inputs,
               task->input_count,
               &names,
               task->target,
               0,
               consumer_product(task->options, &task->target, task->product)};
    bool ok =
        consumer_choose_version(&job.version, compiler_info(compiler), task->options, &task->target, err) &&
        source_names_init(&names, task->options, task->inputs, task->input_count, err) &&
        run_job(result, compiler, &job, err) &&
        consumer_check_output(&job, buffer_bytes(&result->output), err);
    source_names_free(&names);
    return ok;
}

void task_result_free(TaskResult *result) {
    buffer_free(&result->output);
    buffer_free(&result->log);
    buffer_free(&result->commands);
    strlist_free(&result->dependencies);
}
