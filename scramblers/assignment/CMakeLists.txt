pb_add_library(pb_assignment_model SOURCES pay_table.cpp USES pb_scramblers)
