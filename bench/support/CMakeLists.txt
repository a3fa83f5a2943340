pb_add_library(pb_support SOURCES files.cpp interrupt.cpp statistics.cpp text.cpp units.cpp
               USES fmt::fmt)
