pb_add_cubie_entry(cube-thistlethwaite solve.cpp)
