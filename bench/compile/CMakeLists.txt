pb_add_library(pb_compile SOURCES compile.cpp inspection.cpp job.cpp project.cpp toolchain.cpp
               USES pb_record pb_submission USES_PRIVATELY pb_kit pb_rules)
