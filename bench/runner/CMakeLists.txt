# Loading and calling, which `bench profile` also does in its own process.
pb_add_library(pb_server CONFINED SOURCES entry_host.cpp linux_system.cpp server.cpp
               USES pb_wire USES_PRIVATELY pb_all_calls pb_api Boost::headers ${CMAKE_DL_LIBS})
target_compile_definitions(pb_server PRIVATE BOOST_DLL_USE_STD_FS)

add_library(pb_confine OBJECT landlock.cpp limits.cpp seccomp.cpp)
target_link_libraries(pb_confine PUBLIC pb_server PkgConfig::libseccomp pb_warnings
                      pb_confined_sanitizers)

add_executable(bench-compile compile_main.cpp)
target_link_libraries(bench-compile PRIVATE pb_confine)

add_executable(bench-runner main.cpp last_words.cpp stand_ins.cpp)
target_link_libraries(bench-runner PRIVATE pb_confine)
# Lazy binding would run the loader inside the first timed slice, and inside signal handlers.
target_link_options(bench-runner PRIVATE LINKER:-z,now)
set_target_properties(bench-compile bench-runner PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")

find_program(PB_WINDOWS_CXX x86_64-w64-mingw32-g++-posix)
if(PB_WINDOWS_CXX AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_subdirectory(windows)
endif()
