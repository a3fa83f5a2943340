# cube-layers under other names, behind weak functions that pass each call on to it.
add_library(honest-layers OBJECT "${PROJECT_SOURCE_DIR}/reference_entries/cube/layers/layers.c")
set(PB_HONEST_NAMES
  MikeCubeToRubiksCube=honest_in RubiksCubeToMikeCube=honest_out SolveRubiksCube=honest_solve
  RubiksCubeSize=honest_size EntryAuthor=honest_author EntryAbiVersion=honest_version
  CACHE INTERNAL "")
target_compile_definitions(honest-layers PRIVATE ${PB_HONEST_NAMES})
add_library(honest-defaults OBJECT honest.c)
target_link_libraries(honest-layers PRIVATE pb_api)
target_link_libraries(honest-defaults PRIVATE pb_api pb_warnings)
target_include_directories(honest-defaults PUBLIC .)

# Each file in variants/ overrides the functions that it spoils.
file(GLOB variants CONFIGURE_DEPENDS variants/*.c variants/*.cpp)
foreach(source IN LISTS variants)
  get_filename_component(name "${source}" NAME_WE)
  pb_add_test_entry(${name} "${source}")
  target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
  target_link_libraries(${name} PRIVATE honest-layers honest-defaults)
endforeach()
target_link_libraries(traps-floats PRIVATE m)

# Built as its author would build it: no header, no warnings, none of the project's flags.
add_library(from-1994 MODULE from-1994.c)
target_compile_options(from-1994 PRIVATE -std=c89 -w -O0)
set_target_properties(from-1994 PROPERTIES
                      PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test-entries")
add_dependencies(test-entries from-1994)

find_program(RUSTC rustc REQUIRED)
set(rust_entry "${PROJECT_BINARY_DIR}/test-entries/ordinary-rust.so")
add_custom_command(OUTPUT "${rust_entry}"
  COMMAND "${RUSTC}" --edition 2021 --crate-type cdylib -O -o "${rust_entry}"
          "-Clink-arg=$<TARGET_OBJECTS:honest-layers>" "${CMAKE_CURRENT_SOURCE_DIR}/ordinary.rs"
  DEPENDS ordinary.rs honest-layers $<TARGET_OBJECTS:honest-layers> VERBATIM)
add_custom_target(ordinary-rust DEPENDS "${rust_entry}")
add_dependencies(test-entries ordinary-rust)
