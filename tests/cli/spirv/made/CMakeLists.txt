# Made with the build, so that the cases can also run where there is no clang 22.
find_program(HSACC_CLANG_22 clang-22)
if(HSACC_CLANG_22)
  set(clang "${HSACC_CLANG_22}" -x hip --offload-arch=amdgcnspirv -use-spirv-backend --cuda-device-only -nogpulib
            -nogpuinc -fuse-cuid=none "${CMAKE_CURRENT_SOURCE_DIR}/reverse.hip")
  add_custom_command(OUTPUT reverse.spv reverse.hipfb
    COMMAND ${clang} -O2 --no-gpu-bundle-output -o reverse.spv
    COMMAND ${clang} -O0 -o reverse.hipfb
    DEPENDS reverse.hip VERBATIM)
  add_custom_target(amdgcn-modules ALL DEPENDS reverse.spv)
endif()
