pb_add_entry(magic-three-methods SOURCES three_methods.c)
add_subdirectory(rows)
