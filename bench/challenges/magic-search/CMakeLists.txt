pb_add_library(pb_magic_search_calls CONFINED SOURCES calls.cpp USES pb_api pb_wire)
target_link_libraries(pb_all_calls INTERFACE pb_magic_search_calls)

pb_add_library(pb_magic_search_challenge SOURCES call.cpp challenge.cpp reader.cpp
               USES pb_function_challenge pb_magic_search_model)
target_link_libraries(pb_all_challenges INTERFACE pb_magic_search_challenge)
