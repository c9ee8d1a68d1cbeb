hsacc_layer(loader
  SOURCES
    arguments.c
    code_layout.c
    device.c
    grid.c
    hostcall.c
    launch.c
    module.c
    module_find.c
    printf_buffer.c
    printf_format.c
    sim_device.c
    sim_heap.c
  USES sim)
