hsacc_layer(inspect
  SOURCES
    argument_struct.c
    argument_type.c
    bundle_files.c
    disassembly.c
    extract.c
    identifier.c
    input_files.c
    facts.c
    facts_json.c
    facts_text.c
    occupancy.c
    source_text.c
    staging.c
    wave64.c
  USES build)
