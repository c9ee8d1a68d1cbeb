hsacc_layer(compile
  SOURCES
    bitstream.c
    build_time.c
    cache_space.c
    clang_flags.c
    compiler.c
    component.c
    conda_prefix.c
    decode.c
    depfile.c
    device_libraries.c
    facts.c
    header_places.c
    hip_header.c
    hip_prologue.c
    hip_survey.c
    identity.c
    ir_text.c
    job.c
    job_traits.c
    language.c
    library_cut.c
    library_index.c
    library_outline.c
    library_uses.c
    native.c
    opencl_printf.c
    options.c
    probe.c
    quirks.c
    release.c
    pipeline.c
    source_names.c
    spack.c
    spirv_amdgcn.c
    spirv_amdgcn_retarget.c
    spirv_builtin.c
    spirv_constants.c
    spirv_function.c
    spirv_instruction.c
    spirv_retarget.c
    spirv_rewrite.c
    spirv_translator.c
    stamp.c
    standard_headers.c
    step_link.c
    step_source.c
    step_spirv.c
    step_to_spirv.c
    step_together.c
    step_unbundle.c
    toolchain.c
    toolchain_parts.c
    wire.c
    worker.c
  USES format)

# Each standard/NAME.inc is a row {"NAME", "TEXT"} in standard_headers.c.
file(GLOB headers CONFIGURE_DEPENDS standard/*.inc)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(rows "")
foreach(header IN LISTS headers)
  cmake_path(GET header STEM LAST_ONLY name)
  file(READ "${header}" digits HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" text "${digits}")
  string(APPEND rows "{\"${name}\", \"${text}\"},\n")
endforeach()
file(CONFIGURE OUTPUT standard_headers.def CONTENT "${rows}" @ONLY)
target_include_directories(hsacc_compile PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

if(HSACC_SANITIZE)
  hsacc_borrow(${HSACC_HELPER_FOLDER}/hsacc-worker)
  add_custom_target(hsacc-worker)
  return()
endif()

add_executable(hsacc-worker worker/comgr.c worker/main.c worker/requests.c worker/lookups.c)
target_link_libraries(hsacc-worker PRIVATE hsacc_compile ${CMAKE_DL_LIBS})
target_link_options(hsacc-worker PRIVATE LINKER:--as-needed)
set_target_properties(hsacc-worker PROPERTIES
  ENABLE_EXPORTS ON
  RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/${HSACC_HELPER_FOLDER}>")
