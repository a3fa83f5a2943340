pb_add_library(pb_record SOURCES pairing.cpp record.cpp write_json.cpp
               USES pb_support USES_PRIVATELY nlohmann_json::nlohmann_json)
