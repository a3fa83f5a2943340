pb_embed_tables(cube-thistlethwaite embedded.cpp)

pb_add_cubie_entry(cube-thistlethwaite SOURCES solve.cpp embedded.cpp
                   USES cube-thistlethwaite-after-tables)
