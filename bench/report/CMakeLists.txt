# The page's template, styles and scripts become string constants.
set(assets page.mustache page.css pictures.js charts.js tables.js main.js)
set(source "")
foreach(asset IN LISTS assets)
  file(READ "page/${asset}" content)
  string(MAKE_C_IDENTIFIER ${asset} name)
  string(APPEND source "constexpr std::string_view ${name} = R\"asset(${content})asset\";\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "page/${asset}")
endforeach()
file(CONFIGURE OUTPUT assets/page_assets.inc CONTENT "@source@" @ONLY)

pb_add_library(pb_report USES pb_record USES_PRIVATELY nlohmann_json::nlohmann_json pugixml::pugixml)
target_include_directories(pb_report SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR}
                           "${CMAKE_CURRENT_BINARY_DIR}/assets")
