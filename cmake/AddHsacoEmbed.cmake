# add_hsaco(EMBED): a static library that holds the outputs, and its header.

# One C name for each output: gemm_hsaco, or gemm_gfx90a_xnack_off_hsaco among several.
function(_hsaco_name_symbols result outputs targets)
  set(stems "${name}")
  list(LENGTH outputs count)
  if(count GREATER 1)
    list(TRANSFORM targets REPLACE "(xnack|sramecc)\\+" "\\1_on")
    list(TRANSFORM targets REPLACE "(xnack|sramecc)-" "\\1_off")
    list(TRANSFORM targets PREPEND "${name}_" OUTPUT_VARIABLE stems)
  endif()
  set(symbols "")
  foreach(stem IN LISTS stems)
    string(MAKE_C_IDENTIFIER "${stem}_hsaco" symbol)
    list(APPEND symbols ${symbol})
  endforeach()
  set(${result} "${symbols}" PARENT_SCOPE)
endfunction()

function(_hsaco_write_header path symbols)
  set(text "/* Made by add_hsaco(${name}). */\n#pragma once\n\n#include <stddef.h>\n\n")
  string(APPEND text "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n")
  foreach(symbol IN LISTS symbols)
    string(APPEND text "extern const unsigned char ${symbol}[];\nextern const size_t ${symbol}_size;\n")
  endforeach()
  string(APPEND text "\n#ifdef __cplusplus\n}\n#endif\n")
  file(GENERATE OUTPUT "${path}" CONTENT "${text}")
endfunction()

function(_hsaco_add_library outputs targets)
  if(CMAKE_C_COMPILER_LOADED)
    set(source "${work}${per_config}/embed.c")
  elseif(CMAKE_CXX_COMPILER_LOADED)
    set(source "${work}${per_config}/embed.cpp")
  else()
    _hsaco_fail("EMBED needs the language C or CXX; name one in project()")
  endif()
  _hsaco_name_symbols(symbols "${outputs}" "${targets}")
  _hsaco_write_header("${work}/include/${name}_hsaco.h" "${symbols}")

  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/AddHsacoEmbedSource.cmake")
  add_custom_command(
    OUTPUT "${source}"
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${source}" "-DFILES=${outputs}" "-DSYMBOLS=${symbols}" -P "${script}"
    DEPENDS "${outputs}" "${script}"
    COMMENT "Embedding GPU code ${name}"
    VERBATIM)
  add_library(${name} STATIC "${source}")
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${work}/include>")
  # Link-time optimisation does not see symbols that assembly defines.
  target_compile_options(${name} PRIVATE -fno-lto)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
endfunction()
