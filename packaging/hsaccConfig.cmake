# find_package(hsacc) defines the library hsacc::hsacc, the program hsacc::program, and add_hsaco().
if(CMAKE_VERSION VERSION_LESS 3.21)
  set(hsacc_FOUND FALSE)
  set(hsacc_NOT_FOUND_MESSAGE "hsacc needs CMake 3.21 or later")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/hsaccTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddHsaco.cmake")
