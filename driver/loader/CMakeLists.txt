hsacc_layer(loader
  SOURCES
    device.c
  USES sim)
