add_subdirectory(unit)
add_subdirectory(conformance)
add_subdirectory(cli)
add_subdirectory(sim)
