set(general_sources general/board.cpp general/chooser.cpp general/clauses.cpp general/encoding.cpp
    general/endgame.cpp general/layout.cpp general/learner.cpp general/pattern.cpp general/search.cpp
    general/segments.cpp general/solver.cpp general/trail.cpp)
