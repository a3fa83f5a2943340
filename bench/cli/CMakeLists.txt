pb_add_library(pb_terminal LIGHT FOLDER terminal USES pb_record USES_PRIVATELY Boost::program_options)
pb_add_library(pb_planning LIGHT FOLDER planning
               USES pb_contest pb_installation pb_intake pb_report pb_scheduling pb_similarity
                    pb_terminal)
pb_add_library(pb_commands LIGHT FOLDER commands USES pb_planning pb_profile pb_serve pb_verify)

pb_add_program(bench bin pb_commands)
add_dependencies(bench bench-compile bench-program bench-referee bench-runner)
