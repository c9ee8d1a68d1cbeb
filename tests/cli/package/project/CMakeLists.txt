# A project that knows hsacc only as an installed package, or by its git URL.
cmake_minimum_required(VERSION 3.21)
project(separate LANGUAGES C)
enable_testing()

if(HSACC_URL)
  include(FetchContent)
  FetchContent_Declare(hsacc GIT_REPOSITORY "${HSACC_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(hsacc)
else()
  find_package(hsacc 0.1 REQUIRED)
endif()

add_hsaco(tiled_gemm SOURCES gemm.cl TARGETS gfx906 gfx90a:xnack- DEFINITIONS TILE=16 BUNDLE EMBED TEST)
add_executable(app app.c)
target_link_libraries(app PRIVATE tiled_gemm hsacc::hsacc)
