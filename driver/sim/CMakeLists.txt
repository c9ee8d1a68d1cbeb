hsacc_layer(sim
  SOURCES
    access.c
    access_rows.c
    address_space.c
    barrier_check.c
    bind.c
    code.c
    compound.c
    control.c
    counters.c
    cross_lane.c
    describe.c
    dispatch.c
    fault.c
    finding.c
    float_math.c
    group.c
    machine.c
    matrix_bind.c
    matrix_execute.c
    matrix_layout.c
    memory_lds.c
    memory_scalar.c
    memory_staged.c
    memory_vector.c
    names.c
    narrow_convert.c
    ordering.c
    poison.c
    race.c
    register_use.c
    salu.c
    schedule.c
    shadow.c
    sim.c
    syntax.c
    uninit.c
    valu_bind.c
    valu_cdna4.c
    valu_compare.c
    valu_convert.c
    valu_dot.c
    valu_execute.c
    valu_float.c
    valu_integer.c
    waitcnt_check.c
    watch.c
    wave_start.c
  USES inspect
  LIBRARIES m)

target_include_directories(hsacc_sim PUBLIC "${PROJECT_BINARY_DIR}/layers/loader") # for launch.h

# Results must not depend on the host's compiler fusing or reordering float operations, and the lane loops
# must vectorise.
target_compile_options(hsacc_sim PRIVATE -ffp-contract=off -frounding-math -fno-math-errno -fno-trapping-math
                                         -ftree-vectorize)
