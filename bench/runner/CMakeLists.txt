# Loading and calling, which a referee's process and `bench profile` also do.
pb_add_library(pb_server CONFINED SOURCES entry_host.cpp linux_system.cpp server.cpp
               USES pb_api pb_wire USES_PRIVATELY Boost::headers ${CMAKE_DL_LIBS})
target_compile_definitions(pb_server PRIVATE BOOST_DLL_USE_STD_FS)

pb_add_library(pb_confine CONFINED SOURCES landlock.cpp limits.cpp seccomp.cpp
               USES pb_wire USES_PRIVATELY PkgConfig::libseccomp)

add_executable(bench-compile compile_main.cpp)
add_executable(bench-program program_main.cpp)
add_executable(bench-runner main.cpp crash_handler.cpp stack_trace.cpp stand_ins.cpp)
foreach(program bench-compile bench-program bench-runner)
  target_link_libraries(${program} PRIVATE pb_confine pb_server pb_warnings pb_confined_sanitizers)
  set_target_properties(${program} PROPERTIES UNITY_BUILD ${PB_UNITY_BUILD}
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
endforeach()
# Lazy binding would run the loader inside the first timed slice, and inside signal handlers.
target_link_options(bench-runner PRIVATE LINKER:-z,now)
target_link_options(bench-program PRIVATE LINKER:-z,now)

pb_add_module(bench-trace libexec stack_trace.cpp trace_main.cpp)
target_include_directories(bench-trace PRIVATE ..)
add_dependencies(bench-program bench-trace)

if(PB_WINDOWS_CXX)
  pb_build_for_windows(bench-runner-windows "${PROJECT_BINARY_DIR}/libexec/bench-runner.exe"
    SOURCES runner/entry_host.cpp runner/server.cpp runner/windows/main.cpp runner/windows/system.cpp
    OPTIONS -Wl,--stack,0x10000000)
  add_dependencies(bench-runner bench-runner-windows)
endif()
