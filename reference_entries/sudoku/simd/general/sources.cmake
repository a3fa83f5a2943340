set(general_sources general/solver.cpp)
