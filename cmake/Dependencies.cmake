# The libraries that hsacc links. comgr is not among them: it is opened at run time.
find_package(Threads REQUIRED)

# Loading shared libraries is a quarter of a cache hit's time, so the program takes their archives where all are
# installed. A target with the property HSACC_LINKS_ARCHIVES links HSACC_ARCHIVES in place of these libraries.
option(HSACC_STATIC_PROGRAM "Link the hsacc program's libraries statically where possible" ON)
set(HSACC_ARCHIVED dw elf jansson nettle yaml zlib zstd)
set(HSACC_ARCHIVES dw elf jansson nettle yaml z zstd lzma bz2)
list(TRANSFORM HSACC_ARCHIVES REPLACE "(.+)" "-l:lib\\1.a")
if(HSACC_STATIC_PROGRAM)
  include(CheckCSourceCompiles)
  include(CMakePushCheckState)
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_LIBRARIES ${HSACC_ARCHIVES})
  check_c_source_compiles("#include <elfutils/libdwfl.h>
    int main(void) { return !dwfl_report_offline(dwfl_begin(0), 0, 0, 0) || !dwarf_begin(0, 0); }" HSACC_HAS_ARCHIVES)
  cmake_pop_check_state()
endif()

# hsacc_find_library(NAME HEADER DEBIAN_PACKAGE LIBRARY_NAME...) defines the target hsacc_dep_NAME.
function(hsacc_find_library name header package)
  find_path(HSACC_${name}_INCLUDE_DIR ${header})
  find_library(HSACC_${name}_LIBRARY NAMES ${ARGN})
  if(NOT HSACC_${name}_INCLUDE_DIR OR NOT HSACC_${name}_LIBRARY)
    message(FATAL_ERROR "hsacc needs ${name} (Debian package ${package}); './dev setup' installs it")
  endif()
  add_library(hsacc_dep_${name} INTERFACE)
  target_include_directories(hsacc_dep_${name} SYSTEM INTERFACE "${HSACC_${name}_INCLUDE_DIR}")
  set(library "${HSACC_${name}_LIBRARY}")
  if(name IN_LIST HSACC_ARCHIVED)
    set(library "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:HSACC_LINKS_ARCHIVES>>>:${library}>")
  endif()
  target_link_libraries(hsacc_dep_${name} INTERFACE ${library})
endfunction()

hsacc_find_library(archive archive.h libarchive-dev archive)
hsacc_find_library(curl curl/curl.h libcurl4-openssl-dev curl)
hsacc_find_library(dw elfutils/libdw.h libdw-dev dw)
hsacc_find_library(elf libelf.h libelf-dev elf)
hsacc_find_library(iberty libiberty/demangle.h libiberty-dev iberty)
hsacc_find_library(jansson jansson.h libjansson-dev jansson)
# Static where it can be: Debian 12 and later releases give the shared library different names.
hsacc_find_library(msgpack msgpack.h libmsgpack-dev libmsgpackc.a msgpack-c msgpackc)
hsacc_find_library(nettle nettle/sha2.h nettle-dev nettle)
hsacc_find_library(yaml yaml.h libyaml-dev yaml)
hsacc_find_library(zlib zlib.h zlib1g-dev z)
hsacc_find_library(zstd zstd.h libzstd-dev zstd)
