# add_hsaco(NAME SOURCES file... [TARGETS gpu...] [DEFINITIONS macro...] [INCLUDE_DIRECTORIES folder...]
#           [OPTIONS flag...] [TOOLCHAIN name] [OUTPUT_NAME name] [OUTPUT_DIRECTORY folder]
#           [BUNDLE] [COMPRESS] [EMBED] [LINT] [TEST] [DESTINATION folder])
#
# docs/cmake.md is the reference. The program hsacc::program may be part of the same build, so nothing here
# runs it. The functions that add_hsaco() calls read its variables: name, work and arg_*.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

include("${CMAKE_CURRENT_LIST_DIR}/AddHsacoWords.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddHsacoArguments.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddHsacoTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddHsacoEmbed.cmake")
# Absent in hsacc's sources, where ProcessorTable.cmake makes it.
include("${CMAKE_CURRENT_LIST_DIR}/AddHsacoProcessors.cmake" OPTIONAL)

function(add_hsaco name)
  # ARGN has lost the difference between a value's own ';' and one between values.
  set(words "")
  set(index 1)
  while(index LESS ARGC)
    _hsaco_append_words(words "${ARGV${index}}")
    math(EXPR index "${index} + 1")
  endwhile()
  _hsaco_parse_arguments(${words})
  _hsaco_find_project(project_file)
  _hsaco_choose_targets(targets "${project_file}")

  set(per_config "")
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi_config)
    set(per_config "/$<CONFIG>")
  endif()
  set(work "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.hsaco")
  _hsaco_name_outputs(output_flag outputs "${targets}")

  if(arg_EMBED)
    _hsaco_add_library("${outputs}" "${targets}")
  else()
    add_custom_target(${name} ALL DEPENDS "${outputs}")
  endif()
  set_target_properties(${name} PROPERTIES HSACO_OUTPUTS "${outputs}")
  _hsaco_write_flags("${targets}")
  _hsaco_add_command("${output_flag}" "${outputs}" "${project_file}")

  if(CMAKE_EXPORT_COMPILE_COMMANDS AND NOT multi_config)
    _hsaco_export_commands()
  endif()
  if(arg_TEST)
    _hsaco_add_test()
  endif()
  if(DEFINED arg_DESTINATION)
    install(FILES ${outputs} DESTINATION "${arg_DESTINATION}")
  endif()
endfunction()

# What -o is given, and the files that hsacc makes of it.
function(_hsaco_name_outputs flag_result files_result targets)
  set(stem "${arg_OUTPUT_DIRECTORY}")
  if(NOT stem MATCHES "\\$<")
    string(APPEND stem "${per_config}")
  endif()
  string(APPEND stem "/${arg_OUTPUT_NAME}")
  set(flag "${stem}.hsaco")
  if(arg_BUNDLE)
    set(flag "${stem}.hipfb")
  elseif(targets STREQUAL "spirv64")
    set(flag "${stem}.spv")
  endif()
  set(files "${flag}")
  list(LENGTH targets count)
  if(count GREATER 1 AND NOT arg_BUNDLE)
    string(REPLACE ":" "_" tags "${targets}")
    set(files "")
    foreach(tag IN LISTS tags)
      list(APPEND files "${stem}.${tag}.hsaco")
    endforeach()
    list(TRANSFORM files REPLACE "\\.spirv64\\.hsaco$" ".spirv64.spv")
  endif()
  set(${flag_result} "${flag}" PARENT_SCOPE)
  set(${files_result} "${files}" PARENT_SCOPE)
endfunction()

# Response files keep flags away from make and the shell, and are touched only when they change.
function(_hsaco_write_flags targets)
  set(flags "")
  _hsaco_add_lines(flags TARGETS -mcpu= "${targets}")
  _hsaco_add_lines(flags TOOLCHAIN --toolchain= "${arg_TOOLCHAIN}")
  _hsaco_add_lines(flags DEFINITIONS -D "${arg_DEFINITIONS}")
  _hsaco_add_lines(flags INCLUDE_DIRECTORIES -I "${arg_INCLUDE_DIRECTORIES}")
  _hsaco_add_lines(flags OPTIONS "" "${arg_OPTIONS}")
  file(GENERATE OUTPUT "${work}${per_config}/flags.rsp" CONTENT "${flags}")
endfunction()

# CMake's rewriting of depfiles for Ninja (CMP0116) loses the escapes of '$' and '#'; in 4.4 it keeps them. From
# 3.28 on, turning it off draws a warning, so only projects that need it do so.
cmake_policy(PUSH)
function(_hsaco_leave_depfiles_alone)
  set(CMAKE_POLICY_DEFAULT_CMP0116 OLD)
  cmake_policy(VERSION 3.19)
