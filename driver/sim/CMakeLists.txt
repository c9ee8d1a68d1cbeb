hsacc_layer(sim
  SOURCES
    sim.c
  USES inspect
  LIBRARIES m)
