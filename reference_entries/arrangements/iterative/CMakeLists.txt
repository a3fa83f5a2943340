pb_add_entry(arrangements-iterative SOURCES entry.cpp)
