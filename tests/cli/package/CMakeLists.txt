# The cases build project/ by itself. This gives its source the compile command that clang-tidy needs.
add_hsaco(tiled_gemm SOURCES "${PROJECT_SOURCE_DIR}/kernels/gemm.cl" TARGETS gfx906 EMBED)
add_executable(package-app project/app.c)
target_link_libraries(package-app PRIVATE tiled_gemm hsacc::hsacc)
