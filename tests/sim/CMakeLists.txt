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

# Single instructions: opcodes/ holds the table against LLVM's, and cases/ states what they give.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
function(hsacc_instruction_test module program)
  add_executable(sim_${program} opcodes/${program}.c opcodes/bench.c)
  target_link_libraries(sim_${program} PRIVATE hsacc_sim)
  add_test(NAME sim/${module} COMMAND Python3::Interpreter -B -m tests.sim.${module} $<TARGET_FILE:sim_${program}>
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(sim/${module} PROPERTIES LABELS sim)
endfunction()
hsacc_instruction_test(opcodes run_lines)
hsacc_instruction_test(cases run_cases)
