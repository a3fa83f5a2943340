# Loading and calling, which `bench profile` also does in its own process.
pb_add_library(pb_server CONFINED SOURCES entry_host.cpp server.cpp
               USES pb_wire USES_PRIVATELY pb_all_calls pb_api Boost::headers ${CMAKE_DL_LIBS})
target_compile_definitions(pb_server PRIVATE BOOST_DLL_USE_STD_FS)

add_executable(bench-runner main.cpp last_words.cpp limits.cpp landlock.cpp seccomp.cpp)
target_link_libraries(bench-runner PRIVATE pb_server PkgConfig::libseccomp pb_warnings
                      pb_confined_sanitizers)
# Lazy binding would run the loader inside the first timed slice, and inside signal handlers.
target_link_options(bench-runner PRIVATE LINKER:-z,now)
set_target_properties(bench-runner PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
