add_library(hsacc_cli OBJECT
  build.c
  build_gates.c
  build_cluster.c
  build_report.c
  bundle.c
  cache.c
  check_flags.c
  compile.c
  device_flag.c
  devices.c
  diff.c
  disasm.c
  disasm_print.c
  extract.c
  inspect.c
  main.c
  print.c
  run.c
  run_program.c
  run_stats.c
  run_timing.c
  signals.c
  sim.c
  targets.c
  test.c
  toolchain.c
  toolchain_flags.c
  toolchain_pin.c
  toolchain_show.c
  commands.c
  verify.c)
target_link_libraries(hsacc_cli PUBLIC hsacc_project hsacc_preload)

add_executable(hsacc-install install_main.c print.c signals.c toolchain_flags.c)
target_link_libraries(hsacc-install PRIVATE hsacc_install)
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
