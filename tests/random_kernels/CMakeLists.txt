find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# './dev kernels' runs 5,000, and './dev test-on' samples those of the other toolchains.
add_test(NAME random-kernels
         COMMAND Python3::Interpreter -B -m tests.random_kernels --count=840 --toolchain=system --jobs=1
                 "--hsacc=${PROJECT_BINARY_DIR}/bin/hsacc"
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(random-kernels PROPERTIES LABELS differential TIMEOUT 600)
