pb_add_entry(spiral-walk SOURCES walk.c)
add_subdirectory(rows)
