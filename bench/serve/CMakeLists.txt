pb_add_library(pb_http LIGHT FOLDER http USES pb_support
               USES_PRIVATELY Boost::headers CURL::libcurl Threads::Threads)

pb_add_library(pb_serve LIGHT USES pb_contest pb_http
               USES_PRIVATELY nlohmann_json::nlohmann_json OpenSSL::Crypto pb_installation pb_intake
                              pb_report PkgConfig::libcmark-gfm PkgConfig::sqlite3 Threads::Threads ZLIB::ZLIB)
target_include_directories(pb_serve SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
pb_embed(pb_serve site_assets.inc pages layout.mustache message.mustache sign-in.mustache mine.mustache
         submission.mustache task.mustache organiser.mustache site.css site.js live.js)
