pb_add_library(pb_spiral_calls CONFINED SOURCES calls.cpp USES pb_api pb_wire)
target_link_libraries(pb_all_calls INTERFACE pb_spiral_calls)

pb_add_library(pb_spiral_challenge SOURCES challenge.cpp
               USES pb_function_challenge pb_spiral_model)
target_link_libraries(pb_all_challenges INTERFACE pb_spiral_challenge)
