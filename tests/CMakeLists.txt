find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_path(VALIJSON_INCLUDE_DIR valijson/validator.hpp REQUIRED)
include(GoogleTest)

add_subdirectory(api)
add_subdirectory(entries)
add_subdirectory(fuzz)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp harness/*.cpp)
add_executable(bench-tests ${sources})
target_include_directories(bench-tests PRIVATE .)
target_include_directories(bench-tests SYSTEM PRIVATE ${VALIJSON_INCLUDE_DIR})
target_compile_definitions(bench-tests PRIVATE VALIJSON_USE_EXCEPTIONS=1
  PB_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PB_BUILD_DIR="${PROJECT_BINARY_DIR}" PB_CMAKE="${CMAKE_COMMAND}"
  PB_C_COMPILER="${CMAKE_C_COMPILER}" PB_SANITIZED=$<BOOL:${PB_SANITIZE}>)
# The tests spend their time in the code under test, and optimising them doubles the build.
target_compile_options(bench-tests PRIVATE ${PB_LIGHT_OPTIONS})
target_link_libraries(bench-tests PRIVATE pb_commands pb_rules pb_referee pb_referee_common
                      pb_warnings GTest::gmock_main rapidcheck nlohmann_json::nlohmann_json)
foreach(challenge IN LISTS PB_CHALLENGES)
  string(MAKE_C_IDENTIFIER ${challenge} name)
  target_link_libraries(bench-tests PRIVATE pb_${name}_referee)
endforeach()
add_dependencies(bench-tests bench test-entries)

# One unit for each large folder. So that they can share one, the files of challenges/ each have a
# namespace of their own.
set_target_properties(bench-tests PROPERTIES UNITY_BUILD ${PB_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  if(NOT folder MATCHES "^(challenges|cli|course|harness|kinds|packages|serve)$")
    set(folder others)
  endif()
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
gtest_discover_tests(bench-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER -Distances*)
# Two of these at once take fifty times as long, since each one's threads spin for the other's cores.
gtest_discover_tests(bench-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER Distances*
                     PROPERTIES RESOURCE_LOCK all-cores)
