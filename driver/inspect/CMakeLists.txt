hsacc_layer(inspect
  SOURCES
    argument_struct.c
    argument_type.c
    disassembly.c
    identifier.c
    occupancy.c
    source_text.c
    wave64.c
  USES build)
