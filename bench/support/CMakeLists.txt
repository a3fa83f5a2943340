pb_add_library(pb_support
               SOURCES cache.cpp files.cpp hidden_files.cpp interrupt.cpp location.cpp process.cpp
                       statistics.cpp table_cells.cpp text.cpp text_file.cpp units.cpp
               USES fmt::fmt USES_PRIVATELY Iconv::Iconv nlohmann_json::nlohmann_json)
