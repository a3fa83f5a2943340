pb_add_library(pb_wonders_model SOURCES science.cpp USES pb_scramblers)
