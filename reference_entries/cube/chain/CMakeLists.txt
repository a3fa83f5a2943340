add_executable(cube-chain-generate generate.cpp)
target_link_libraries(cube-chain-generate PRIVATE pb_warnings)
target_compile_options(cube-chain-generate PRIVATE -O2)

set(tables "${CMAKE_CURRENT_BINARY_DIR}/tables.bin")
add_custom_command(OUTPUT "${tables}" COMMAND cube-chain-generate "${tables}"
                   DEPENDS cube-chain-generate VERBATIM)
set_source_files_properties(tables.cpp PROPERTIES
  OBJECT_DEPENDS "${tables}" COMPILE_DEFINITIONS "CHAIN_TABLES_FILE=\"${tables}\"")

# Every library below waits for this one target, so a parallel build runs the generator once.
add_custom_target(cube-chain-tables DEPENDS "${tables}")
add_library(cube-chain-after-tables INTERFACE)
add_dependencies(cube-chain-after-tables cube-chain-tables)

set(sources convert.cpp entry.cpp tables.cpp)
pb_add_entry(cube-chain SOURCES ${sources} USES cube-chain-after-tables)

if(PB_BUILD_TESTS)
  pb_add_module(cube-chain-portable test-entries ${sources})
  target_compile_definitions(cube-chain-portable PRIVATE CHAIN_PORTABLE)
  target_link_libraries(cube-chain-portable PRIVATE cube-chain-after-tables)
endif()
