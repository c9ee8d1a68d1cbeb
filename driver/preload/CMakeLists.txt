# What `hsacc sim` and the library that it preloads share.
hsacc_layer(preload
  SOURCES
    sandbox.c
    topology.c
  USES sim)

if(HSACC_SANITIZE)
  hsacc_borrow(${HSACC_HELPER_FOLDER}/hsacc-driver.so)
  add_custom_target(hsacc-driver)
  return()
endif()

add_library(hsacc-driver MODULE
  driver.c
  events.c
  interpose.c
  ioctl.c
  libdrm.c
  memory.c
  packets.c
  pageable.c
  queue.c
  runtime_hooks.c)
target_include_directories(hsacc-driver PRIVATE shim)
target_link_libraries(hsacc-driver PRIVATE hsacc_preload ${CMAKE_DL_LIBS})
target_link_options(hsacc-driver PRIVATE LINKER:--exclude-libs=ALL LINKER:--as-needed LINKER:--no-undefined)
set_target_properties(hsacc-driver PROPERTIES
  PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/${HSACC_HELPER_FOLDER}>")
