pb_add_entry(exact-cover-algorithm-x SOURCES algorithm_x.c)
pb_add_entry(exact-cover-dlx SOURCES dlx.c dancing_links.c)
add_subdirectory(hybrid)
