hsacc_layer(inspect
  SOURCES
    argument_struct.c
    argument_type.c
    identifier.c
    occupancy.c
  USES build)
