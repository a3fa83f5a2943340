pb_add_library(pb_exact_cover_calls CONFINED SOURCES calls.cpp USES pb_api pb_wire)
target_link_libraries(pb_all_calls INTERFACE pb_exact_cover_calls)

pb_add_library(pb_exact_cover_challenge
               SOURCES builder.cpp call.cpp challenge.cpp checks.cpp classics.cpp comments.cpp
                       dlx_reader.cpp drawing.cpp hashed_items.cpp item_list.cpp matrix_reader.cpp
                       puzzle.cpp reader.cpp set_reader.cpp simpler.cpp
               USES pb_function_challenge pb_exact_cover_model)
target_link_libraries(pb_all_challenges INTERFACE pb_exact_cover_challenge)
