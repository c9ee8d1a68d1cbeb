hsacc_layer(inspect
  SOURCES
    occupancy.c
  USES build)
