# libhsacc. Its soname never changes, because the header stays compatible.
add_library(hsacc_library SHARED)
add_library(hsacc::hsacc ALIAS hsacc_library)
set(headers "${PROJECT_SOURCE_DIR}/driver/include")
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")

target_include_directories(hsacc_api PRIVATE "${headers}")
target_include_directories(hsacc_library PUBLIC "$<BUILD_INTERFACE:${headers}>")
target_link_libraries(hsacc_library PRIVATE hsacc_api)
# ROCr keeps callbacks into the library, so it is never unloaded.
target_link_options(hsacc_library PRIVATE LINKER:-z,nodelete
  "LINKER:--version-script=${exports}" LINKER:--exclude-libs=ALL LINKER:--as-needed)
set_target_properties(hsacc_library PROPERTIES
  OUTPUT_NAME hsacc
  SOVERSION 1
  LINK_DEPENDS "${exports}"
  LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")
add_dependencies(hsacc_library hsacc-worker)
