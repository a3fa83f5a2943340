pb_add_library(pb_sudoku_model SOURCES bank.cpp counter.cpp generator.cpp layout.cpp stored.cpp
               USES pb_exact_cover_model)
