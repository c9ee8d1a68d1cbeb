# In layer order: a folder uses only folders above it.
add_subdirectory(base)
add_subdirectory(format)
add_subdirectory(compile)
add_subdirectory(build)
add_subdirectory(inspect)
add_subdirectory(cli)
