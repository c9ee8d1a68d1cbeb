# A sanitized build, for `./dev test-on asan` and `tsan`. It takes from a plain build what must not be instrumented:
# the worker, where LLVM would run several times slower on a sanitizer's allocator; the stand-in driver, which is loaded
# into programs that have no sanitizer; and those programs.
set(HSACC_SANITIZE "" CACHE STRING "What to pass to clang's -fsanitize=")
set(HSACC_PLAIN_BUILD "" CACHE PATH "With HSACC_SANITIZE, a finished build of the same sources without it")
mark_as_advanced(HSACC_SANITIZE HSACC_PLAIN_BUILD)

if(HSACC_SANITIZE)
  if(NOT IS_DIRECTORY "${HSACC_PLAIN_BUILD}")
    message(FATAL_ERROR "HSACC_SANITIZE needs HSACC_PLAIN_BUILD; './dev test-on asan' sets both")
  endif()
  add_compile_options(-fsanitize=${HSACC_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${HSACC_SANITIZE})
endif()

# hsacc_borrow(PATH) makes PATH, relative to the build folder, a link to the plain build's.
function(hsacc_borrow path)
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  file(CREATE_LINK "${HSACC_PLAIN_BUILD}/${path}" "${PROJECT_BINARY_DIR}/${path}" SYMBOLIC)
endfunction()
