hsacc_layer(harness
  SOURCES
    array.c
    npy.c
  USES loader)
