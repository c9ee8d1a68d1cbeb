if(HSACC_SANITIZE)
  hsacc_borrow(${HSACC_HELPER_FOLDER}/hsacc-worker)
  add_custom_target(hsacc-worker)
  return()
endif()

add_executable(hsacc-worker)
target_link_libraries(hsacc-worker PRIVATE hsacc_worker)
target_link_options(hsacc-worker PRIVATE LINKER:--as-needed)
set_target_properties(hsacc-worker PROPERTIES
  ENABLE_EXPORTS ON
  RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/${HSACC_HELPER_FOLDER}>")
