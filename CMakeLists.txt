cmake_minimum_required(VERSION 3.22)
project(Puzzlebench VERSION 1.0.0 LANGUAGES C CXX)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  message(FATAL_ERROR "Puzzlebench needs 64-bit Linux.")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "Puzzlebench needs GCC 12 or later, not ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

option(PB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PB_WARNINGS_AS_ERRORS "Turn on the compiler's warnings, as errors" OFF)
option(PB_BUILD_TESTS "Build the tests and benchmarks" ON)
option(PB_UNITY_BUILD "Compile each folder as one unit, with precompiled headers" ON)
option(PB_OPTIMISE "Optimise the judge and the referees. Entries and drivers always are." ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The built-in packages. Each name is a folder in challenges/, scramblers/ and reference_entries/.
set(PB_CHALLENGES cube magic magic-search exact-cover sudoku spiral wonders arrangements
                  assignment)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(api)
add_subdirectory(reference_entries)
add_subdirectory(scramblers)
add_subdirectory(bench)
# Its own build files stay out of the packages in build/challenges/.
add_subdirectory(challenges challenge-objects)
add_subdirectory(packaging)

if(PB_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
  add_subdirectory(examples)
endif()
