hsacc_layer(build
  SOURCES
    build.c
    cache.c
    cache_entry.c
    cache_key.c
    consumer.c
    dependencies.c
    diagnostics.c
    fitness.c
    host_code.c
    plan.c
    record.c
    record_flags.c
    record_job.c
    snapshot.c
    stored_flags.c
    task.c
    toolchain_check.c
    toolchain_file.c
    toolchain_file_apply.c
    toolchain_file_edit.c
    toolchain_file_find.c
    toolset.c
  USES compile)

# Cached results are keyed on the code that made them, which is the same in the program and the library.
file(GLOB_RECURSE code CONFIGURE_DEPENDS ../base/*.[ch] ../format/*.[ch] ../compile/*.[ch] ../compile/*.inc *.[ch])
set(script "${PROJECT_SOURCE_DIR}/cmake/CodeDigest.cmake")
add_custom_command(OUTPUT code_digest.h
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${code}" -DOUTPUT=code_digest.h -P "${script}"
  DEPENDS ${code} "${script}"
  VERBATIM)
target_sources(hsacc_build PRIVATE code_digest.h)
target_include_directories(hsacc_build PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
