pb_add_library(pb_function_challenge
               SOURCES call_cases.cpp definition.cpp grid.cpp number_grid.cpp number_lines.cpp
                       search.cpp workload.cpp
               USES pb_challenge)
