pb_add_library(pb_sudoku_calls CONFINED SOURCES calls.cpp USES pb_api pb_wire)
target_link_libraries(pb_all_calls INTERFACE pb_sudoku_calls)

pb_add_library(pb_sudoku_challenge
               SOURCES call.cpp challenge.cpp checks.cpp drawing.cpp glyphs.cpp grids.cpp
                       layout_file.cpp reader.cpp rows.cpp writing.cpp
               USES pb_function_challenge pb_sudoku_model)
target_link_libraries(pb_all_challenges INTERFACE pb_sudoku_challenge)

if(PB_BUILD_TESTS)
  add_executable(sudoku-bank grader.cpp make_bank.cpp)
  target_include_directories(sudoku-bank PRIVATE ${PROJECT_SOURCE_DIR}/bench)
  target_link_libraries(sudoku-bank PRIVATE pb_sudoku_model pb_warnings)
  set_target_properties(sudoku-bank PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tools")
endif()
