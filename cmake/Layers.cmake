# hsacc_layer(FOLDER [OBJECT] [USES folder...] [LIBRARIES target...])
#
# Builds the sources under driver/FOLDER as the library hsacc_FOLDER, with '_' for '/'. A subfolder that HSACC_INNER_LAYERS
# names is left out. Headers are included as "FOLDER/header.h" through links in the build folder, which only the layers
# that use this one, directly or not, have on their include path. So an include against the layering does not compile.
# OBJECT is for a layer that is linked whole into a program or a shared library.
function(hsacc_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OBJECT" "" "USES;LIBRARIES")
  string(REPLACE "/" "_" name "${folder}")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
    ${folder}/*.[ch] ${folder}/*.def ${folder}/*.inc)
  foreach(inner IN LISTS HSACC_INNER_LAYERS)
    if(NOT inner STREQUAL folder)
      list(FILTER files EXCLUDE REGEX "^${inner}/")
    endif()
  endforeach()

  set(view "${PROJECT_BINARY_DIR}/layers/${name}")
  file(REMOVE_RECURSE "${view}")
  set(headers ${files})
  list(FILTER headers EXCLUDE REGEX "\\.c$")
  foreach(header IN LISTS headers)
    cmake_path(GET header PARENT_PATH place)
    file(MAKE_DIRECTORY "${view}/${place}")
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${header}" "${view}/${header}" SYMBOLIC)
  endforeach()

  set(sources ${files})
  list(FILTER sources INCLUDE REGEX "\\.c$")
  if(arg_OBJECT)
    add_library(hsacc_${name} OBJECT EXCLUDE_FROM_ALL ${sources})
  else()
    add_library(hsacc_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  endif()
  list(TRANSFORM arg_USES REPLACE "/" "_")
  list(TRANSFORM arg_USES PREPEND hsacc_)
  target_include_directories(hsacc_${name} PUBLIC "${view}")
  target_link_libraries(hsacc_${name} PUBLIC ${arg_USES} ${arg_LIBRARIES})

  hsacc_layer_files(below ${arg_USES})
  set_property(TARGET hsacc_${name} PROPERTY HSACC_FILES ${files} ${below})
endfunction()

# hsacc_layer_files(VARIABLE target...) lists the files of these layers and of all that they use, from driver/.
function(hsacc_layer_files variable)
  set(all "")
  foreach(layer IN LISTS ARGN)
    get_property(files TARGET ${layer} PROPERTY HSACC_FILES)
    list(APPEND all ${files})
  endforeach()
  list(REMOVE_DUPLICATES all)
  set(${variable} ${all} PARENT_SCOPE)
endfunction()
