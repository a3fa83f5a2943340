# Entries for the scripts here: cube solvers with a known amount of ballast.
set(chain reference_entries/cube/chain)
set(sources convert.cpp entry.cpp tables.cpp)
list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/${chain}/")
add_library(honest-chain OBJECT ${sources})
target_link_libraries(honest-chain PRIVATE pb_api cube-chain-after-tables)
target_compile_options(honest-chain PRIVATE -O2 -fvisibility=hidden)
target_compile_definitions(honest-chain PRIVATE ${PB_HONEST_NAMES} EntrySetup=honest_setup
                           TABLES_FILE="${PROJECT_BINARY_DIR}/${chain}/tables.bin")
set_source_files_properties(${sources} PROPERTIES
                            OBJECT_DEPENDS "${PROJECT_BINARY_DIR}/${chain}/tables.bin")

foreach(kind compute memory)
  pb_add_module(${kind} benchmark-entries ballast.c)
  target_compile_definitions(${kind} PRIVATE _GNU_SOURCE MEMORY_BOUND=$<STREQUAL:${kind},memory>)
  target_link_libraries(${kind} PRIVATE honest-chain honest-defaults)
endforeach()

pb_add_module(solver benchmark-entries rework.c)
target_compile_definitions(solver PRIVATE _GNU_SOURCE)
target_link_libraries(solver PRIVATE honest-layers honest-defaults)

add_executable(exercise-benchmarks exercises.cpp)
target_link_libraries(exercise-benchmarks PRIVATE pb_api pb_warnings benchmark::benchmark
                      ${CMAKE_DL_LIBS})
# The yardstick's loop is compiled as the entries are, whatever the build type.
target_compile_options(exercise-benchmarks PRIVATE -O2)
target_compile_definitions(exercise-benchmarks PRIVATE
                           PB_ENTRIES_DIR="${PROJECT_BINARY_DIR}/entries")

# threads.sh compiles this itself. Here it is held to the project's warnings and its lint.
add_library(waiting-entry OBJECT waiting.cpp)
target_compile_options(waiting-entry PRIVATE -fopenmp -DWAY=openmp)
target_link_libraries(waiting-entry PRIVATE pb_api pb_warnings)

add_executable(board-readers board_readers.cpp)
target_link_libraries(board-readers PRIVATE pb_http pb_warnings Threads::Threads)
