add_library(pb_api INTERFACE)
target_include_directories(pb_api INTERFACE include)
