pb_add_library(pb_spiral_model SOURCES spiral.cpp USES pb_scramblers)
