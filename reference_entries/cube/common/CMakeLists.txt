# pb_add_cubie_entry(NAME SOURCES ... [USES ...]): an entry built on this folder. The sources define
# cubies::solve and EntrySetup.
function(pb_add_cubie_entry name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  set(common "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  pb_add_entry(${name} USES ${arg_USES}
               SOURCES ${arg_SOURCES} "${common}/convert.cpp" "${common}/entry.cpp")
endfunction()

# pb_embed_tables(NAME SOURCE): runs the calling folder's generate.cpp during the build, and names the file
# that it writes to SOURCE as TABLES_FILE. Whatever compiles SOURCE uses NAME-after-tables, so a
# parallel build runs the generator once.
function(pb_embed_tables name source)
  add_executable(${name}-generate generate.cpp)
  target_link_libraries(${name}-generate PRIVATE pb_warnings)
  target_compile_options(${name}-generate PRIVATE -O2)

  set(tables "${CMAKE_CURRENT_BINARY_DIR}/tables.bin")
  add_custom_command(OUTPUT "${tables}" COMMAND ${name}-generate "${tables}"
                     DEPENDS ${name}-generate VERBATIM)
  set_source_files_properties(${source} PROPERTIES
    OBJECT_DEPENDS "${tables}" COMPILE_DEFINITIONS "TABLES_FILE=\"${tables}\"")

  add_custom_target(${name}-generated DEPENDS "${tables}")
  add_library(${name}-after-tables INTERFACE)
  add_dependencies(${name}-after-tables ${name}-generated)
endfunction()
