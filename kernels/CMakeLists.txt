# Each source NAME.cl or NAME.hip is the target NAME_cl or NAME_hip, and the test hsaco/NAME_cl or hsaco/NAME_hip.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cl *.hip)
foreach(source IN LISTS sources)
  string(MAKE_C_IDENTIFIER "${source}" name)
  add_hsaco(${name} SOURCES "${source}" TARGETS gfx803 gfx906 gfx90a TEST)
  set_tests_properties(hsaco/${name} PROPERTIES
    LABELS "hsaco;kernels" ENVIRONMENT "HSACC_CACHE_DIR=${PROJECT_BINARY_DIR}/tests/kernels/cache" TIMEOUT 300)
endforeach()

# Not every toolchain knows a target with WMMA, so cli/test/matrix-recent builds and tests gemm_wmma.cl.
add_hsaco(gemm_mfma_cl SOURCES matrix/gemm_mfma.cl TARGETS gfx908 gfx90a TEST)
set_tests_properties(hsaco/gemm_mfma_cl PROPERTIES
  LABELS "hsaco;kernels" ENVIRONMENT "HSACC_CACHE_DIR=${PROJECT_BINARY_DIR}/tests/kernels/cache" TIMEOUT 300)
