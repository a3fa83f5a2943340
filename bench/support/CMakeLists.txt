pb_add_library(pb_support
               SOURCES files.cpp interrupt.cpp statistics.cpp text.cpp text_file.cpp units.cpp
               USES fmt::fmt)