endfunction()
if(CMAKE_VERSION VERSION_LESS 3.28 OR
   (CMAKE_VERSION VERSION_LESS 4.4 AND "${CMAKE_SOURCE_DIR}${CMAKE_BINARY_DIR}" MATCHES "[$#]"))
  _hsaco_leave_depfiles_alone()
endif()

function(_hsaco_add_command output_flag outputs project_file)
  set(folder "${work}${per_config}")
  # Ninja wants the depfile's rule to spell the first output as it does, which is known only of this stamp.
  set(stamp "${folder}/built")
  set(rule "${stamp}")
  set(depfile "${folder}/outputs.d")
  set(forget_headers "")
  cmake_policy(GET CMP0116 rewriting)
  if(CMAKE_GENERATOR MATCHES Ninja AND rewriting STREQUAL "OLD")
    cmake_path(RELATIVE_PATH rule BASE_DIRECTORY "${CMAKE_BINARY_DIR}")
    # CMake copies this path into build.ninja without escaping it.
    cmake_path(RELATIVE_PATH depfile BASE_DIRECTORY "${CMAKE_BINARY_DIR}")
  elseif(CMAKE_GENERATOR MATCHES Makefiles)
    # CMake only ever adds to this list, so a header that was deleted would rebuild for ever.
    set(forget_headers COMMAND "${CMAKE_COMMAND}" -E rm -f
        "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/compiler_depend.internal")
  endif()
  set(arguments --full-depfile -MD -MF "${folder}/outputs.d" -MQ "${rule}" -o "${output_flag}")
  if(arg_COMPRESS)
    list(APPEND arguments --offload-compress)
  endif()
  if(arg_LINT)
    list(APPEND arguments --lint)
  endif()
  set(text "")
  _hsaco_add_lines(text COMMAND "" "${arguments};${arg_SOURCES}")
  file(GENERATE OUTPUT "${folder}/build.rsp" CONTENT "${text}")
  # The depfile cannot name a toolchain.json that was not there at the last build.
  file(GENERATE OUTPUT "${work}/project.txt" CONTENT "${project_file}\n")

  cmake_path(GET output_flag PARENT_PATH output_folder)
  add_custom_command(
    OUTPUT "${stamp}" ${outputs}
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_folder}"
    COMMAND "$<TARGET_FILE:hsacc::program>" "@${folder}/flags.rsp" "@${folder}/build.rsp"
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    ${forget_headers}
    DEPENDS hsacc::program "${arg_SOURCES}" "${folder}/flags.rsp" "${folder}/build.rsp" "${work}/project.txt"
    DEPFILE "${depfile}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Building GPU code ${name}"
    VERBATIM)
endfunction()
cmake_policy(POP)

# CMake writes compile_commands.json anew whenever it configures, so the entries are added by the next build.
function(_hsaco_export_commands)
  set(text "")
  _hsaco_add_lines(text EXPORT "" "-o;${CMAKE_BINARY_DIR}/compile_commands.json;${arg_SOURCES}")
  file(GENERATE OUTPUT "${work}/export.rsp" CONTENT "${text}")
  file(WRITE "${work}/configured" "")
  add_custom_command(
    OUTPUT "${work}/exported"
    COMMAND "$<TARGET_FILE:hsacc::program>" compile-commands "@${work}/flags.rsp" "@${work}/export.rsp"
    COMMAND "${CMAKE_COMMAND}" -E touch "${work}/exported"
    DEPENDS hsacc::program "${work}/configured" "${arg_SOURCES}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Exporting the compile commands of ${name}"
    VERBATIM)
  add_custom_target(${name}_compile_commands DEPENDS "${work}/exported")
  add_dependencies(${name} ${name}_compile_commands)
endfunction()

# Among several sources, some only serve the others and hold no tests.
function(_hsaco_find_tests result)
  set(found "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(REPLACE_EXTENSION source LAST_ONLY .program_test OUTPUT_VARIABLE beside)
    if(EXISTS "${beside}")
      list(APPEND found "${beside}")
    endif()
    if(IS_ABSOLUTE "${source}" AND EXISTS "${source}")
      file(STRINGS "${source}" section REGEX "\\[config\\]" LIMIT_COUNT 1)
      if(section)
        list(APPEND found "${source}")
      endif()
    endif()
  endforeach()
  if(found STREQUAL "")
    set(found "${arg_SOURCES}")
  endif()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

function(_hsaco_add_test)
  _hsaco_find_tests(files)
  set(folder "${work}${per_config}")
  set(text "")
  _hsaco_add_lines(text TESTS "" "${files}")
  file(GENERATE OUTPUT "${folder}/test.rsp" CONTENT "${text}")
  add_test(NAME hsaco/${name}
    COMMAND "$<TARGET_FILE:hsacc::program>" test "@${folder}/flags.rsp" "@${folder}/test.rsp"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(hsaco/${name} PROPERTIES LABELS hsaco)
endfunction()

cmake_policy(POP)
