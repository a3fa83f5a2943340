pb_add_library(pb_contest
               SOURCES award.cpp contest_file.cpp moment.cpp particulars.cpp roster_file.cpp
               USES pb_judge USES_PRIVATELY pb_registry tomlplusplus::tomlplusplus)
