add_library(cube-two-phase-objects OBJECT tables.cpp)
target_link_libraries(cube-two-phase-objects PRIVATE pb_warnings)
target_compile_options(cube-two-phase-objects PRIVATE -O2)
set_target_properties(cube-two-phase-objects PROPERTIES CXX_VISIBILITY_PRESET hidden)

pb_add_cubie_entry(cube-two-phase SOURCES entry.cpp search.cpp USES cube-two-phase-objects)

# The bench runs this before the entry, to keep the tables in its cache.
add_executable(cube-two-phase-tables table_file.cpp)
target_link_libraries(cube-two-phase-tables PRIVATE cube-two-phase-objects pb_warnings)
target_compile_options(cube-two-phase-tables PRIVATE -O2)
set_target_properties(cube-two-phase-tables PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
add_dependencies(cube-two-phase cube-two-phase-tables)
