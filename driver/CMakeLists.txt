# The layers, each after those that it uses. docs/architecture.md draws them.
set(HSACC_INNER_LAYERS device/rocr device/simulated cli/installer)

hsacc_layer(base LIBRARIES hsacc_dep_jansson hsacc_dep_nettle Threads::Threads)
hsacc_layer(store USES base)
hsacc_layer(ir USES base)
hsacc_layer(format USES base LIBRARIES hsacc_dep_dw hsacc_dep_elf hsacc_dep_iberty hsacc_dep_msgpack hsacc_dep_nettle
                                       hsacc_dep_yaml hsacc_dep_zlib hsacc_dep_zstd)
hsacc_layer(options USES format)
hsacc_layer(toolchain USES format store ir)
hsacc_layer(isa USES format)
hsacc_layer(device USES format)
hsacc_layer(worker OBJECT USES toolchain LIBRARIES ${CMAKE_DL_LIBS})
hsacc_layer(install USES toolchain LIBRARIES hsacc_dep_archive hsacc_dep_curl)
hsacc_layer(compile USES toolchain options)
hsacc_layer(record USES options)
hsacc_layer(disasm USES toolchain isa)
hsacc_layer(lint USES isa)
hsacc_layer(loader USES device)
hsacc_layer(sim USES isa device LIBRARIES m)
hsacc_layer(checks USES sim lint)
hsacc_layer(device/rocr USES device LIBRARIES ${CMAKE_DL_LIBS})
hsacc_layer(device/simulated USES sim)
hsacc_layer(sandbox USES sim)
hsacc_layer(build USES compile record disasm lint)
hsacc_layer(inspect USES record)
hsacc_layer(diff USES disasm record)
hsacc_layer(reassemble USES disasm)
hsacc_layer(verify USES build diff)
hsacc_layer(runner USES build checks disasm loader device/rocr device/simulated)
hsacc_layer(preload OBJECT USES sandbox checks disasm lint LIBRARIES ${CMAKE_DL_LIBS})
hsacc_layer(launcher USES build)
hsacc_layer(project USES build)
hsacc_layer(api OBJECT USES runner)
hsacc_layer(harness USES runner)
hsacc_layer(gates USES project harness)
hsacc_layer(cli OBJECT USES gates launcher verify inspect reassemble sandbox)
hsacc_layer(cli/installer OBJECT USES install)

target_compile_definitions(hsacc_base PRIVATE HSACC_HELPER_FOLDER="${HSACC_HELPER_FOLDER}")
target_compile_definitions(hsacc_harness PRIVATE HSACC_KERNELS_FOLDER="${HSACC_KERNELS_FOLDER}")

# Results must not depend on the host's compiler fusing or reordering float operations, and the lane loops
# must vectorise.
target_compile_options(hsacc_sim PRIVATE -ffp-contract=off -frounding-math -fno-math-errno -fno-trapping-math
                                         -ftree-vectorize)
# Blocks of lanes are passed by value only to functions that are inlined, so no ABI is at stake.
target_compile_options(hsacc_sim PUBLIC -Wno-psabi)

# Each standard/NAME.inc is a row {"NAME", "TEXT"} in standard_headers.c.
file(GLOB headers compile/hip/standard/*.inc)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(rows "")
foreach(header IN LISTS headers)
  cmake_path(GET header STEM LAST_ONLY name)
  file(READ "${header}" digits HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" text "${digits}")
  string(APPEND rows "{\"${name}\", \"${text}\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/standard_headers.def CONTENT "${rows}" @ONLY)
target_include_directories(hsacc_compile PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

# Cached results are keyed on the code that made them, which is the same in the program and the library.
hsacc_layer_files(code hsacc_build hsacc_worker)
set_property(TARGET hsacc_build PROPERTY HSACC_DIGESTED ${code})
set(script "${PROJECT_SOURCE_DIR}/cmake/CodeDigest.cmake")
set(digest "${CMAKE_CURRENT_BINARY_DIR}/generated/code_digest.h")
add_custom_command(OUTPUT "${digest}"
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${code}" "-DOUTPUT=${digest}" -P "${script}"
  DEPENDS ${code} "${script}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  VERBATIM)
target_sources(hsacc_build PRIVATE "${digest}")
target_include_directories(hsacc_build PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

# What is linked from the layers.
add_subdirectory(worker)
add_subdirectory(preload)
add_subdirectory(api)
add_subdirectory(cli)
