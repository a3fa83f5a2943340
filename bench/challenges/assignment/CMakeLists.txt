pb_add_library(pb_assignment_calls CONFINED SOURCES calls.cpp USES pb_api pb_wire)
target_link_libraries(pb_all_calls INTERFACE pb_assignment_calls)

pb_add_library(pb_assignment_challenge
               SOURCES amounts.cpp call.cpp challenge.cpp layout.cpp problem.cpp reader.cpp rows.cpp
               USES pb_function_challenge pb_assignment_model)
target_link_libraries(pb_all_challenges INTERFACE pb_assignment_challenge)
