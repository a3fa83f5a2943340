# pb_add_cubie_entry(NAME SOURCES ... [USES ...]): an entry built on this folder. The sources define
# cubies::solve and EntrySetup.
function(pb_add_cubie_entry name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  set(common "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  pb_add_entry(${name} USES ${arg_USES}
               SOURCES ${arg_SOURCES} "${common}/convert.cpp" "${common}/entry.cpp")
endfunction()
