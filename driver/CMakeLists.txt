# The build folder has the layout of an installation, so helpers are found in the same way in both.
set(HSACC_HELPER_FOLDER libexec/hsacc)

# In layer order: a folder uses only folders above it.
add_subdirectory(base)
add_subdirectory(format)
add_subdirectory(compile)
add_subdirectory(build)
add_subdirectory(inspect)
add_subdirectory(sim)
add_subdirectory(loader)
add_subdirectory(loader/api)
add_subdirectory(harness)
add_subdirectory(preload)
add_subdirectory(cli)
