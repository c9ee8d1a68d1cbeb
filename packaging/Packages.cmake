# What cpack makes: a .deb and a tarball.

# Packages are passed on to others, so their program never holds a copy of elfutils or nettle, which are LGPL.
add_executable(hsacc_packaged)
target_link_libraries(hsacc_packaged PRIVATE hsacc_cli)
target_link_options(hsacc_packaged PRIVATE LINKER:--as-needed)
set_target_properties(hsacc_packaged PROPERTIES OUTPUT_NAME hsacc)
install(TARGETS hsacc_packaged COMPONENT hsacc_package EXCLUDE_FROM_ALL)
install(FILES ../LICENSE RENAME copyright DESTINATION "${doc_folder}" COMPONENT hsacc_package EXCLUDE_FROM_ALL)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};hsacc;hsacc;/" "${PROJECT_BINARY_DIR};hsacc;hsacc_package;/")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_MONOLITHIC_INSTALL ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME "hsacc-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_VENDOR "The hsacc authors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}" CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "OpenCL C and HIP kernel compiler for AMD GPUs")
set(CPACK_PACKAGE_DESCRIPTION "hsacc compiles kernels into HSACO code objects and offload bundles, and tests
them on a simulator. It comes with a loader library and CMake support.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build[^/]*|\\.git|\\.cache)(/|$)")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
file(CONFIGURE OUTPUT shlibs CONTENT "libhsacc 1 hsacc (>= ${PROJECT_VERSION})\n")
file(CONFIGURE OUTPUT triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_BINARY_DIR}/shlibs" "${CMAKE_CURRENT_BINARY_DIR}/triggers")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The toolchain is opened and read at run time, where dpkg-shlibdeps cannot see it. These are Debian 12's names.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libamd-comgr-dev, rocm-device-libs, libclang-common-15-dev, libamdhip64-dev, libstdc++-12-dev"
  CACHE STRING "The toolchain packages that the .deb depends on")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS llvm-spirv-15 CACHE STRING "The SPIR-V translator that the .deb recommends")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 3.21), bash-completion")

include(CPack)
