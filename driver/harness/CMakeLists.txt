hsacc_layer(harness
  SOURCES
    argument_line.c
    array.c
    compare.c
    description.c
    description_keys.c
    npy.c
    reference.c
  USES loader)
