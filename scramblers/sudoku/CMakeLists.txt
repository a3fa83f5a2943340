pb_add_library(pb_sudoku_model
               SOURCES bank.cpp bitboard.cpp breeder.cpp counter.cpp generator.cpp layout.cpp
               USES pb_exact_cover_model)
