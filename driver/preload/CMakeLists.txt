target_include_directories(hsacc_preload PRIVATE shim)

if(HSACC_SANITIZE)
  hsacc_borrow(${HSACC_HELPER_FOLDER}/hsacc-driver.so)
  add_custom_target(hsacc-driver)
  return()
endif()

add_library(hsacc-driver MODULE)
target_link_libraries(hsacc-driver PRIVATE hsacc_preload)
target_link_options(hsacc-driver PRIVATE LINKER:--exclude-libs=ALL LINKER:--as-needed LINKER:--no-undefined)
set_target_properties(hsacc-driver PROPERTIES
  PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/${HSACC_HELPER_FOLDER}>")
