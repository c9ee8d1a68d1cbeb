# Only the program hsacc-install links this layer, so that no compile waits for libcurl and libarchive to load.
hsacc_layer(install
  SOURCES
    apt_mirror.c
    conda.c
    debian.c
    download.c
    install.c
    unpack.c
  USES compile
  LIBRARIES hsacc_dep_archive hsacc_dep_curl)
