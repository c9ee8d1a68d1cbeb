hsacc_find_library(cmocka cmocka.h libcmocka-dev cmocka)

# LAYER/NAME.c is a cmocka program that may use that layer and those below it.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.c)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH layer)
  cmake_path(GET source STEM name)
  add_executable(unit_${layer}_${name} ${source})
  target_include_directories(unit_${layer}_${name} PRIVATE .)
  target_link_libraries(unit_${layer}_${name} PRIVATE hsacc_${layer} hsacc_dep_cmocka)
  add_test(NAME unit/${layer}/${name} COMMAND unit_${layer}_${name})
  set_tests_properties(unit/${layer}/${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS unit)
endforeach()
