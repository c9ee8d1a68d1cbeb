# hsacc_layer(NAME SOURCES file... [USES layer...] [LIBRARIES target...])
#
# Builds the current folder as the static library hsacc_NAME. Its headers are included as
# "NAME/header.h" through a link in the build folder, which only the layers that list it under USES
# (directly or not) have on their include path. So an include against the layering does not compile.
function(hsacc_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;LIBRARIES")
  set(view "${PROJECT_BINARY_DIR}/layers/${name}")
  file(MAKE_DIRECTORY "${view}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${view}/${name}" SYMBOLIC)

  add_library(hsacc_${name} STATIC ${arg_SOURCES})
  list(TRANSFORM arg_USES PREPEND hsacc_)
  target_include_directories(hsacc_${name} PUBLIC "${view}")
  target_link_libraries(hsacc_${name} PUBLIC ${arg_USES} ${arg_LIBRARIES})
endfunction()
