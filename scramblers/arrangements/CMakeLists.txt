pb_add_library(pb_arrangements_model SOURCES words.cpp USES pb_scramblers)
