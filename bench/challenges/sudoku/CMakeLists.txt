pb_add_library(pb_sudoku_calls CONFINED SOURCES calls.cpp USES pb_api pb_wire)
target_link_libraries(pb_all_calls INTERFACE pb_sudoku_calls)

pb_add_library(pb_sudoku_challenge
               SOURCES call.cpp challenge.cpp checks.cpp drawing.cpp glyphs.cpp grids.cpp
                       layout_file.cpp pencil_marks.cpp posed.cpp reader.cpp rows.cpp suites.cpp
                       writing.cpp
               USES pb_function_challenge pb_sudoku_model)
target_link_libraries(pb_all_challenges INTERFACE pb_sudoku_challenge)
