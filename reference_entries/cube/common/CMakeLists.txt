# pb_add_cubie_entry(NAME SOURCE...): an entry built on this folder. The sources define
# cubies::solve, and the caller's generate.cpp writes the tables that are linked in.
function(pb_add_cubie_entry name)
  set(common "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")

  add_executable(${name}-generate generate.cpp)
  target_link_libraries(${name}-generate PRIVATE pb_warnings)
  target_compile_options(${name}-generate PRIVATE -O2)

  set(tables "${CMAKE_CURRENT_BINARY_DIR}/tables.bin")
  add_custom_command(OUTPUT "${tables}" COMMAND ${name}-generate "${tables}"
                     DEPENDS ${name}-generate VERBATIM)
  set_source_files_properties("${common}/embedded.cpp" PROPERTIES
    OBJECT_DEPENDS "${tables}" COMPILE_DEFINITIONS "TABLES_FILE=\"${tables}\"")

  # The entry and its sanitized copy wait for one target, so the generator runs once.
  add_custom_target(${name}-tables DEPENDS "${tables}")
  add_library(${name}-after-tables INTERFACE)
  add_dependencies(${name}-after-tables ${name}-tables)

  pb_add_entry(${name} USES ${name}-after-tables
    SOURCES ${ARGN} "${common}/convert.cpp" "${common}/embedded.cpp" "${common}/entry.cpp")
endfunction()
