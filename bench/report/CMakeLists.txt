pb_add_library(pb_report SOURCES cells.cpp formats.cpp terminal.cpp text_table.cpp USES pb_record)
