pb_add_library(pb_magic_model SOURCES square.cpp USES pb_scramblers)
