pb_add_library(pb_report USES pb_record USES_PRIVATELY nlohmann_json::nlohmann_json pugixml::pugixml)
target_include_directories(pb_report SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
pb_embed(pb_report page_assets.inc page page.mustache season.mustache table.mustache page.css theme.js
         pictures.js charts.js tables.js main.js)
