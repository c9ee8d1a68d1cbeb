hsacc_layer(format
  SOURCES
    archive.c
    bundle_compressed.c
    bundle_read.c
    bundle_write.c
    code_object.c
    container.c
    container_host.c
    container_pieces.c
    demangle.c
    descriptor.c
    elf_file.c
    entry_id.c
    file_kind.c
    functions.c
    image.c
    metadata.c
    metadata_kernel.c
    metadata_msgpack.c
    metadata_yaml.c
    offload_binary.c
    processor.c
    select.c
    target.c
  USES base
  LIBRARIES hsacc_dep_elf hsacc_dep_iberty hsacc_dep_msgpack hsacc_dep_nettle hsacc_dep_yaml hsacc_dep_zlib hsacc_dep_zstd)
