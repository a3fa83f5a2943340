pb_add_library(pb_cube_calls CONFINED SOURCES calls.cpp USES pb_api pb_wire)
target_link_libraries(pb_all_calls INTERFACE pb_cube_calls)

pb_add_library(pb_cube_challenge
               SOURCES cases.cpp challenge.cpp cycle.cpp drawing.cpp gate.cpp labelled_faces.cpp
                       notation.cpp reader.cpp referee.cpp simpler.cpp sticker_text.cpp workload.cpp
               USES pb_challenge pb_cube_model)
target_link_libraries(pb_all_challenges INTERFACE pb_cube_challenge)
