pb_add_entry(arrangements-recursion SOURCES recursion.c)
add_subdirectory(iterative)
