pb_add_library(pb_referee OBJECTS USES pb_workload pb_server USES_PRIVATELY nlohmann_json::nlohmann_json)

pb_add_program(bench-referee libexec pb_referee pb_confine)
target_compile_definitions(bench-referee PRIVATE PB_SANITIZED=$<BOOL:${PB_SANITIZE}>)
# A package's referee finds the functions of referee.h in the program that loads it.
target_link_options(pb_referee INTERFACE "LINKER:--export-dynamic-symbol=Pb*")
