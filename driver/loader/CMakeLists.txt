hsacc_layer(loader
  SOURCES
    device.c
    hostcall.c
    printf_buffer.c
    printf_format.c
  USES sim)
