find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# hsacc_sweep_sample(SWEEP[/LABEL] OPTION...) runs part of a sweep; './dev conformance' runs it whole.
function(hsacc_sweep_sample name)
  string(REGEX REPLACE "/.*" "" sweep "${name}")
  add_test(NAME conformance/${name}
           COMMAND Python3::Interpreter -B -m tests.conformance ${sweep} ${ARGN}
                   "--hsacc=${PROJECT_BINARY_DIR}/bin/hsacc" --jobs=1
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(conformance/${name} PROPERTIES LABELS conformance TIMEOUT 600)
endfunction()

find_program(HSACC_READELF_22 llvm-readelf-22)
if(HSACC_READELF_22)
  hsacc_sweep_sample(inspect --sample=29 --targets=gfx803,gfx90a)
else()
  add_test(NAME conformance/inspect COMMAND "${CMAKE_COMMAND}" -E echo "skipped: llvm-readelf-22 is not installed")
  set_tests_properties(conformance/inspect PROPERTIES LABELS conformance SKIP_REGULAR_EXPRESSION skipped)
endif()
hsacc_sweep_sample(compile --sample=13)
hsacc_sweep_sample(shortcuts --sample=17 --targets=gfx906,gfx1030)
hsacc_sweep_sample(run/gfx906 --targets=gfx906)
set_tests_properties(conformance/run/gfx906 PROPERTIES COST 100) # the longest starts first
hsacc_sweep_sample(run/unoptimised --sample=23 --targets=gfx906 --level=0)
hsacc_sweep_sample(run/other-targets --sample=19 --targets=gfx803,gfx900,gfx908,gfx90a,gfx1030)
hsacc_sweep_sample(run/wave64 --sample=13 --targets=gfx1030 --wave64)
hsacc_sweep_sample(spirv_output --sample=43)
hsacc_sweep_sample(rocr --sample=37)
hsacc_sweep_sample(spirv --sample=17)
hsacc_sweep_sample(checks --sample=23 --targets=gfx906,gfx1030)
hsacc_sweep_sample(reassemble --sample=23)
hsacc_sweep_sample(lint --sample=13 --targets=gfx803,gfx1030)
hsacc_sweep_sample(removals --sample=5 --targets=gfx90a)
hsacc_sweep_sample(split --sample=23)
