hsacc_layer(base
  SOURCES arena.c buffer.c error.c file.c hash.c interrupt.c parallel.c path.c process.c strlist.c
          text.c vector.c
  LIBRARIES hsacc_dep_nettle Threads::Threads)
