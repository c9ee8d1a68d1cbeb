hsacc_layer(project
  SOURCES
    builder.c
    index.c
    journal.c
    manifest.c
    manifest_matrix.c
    output_build.c
    usage.c
    variants.c
  USES harness)
