hsacc_layer(base
  SOURCES arena.c buffer.c error.c file.c file_map.c flags.c hash.c interrupt.c jobserver.c json.c json_file.c message.c parallel.c path.c process.c strlist.c
          text.c user_folder.c vector.c
  LIBRARIES hsacc_dep_jansson hsacc_dep_nettle Threads::Threads)
target_compile_definitions(hsacc_base PRIVATE HSACC_HELPER_FOLDER="${HSACC_HELPER_FOLDER}")
