# Installing is a program of its own, so that no compile waits for libcurl and libarchive to load.
add_executable(hsacc-install print.c signals.c build/toolchain_flags.c)
target_include_directories(hsacc_cli_installer PUBLIC "${PROJECT_BINARY_DIR}/layers/cli")
target_link_libraries(hsacc-install PRIVATE hsacc_cli_installer)
target_link_options(hsacc-install PRIVATE LINKER:--as-needed)
set_target_properties(hsacc-install PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/${HSACC_HELPER_FOLDER}>")

add_executable(hsacc)
target_link_libraries(hsacc PRIVATE hsacc_cli)
if(HSACC_STATIC_PROGRAM AND HSACC_HAS_ARCHIVES)
  set_target_properties(hsacc PROPERTIES HSACC_LINKS_ARCHIVES ON)
  # The standard libraries come last on the command line, after the layers that need them.
  list(JOIN HSACC_ARCHIVES " " archives)
  string(PREPEND CMAKE_C_STANDARD_LIBRARIES "${archives} ")
endif()
target_link_options(hsacc PRIVATE LINKER:--as-needed)
set_target_properties(hsacc PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
add_dependencies(hsacc hsacc-driver hsacc-install hsacc-worker)
add_executable(hsacc::program ALIAS hsacc)
