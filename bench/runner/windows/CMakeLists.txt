# The runner again, for Windows. One CMake build has one toolchain, so these are plain commands.
set(sources runner/entry_host.cpp runner/server.cpp runner/windows/main.cpp runner/windows/system.cpp)
foreach(challenge IN LISTS PB_CHALLENGES)
  list(APPEND sources challenges/${challenge}/calls.cpp)
endforeach()

set(flags -std=c++20 -O2 -Wall -Wextra -Wno-missing-field-initializers -DNOMINMAX -DWIN32_LEAN_AND_MEAN
    "-I${PROJECT_SOURCE_DIR}/bench" "-I${PROJECT_SOURCE_DIR}/api/include"
    "-I${PROJECT_BINARY_DIR}/include/pb_wire")
if(PB_WARNINGS_AS_ERRORS)
  list(APPEND flags -Werror)
endif()
set(objects "")
foreach(source IN LISTS sources)
  string(MAKE_C_IDENTIFIER ${source} name)
  set(object "${CMAKE_CURRENT_BINARY_DIR}/${name}.o")
  add_custom_command(OUTPUT "${object}"
    COMMAND "${PB_WINDOWS_CXX}" ${flags} -MMD -MF "${object}.d" -c "${PROJECT_SOURCE_DIR}/bench/${source}"
            -o "${object}"
    DEPENDS "${PROJECT_SOURCE_DIR}/bench/${source}" DEPFILE "${object}.d" VERBATIM)
  list(APPEND objects "${object}")
endforeach()

set(runner "${PROJECT_BINARY_DIR}/libexec/bench-runner.exe")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
# Under its own name, CMake would take a dependency on it for one on the Linux runner.
add_custom_command(OUTPUT linked.exe BYPRODUCTS "${runner}"
  COMMAND "${PB_WINDOWS_CXX}" ${objects} -static -s -Wl,--stack,0x10000000 -o linked.exe
  COMMAND "${CMAKE_COMMAND}" -E copy linked.exe "${runner}"
  DEPENDS ${objects} VERBATIM)
add_custom_target(bench-runner-windows DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/linked.exe")
add_dependencies(bench-runner bench-runner-windows)
