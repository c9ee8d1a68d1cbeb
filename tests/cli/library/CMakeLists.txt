# The programs that this folder's cases run. They see the public header and the shared library only.
add_executable(run-saxpy "${PROJECT_SOURCE_DIR}/examples/run_saxpy.c")
add_executable(library-calls calls.c)
add_executable(library-print print.c)
target_link_libraries(run-saxpy PRIVATE hsacc::hsacc)
target_link_libraries(library-calls PRIVATE hsacc::hsacc hsacc_dep_cmocka Threads::Threads)
target_link_libraries(library-print PRIVATE hsacc::hsacc)
target_include_directories(library-calls PRIVATE ../../unit)
set_target_properties(run-saxpy library-calls library-print PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>")
