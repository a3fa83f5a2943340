pb_add_library(pb_exact_cover_model
               SOURCES coloured.cpp counter.cpp families.cpp instance.cpp packing.cpp
               USES pb_scramblers)
