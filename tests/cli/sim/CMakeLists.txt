# The programs that this folder's cases run under `hsacc sim`. None of them knows of hsacc.
add_executable(hip-modules modules.c)
add_executable(hip-sharing sharing.c)
target_link_libraries(hip-modules PRIVATE ${CMAKE_DL_LIBS})
target_link_libraries(hip-sharing PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(hip-modules hip-sharing PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>")

find_library(HSACC_ROCR hsa-runtime64)
if(HSACC_ROCR)
  add_executable(plain-hsa plain_hsa.c)
  target_link_libraries(plain-hsa PRIVATE "${HSACC_ROCR}")
  set_target_properties(plain-hsa PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>")
endif()

find_program(HSACC_HIPCC hipcc PATHS /usr/bin NO_DEFAULT_PATH)
find_library(HSACC_ROCRAND librocrand.so.1)
if(HSACC_HIPCC AND HSACC_ROCRAND)
  # Debian's hipcc would otherwise take an older linker.
  add_custom_command(OUTPUT scenes
    COMMAND "${HSACC_HIPCC}" -B/usr/lib/llvm-15/bin -O2 -gline-tables-only
      --offload-arch=gfx803 --offload-arch=gfx906 --offload-arch=gfx90a --offload-arch=gfx1030
      "${CMAKE_CURRENT_SOURCE_DIR}/scenes.hip" -l:librocrand.so.1 -o scenes
    DEPENDS scenes.hip
    VERBATIM)
  add_custom_target(hip-scenes ALL DEPENDS scenes)
endif()
