hsacc_layer(build
  SOURCES
    build.c
    consumer.c
    dependencies.c
    diagnostics.c
    plan.c
    record.c
    record_flags.c
    record_job.c
    snapshot.c
    task.c
    toolchain_check.c
  USES compile)
