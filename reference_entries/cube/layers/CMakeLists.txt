pb_add_entry(cube-layers SOURCES layers.c OPTIONS -std=c89 -pedantic)
