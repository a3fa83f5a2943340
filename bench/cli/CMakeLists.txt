get_property(builtins GLOBAL PROPERTY PB_BUILTIN_ENTRIES)
list(JOIN builtins " " builtin_names)
set_source_files_properties(installation.cpp PROPERTIES COMPILE_DEFINITIONS
  "PB_VERSION=\"${PROJECT_VERSION}\";PB_BUILTIN_ENTRIES=\"${builtin_names}\"")

pb_add_library(pb_cli
    SOURCES commands.cpp completion.cpp console.cpp feedback_folder.cpp file_guard.cpp generate.cpp
          installation.cpp list.cpp manual.cpp
          merge.cpp new.cpp options.cpp player.cpp profile.cpp programme.cpp progress_bar.cpp
          report.cpp reports.cpp run.cpp solve.cpp solver.cpp stage.cpp watch.cpp
  USES pb_contest pb_judge pb_registry pb_report
USES_PRIVATELY pb_compile pb_kit pb_server pb_cube_challenge Boost::program_options nlohmann_json::nlohmann_json)

add_executable(bench main.cpp)
target_link_libraries(bench PRIVATE pb_cli pb_warnings)
set_target_properties(bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(bench bench-compile bench-runner ${builtins})
