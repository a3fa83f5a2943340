pb_add_library(pb_cube_model SOURCES cube.cpp pieces.cpp scramble.cpp illegal.cpp
               USES pb_scramblers)
