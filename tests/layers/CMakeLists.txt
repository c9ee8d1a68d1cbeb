# layers/LAYER tries headers with that layer's include path: one that it may use, then those that it must not see.
function(hsacc_include_test layer allowed)
  add_test(NAME layers/${layer} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/includes.sh" "${CMAKE_C_COMPILER}"
    "$<TARGET_PROPERTY:hsacc_${layer},INCLUDE_DIRECTORIES>" ${allowed} ${ARGN})
  set_tests_properties(layers/${layer} PROPERTIES LABELS layers)
endfunction()

hsacc_include_test(sim isa/machine.h compile/job.h toolchain/compiler.h loader/loader.h device/rocr/gpu.h)
hsacc_include_test(loader device/device.h compile/job.h sim/sim.h device/rocr/gpu.h)
hsacc_include_test(inspect record/record.h compile/job.h toolchain/compiler.h)
hsacc_include_test(gates project/index.h cli/print.h)

add_test(NAME layers/digest COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/digest.sh" "${CMAKE_COMMAND}" "${PROJECT_SOURCE_DIR}"
  "$<TARGET_PROPERTY:hsacc_build,HSACC_DIGESTED>" "${PROJECT_BINARY_DIR}/driver/generated/code_digest.h")
set_tests_properties(layers/digest PROPERTIES LABELS layers)
