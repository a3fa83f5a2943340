add_executable(cube-thistlethwaite-generate generate.cpp)
target_link_libraries(cube-thistlethwaite-generate PRIVATE pb_warnings)
target_compile_options(cube-thistlethwaite-generate PRIVATE -O2)

set(tables "${CMAKE_CURRENT_BINARY_DIR}/tables.bin")
add_custom_command(OUTPUT "${tables}" COMMAND cube-thistlethwaite-generate "${tables}"
                   DEPENDS cube-thistlethwaite-generate VERBATIM)
set_source_files_properties(embedded.cpp PROPERTIES
  OBJECT_DEPENDS "${tables}" COMPILE_DEFINITIONS "TABLES_FILE=\"${tables}\"")

# The entry and its sanitized copy wait for one target, so the generator runs once.
add_custom_target(cube-thistlethwaite-generated DEPENDS "${tables}")
add_library(cube-thistlethwaite-after-tables INTERFACE)
add_dependencies(cube-thistlethwaite-after-tables cube-thistlethwaite-generated)

pb_add_cubie_entry(cube-thistlethwaite SOURCES solve.cpp embedded.cpp
                   USES cube-thistlethwaite-after-tables)
