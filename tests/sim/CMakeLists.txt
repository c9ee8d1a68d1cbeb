# What piglit leaves out of the instruction set. Most expected values come from PoCL.
set(command hsacc test --reference=opencl -j1 "${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME sim/optimised COMMAND ${command} -mcpu=gfx803,gfx900,gfx906,gfx908,gfx90a)
add_test(NAME sim/unoptimised COMMAND ${command} -mcpu=gfx906 -O0)
add_test(NAME sim/portable COMMAND ${command} -mcpu=gfx90a)
set_tests_properties(sim/optimised sim/unoptimised sim/portable PROPERTIES
  LABELS sim ENVIRONMENT "HSACC_CACHE_DIR=${PROJECT_BINARY_DIR}/tests/cli/cache")
set_property(TEST sim/portable APPEND PROPERTY ENVIRONMENT HSACC_SIM_PORTABLE=1)
