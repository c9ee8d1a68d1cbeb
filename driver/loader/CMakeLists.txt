hsacc_layer(loader
  SOURCES
    arguments.c
    code_layout.c
    device.c
    device_choice.c
    fallback.c
    grid.c
    hostcall.c
    launch.c
    module.c
    module_find.c
    printf_buffer.c
    printf_format.c
    rocr_agents.c
    rocr_code.c
    rocr_device.c
    rocr_library.c
    rocr_memory.c
    rocr_queue.c
    sim_device.c
    sim_heap.c
  USES sim
  LIBRARIES ${CMAKE_DL_LIBS})
