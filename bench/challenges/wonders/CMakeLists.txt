pb_add_library(pb_wonders_calls CONFINED SOURCES calls.cpp USES pb_api pb_wire)
target_link_libraries(pb_all_calls INTERFACE pb_wonders_calls)

pb_add_library(pb_wonders_challenge SOURCES challenge.cpp
               USES pb_function_challenge pb_wonders_model)
target_link_libraries(pb_all_challenges INTERFACE pb_wonders_challenge)
