find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

function(hsacc_kernels_test name)
  add_test(NAME kernels/${name} COMMAND ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(kernels/${name} PROPERTIES
    LABELS kernels ENVIRONMENT "HSACC_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache" TIMEOUT 300)
endfunction()

set(hsacc "${PROJECT_BINARY_DIR}/bin/hsacc")
hsacc_kernels_test(data-is-current Python3::Interpreter -B kernels/reference.py --check)
hsacc_kernels_test(mutation Python3::Interpreter -B -m tests.kernels.mutation "--hsacc=${hsacc}" --jobs=1)
