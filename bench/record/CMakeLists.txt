pb_add_library(pb_record SOURCES baseline.cpp blend.cpp pairing.cpp read_json.cpp record.cpp write_json.cpp
               USES pb_support USES_PRIVATELY nlohmann_json::nlohmann_json)
