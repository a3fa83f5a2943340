# scripts/install-packages installs all of these on Debian and Ubuntu.

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(pugixml REQUIRED)
find_package(tomlplusplus 3 REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR mustache.hpp PATH_SUFFIXES kainjow REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(libseccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(yaml-cpp REQUIRED IMPORTED_TARGET yaml-cpp)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  find_program(PB_WINDOWS_CXX x86_64-w64-mingw32-g++-posix)
endif()
