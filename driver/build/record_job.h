// Making the record of a job.
#pragma once

#include "build/cache/snapshot.h"
#include "record/record.h"

// Adds the record to the job's output, if that is a linked code object and --no-record was not given.
bool record_attach(JobResult *made, Compiler *compiler, const Job *job, const Snapshot *snapshot, Error *err);
// Adds those of the components that the toolchain has.
bool record_add_components(Record *record, Compiler *compiler, ComponentSet components, Error *err);
