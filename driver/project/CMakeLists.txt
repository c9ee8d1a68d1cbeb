hsacc_layer(project
  SOURCES
    baseline.c
    budget.c
    builder.c
    index.c
    index_csv.c
    journal.c
    manifest.c
    manifest_matrix.c
    output_build.c
    shard.c
    shard_toolchain.c
    slurm.c
    usage.c
    variant_tests.c
    variants.c
  USES harness)
