# What piglit leaves out of the instruction set. The kernels in reference/ take their expected values from
# PoCL, and those in literal/ state them. cli/sim/rdna-*.sh run these and the other folders on RDNA.
foreach(kind reference literal)
  set(command hsacc test -j1 "${CMAKE_CURRENT_SOURCE_DIR}/${kind}")
  if(kind STREQUAL reference)
    list(APPEND command --reference=opencl)
  endif()
  add_test(NAME sim/${kind}/optimised COMMAND ${command} -mcpu=gfx803,gfx900,gfx906,gfx908,gfx90a)
  add_test(NAME sim/${kind}/unoptimised COMMAND ${command} -mcpu=gfx906 -O0)
  add_test(NAME sim/${kind}/portable COMMAND ${command} -mcpu=gfx90a)
  set_tests_properties(sim/${kind}/optimised sim/${kind}/unoptimised sim/${kind}/portable PROPERTIES
    LABELS sim ENVIRONMENT "HSACC_CACHE_DIR=${PROJECT_BINARY_DIR}/tests/cli/cache")
  set_property(TEST sim/${kind}/portable APPEND PROPERTY ENVIRONMENT HSACC_SIM_PORTABLE=1)
endforeach()

# cli/test/matrix-recent runs these on the targets that need a recent LLVM.
add_test(NAME sim/matrix COMMAND hsacc test -j1 -mcpu=gfx906,gfx908,gfx90a "${CMAKE_CURRENT_SOURCE_DIR}/matrix")
set_tests_properties(sim/matrix PROPERTIES
  LABELS sim ENVIRONMENT "HSACC_CACHE_DIR=${PROJECT_BINARY_DIR}/tests/cli/cache")

add_executable(sim_run_lines opcodes/run_lines.c)
target_link_libraries(sim_run_lines PRIVATE hsacc_sim)
