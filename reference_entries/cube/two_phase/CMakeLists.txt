pb_add_cubie_entry(cube-two-phase phase1.cpp phase2.cpp solve.cpp)
