pb_add_entry(sudoku-dlx SOURCES dlx.c groups.c ../exact-cover/dancing_links.c)
add_subdirectory(simd)
