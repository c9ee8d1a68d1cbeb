# Every TOPIC/NAME.sh is the test cli/TOPIC/NAME. lib.sh says how to write one.
add_executable(comgr-lookup tools/comgr_lookup.c)
target_link_libraries(comgr-lookup PRIVATE ${CMAKE_DL_LIBS})
if(HSACC_SANITIZE) # it stands for comgr's users, and holds none of hsacc's code
  target_compile_options(comgr-lookup PRIVATE -fno-sanitize=all)
  target_link_options(comgr-lookup PRIVATE -fno-sanitize=all)
endif()
set_target_properties(comgr-lookup PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_subdirectory(library)
if(HSACC_SANITIZE)
  hsacc_borrow(tests/cli/cache)
  hsacc_borrow(tests/cli/sim)
  hsacc_borrow(tests/cli/spirv)
else()
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/cache")
  add_subdirectory(package EXCLUDE_FROM_ALL)
  add_subdirectory(sim)
  add_subdirectory(spirv/made)
endif()

find_program(HSACC_BASH bash REQUIRED)
set(environment "HSACC=${PROJECT_BINARY_DIR}/bin/hsacc" "HSACC_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache")

file(GLOB cases CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.sh)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${cases})

foreach(case IN LISTS cases)
  string(REGEX REPLACE "\\.sh$" "" name "cli/${case}")
  file(STRINGS "${case}" labels REGEX "^# labels: " LIMIT_COUNT 1)
  string(REPLACE "# labels: " "" labels "${labels}")
  separate_arguments(labels)
  list(PREPEND labels cli)

  add_test(NAME "${name}" COMMAND "${HSACC_BASH}" "${CMAKE_CURRENT_SOURCE_DIR}/${case}")
  set_tests_properties("${name}" PROPERTIES
    LABELS "${labels}" ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 TIMEOUT 180)
endforeach()
