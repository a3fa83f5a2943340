get_property(builtins GLOBAL PROPERTY PB_BUILTIN_ENTRIES)
list(JOIN builtins " " builtin_names)
set_source_files_properties(installation.cpp PROPERTIES COMPILE_DEFINITIONS
  "PB_VERSION=\"${PROJECT_VERSION}\";PB_BUILTIN_ENTRIES=\"${builtin_names}\"")

pb_add_library(pb_cli
  SOURCES console.cpp installation.cpp list.cpp options.cpp progress_bar.cpp reports.cpp run.cpp
          stage.cpp
  USES pb_judge pb_registry pb_report
  USES_PRIVATELY Boost::program_options)

add_executable(bench main.cpp)
target_link_libraries(bench PRIVATE pb_cli pb_warnings)
set_target_properties(bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(bench bench-runner ${builtins})
