hsacc_layer(harness
  SOURCES
    array.c
  USES loader)
