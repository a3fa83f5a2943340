find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_path(VALIJSON_INCLUDE_DIR valijson/validator.hpp REQUIRED)
include(GoogleTest)

add_subdirectory(api)
add_subdirectory(entries)
add_subdirectory(fuzz)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp harness/*.cpp)
add_executable(bench-tests ${sources})
target_include_directories(bench-tests PRIVATE .)
target_include_directories(bench-tests SYSTEM PRIVATE ${VALIJSON_INCLUDE_DIR})
target_compile_definitions(bench-tests PRIVATE VALIJSON_USE_EXCEPTIONS=1
  PB_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PB_BUILD_DIR="${PROJECT_BINARY_DIR}"
  PB_C_COMPILER="${CMAKE_C_COMPILER}" PB_SANITIZED=$<BOOL:${PB_SANITIZE}>)
# The tests spend their time in the code under test, and optimising them doubles the build.
target_compile_options(bench-tests PRIVATE -O0 -U_FORTIFY_SOURCE)
target_link_libraries(bench-tests PRIVATE pb_cli pb_all_challenges pb_rules pb_warnings
                      GTest::gmock_main rapidcheck nlohmann_json::nlohmann_json)
add_dependencies(bench-tests bench test-entries)
gtest_discover_tests(bench-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
set_source_files_properties(cli/hidden_files_test.cpp PROPERTIES
                            COMPILE_DEFINITIONS PB_CMAKE="${CMAKE_COMMAND}")
