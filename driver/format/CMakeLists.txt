hsacc_layer(format
  SOURCES
    bundle_write.c
    code_object.c
    demangle.c
    descriptor.c
    elf_file.c
    functions.c
    metadata.c
    metadata_kernel.c
    metadata_msgpack.c
    metadata_yaml.c
    processor.c
    select.c
    target.c
  USES base
  LIBRARIES hsacc_dep_elf hsacc_dep_iberty hsacc_dep_msgpack hsacc_dep_nettle hsacc_dep_yaml hsacc_dep_zstd)
