# Each folder sees only the headers of what it uses. docs/maintainer/architecture.md says what each is for.
set(json nlohmann_json::nlohmann_json)

pb_add_library(pb_support FOLDER support USES fmt::fmt USES_PRIVATELY Boost::headers ICU::uc ${CSV_LIBRARY})
target_include_directories(pb_support SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
pb_add_library(pb_record FOLDER record USES pb_support USES_PRIVATELY ${json})

add_library(pb_wire INTERFACE)
pb_publish_headers(pb_wire INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/wire")
add_library(pb_workload INTERFACE)
pb_publish_headers(pb_workload INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/workload")
target_link_libraries(pb_workload INTERFACE pb_record pb_scramblers pb_wire)

add_subdirectory(runner)
add_subdirectory(referee)

pb_add_library(pb_installation LIGHT FOLDER installation USES pb_support)
target_compile_definitions(pb_installation PRIVATE PB_VERSION="${PROJECT_VERSION}")
pb_add_library(pb_submission LIGHT FOLDER submission USES pb_record
               USES_PRIVATELY Boost::headers PkgConfig::libelf OpenSSL::Crypto)
pb_add_library(pb_intake LIGHT FOLDER intake USES pb_submission
               USES_PRIVATELY ${json} ICU::uc LibArchive::LibArchive PkgConfig::yaml-cpp)
pb_add_library(pb_rules LIGHT FOLDER rules USES pb_submission)
pb_add_library(pb_compile LIGHT FOLDER compile USES pb_record pb_submission
               USES_PRIVATELY pb_installation pb_rules)

pb_add_library(pb_launching FOLDER judge/launching USES pb_workload pb_submission
               USES_PRIVATELY pb_installation PkgConfig::libseccomp)
pb_add_library(pb_ranking FOLDER judge/ranking USES pb_record Boost::headers)
pb_add_library(pb_scheduling LIGHT FOLDER judge/scheduling USES pb_launching pb_ranking)

pb_add_library(pb_package LIGHT FOLDER package USES pb_compile pb_launching tomlplusplus::tomlplusplus
               USES_PRIVATELY pb_installation)
pb_add_library(pb_verify LIGHT FOLDER verify USES pb_scheduling)
pb_add_library(pb_profile LIGHT FOLDER profile USES pb_scheduling
               USES_PRIVATELY pb_server pb_confine benchmark::benchmark)
pb_add_library(pb_contest LIGHT FOLDER contest USES pb_package pb_ranking pb_report
               USES_PRIVATELY pb_intake ICU::i18n ICU::uc)
pb_add_library(pb_similarity LIGHT FOLDER similarity USES pb_support USES_PRIVATELY pb_report pb_rules pugixml::pugixml)
add_subdirectory(report)
add_subdirectory(serve)
add_subdirectory(cli)
