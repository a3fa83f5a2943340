pb_add_entry(assignment-backtracking SOURCES backtracking.c)
add_subdirectory(jv)
