# The kinds of target that the project builds, and the flags that each gets.

# Looking for these takes an eighth of the compiler's time, so a user's build does not.
if(PB_WARNINGS_AS_ERRORS)
  set(PB_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Werror
      $<$<COMPILE_LANGUAGE:CXX>:-Wno-missing-field-initializers>)
endif()

# GCC spends a tenth of its time collecting garbage, unless it may keep half a gigabyte of it.
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=524288>")

add_library(pb_warnings INTERFACE)
target_compile_options(pb_warnings INTERFACE ${PB_WARNINGS})

# AddressSanitizer cannot live under an address-space limit, so code that runs in the confined
# process gets only the checks that need no run-time library.
add_library(pb_sanitizers INTERFACE)
add_library(pb_confined_sanitizers INTERFACE)
if(PB_SANITIZE)
  target_compile_options(pb_confined_sanitizers INTERFACE
                         -fsanitize=undefined -fno-sanitize=vptr -fsanitize-undefined-trap-on-error)
  set(flags -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_compile_options(pb_sanitizers INTERFACE ${flags})
  target_compile_definitions(pb_sanitizers INTERFACE _GLIBCXX_ASSERTIONS)
  target_link_options(pb_sanitizers INTERFACE ${flags})
endif()

# Makes a folder's headers visible as "<folder path>/x.hpp" to the targets that link TARGET, and
# to no others, so that an include against the flow of dependencies fails to compile.
function(pb_publish_headers target scope source)
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${source}")
  string(REGEX REPLACE "^bench/" "" folder "${folder}")
  set(root "${PROJECT_BINARY_DIR}/include/${target}")
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${source}" "${source}/*.hpp")
  file(MAKE_DIRECTORY "${root}/${folder}")
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT "${root}/${folder}/${header}"
         CONTENT "#include \"${source}/${header}\"\n")
  endforeach()
  target_include_directories(${target} ${scope} "${root}")
endfunction()

# Most of a C++ file's cost is its headers, and the templates that they bring. So each folder is
# compiled as one unit, on top of one precompiled header.
function(pb_compile_together target headers)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PB_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${target} PRIVATE fmt::fmt)
  if(PB_UNITY_BUILD)
    target_precompile_headers(${target} REUSE_FROM ${headers})
  endif()
endfunction()

# pb_add_precompiled_headers(NAME OPTIONS ... HEADERS ...): for targets that have those options.
function(pb_add_precompiled_headers name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OPTIONS;HEADERS")
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cpp" CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cpp")
  target_link_libraries(${name} PRIVATE fmt::fmt pb_warnings pb_sanitizers)
  target_compile_options(${name} PRIVATE ${arg_OPTIONS})
  target_precompile_headers(${name} PRIVATE ${arg_HEADERS})
endfunction()

set(PB_COMMON_HEADERS <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory> <optional>
    <set> <span> <sstream> <string> <vector> <fmt/format.h>)
# How hard each kind of code is optimised. -Og compiles more quickly than -O0 does.
set(PB_LIGHT_OPTIONS -Og)
set(PB_BUSY_OPTIONS ${PB_LIGHT_OPTIONS})
set(PB_HOT_OPTIONS ${PB_LIGHT_OPTIONS})
if(PB_OPTIMISE)
  set(PB_BUSY_OPTIONS -O1)
  set(PB_HOT_OPTIONS -O2)
endif()
pb_add_precompiled_headers(pb_light_headers OPTIONS ${PB_LIGHT_OPTIONS} HEADERS ${PB_COMMON_HEADERS})
set(PB_BUSY_HEADERS pb_light_headers)
if(PB_OPTIMISE)
  set(PB_BUSY_HEADERS pb_busy_headers)
  pb_add_precompiled_headers(pb_busy_headers OPTIONS ${PB_BUSY_OPTIONS} HEADERS ${PB_COMMON_HEADERS})
endif()

# An entry's files stay apart, since its speed depends on what is inlined where.
add_library(pb_entry_headers OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cpp")
target_link_libraries(pb_entry_headers PRIVATE pb_warnings)
target_compile_options(pb_entry_headers PRIVATE -O2)
set_target_properties(pb_entry_headers PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_precompile_headers(pb_entry_headers PRIVATE <algorithm> <array> <bit> <memory> <numeric> <span>
                          <vector>)

# pb_add_library(NAME [CONFINED | LIGHT | HOT] [OBJECTS] [FOLDER ...] [SOURCES ...] [USES ...]
#                [USES_PRIVATELY ...]): one folder of the bench, by default with all its sources.
#   CONFINED  the runner links it
#   LIGHT     it does little work for each case or entry, so it is barely optimised
#   HOT       it has a referee's long loops
#   OBJECTS   all of it is linked, whether or not the program calls it
function(pb_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CONFINED;LIGHT;HOT;OBJECTS" "FOLDER" "SOURCES;USES;USES_PRIVATELY")
  cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR ${arg_FOLDER} OUTPUT_VARIABLE folder)
  if(NOT arg_SOURCES)
    file(GLOB arg_SOURCES CONFIGURE_DEPENDS "${folder}/*.cpp")
    list(FILTER arg_SOURCES EXCLUDE REGEX "/main[.]cpp$")
  endif()
  if(arg_OBJECTS)
    add_library(${name} OBJECT ${arg_SOURCES})
  else()
    add_library(${name} STATIC ${arg_SOURCES})
  endif()
  pb_publish_headers(${name} PUBLIC "${folder}")
  target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${arg_USES_PRIVATELY} pb_warnings)
  if(arg_CONFINED)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ${PB_UNITY_BUILD})
    target_link_libraries(${name} PRIVATE pb_confined_sanitizers)
    return()
  endif()
  target_link_libraries(${name} PUBLIC pb_sanitizers)
  if(arg_LIGHT)
    target_compile_options(${name} PRIVATE ${PB_LIGHT_OPTIONS})
    pb_compile_together(${name} pb_light_headers)
  elseif(arg_HOT)
    target_compile_options(${name} PRIVATE ${PB_HOT_OPTIONS})
    set_target_properties(${name} PROPERTIES UNITY_BUILD ${PB_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
  else()
    target_compile_options(${name} PRIVATE ${PB_BUSY_OPTIONS})
    pb_compile_together(${name} ${PB_BUSY_HEADERS})
  endif()
endfunction()

# pb_embed(TARGET HEADER FOLDER FILE...): HEADER has each file as a string constant, as in page_css.
function(pb_embed target header folder)
  set(source "")
  foreach(file IN LISTS ARGN)
    file(READ "${folder}/${file}" content)
    string(MAKE_C_IDENTIFIER ${file} name)
    string(APPEND source "constexpr std::string_view ${name} = R\"asset(${content})asset\";\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${file}")
  endforeach()
  file(CONFIGURE OUTPUT assets/${header} CONTENT "@source@" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/assets")
endfunction()

# pb_add_program(NAME FOLDER LIBRARY...): FOLDER/NAME, from the main.cpp here.
function(pb_add_program name folder)
  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN} pb_warnings)
  # The precompiled header is for -fPIC, where a program would get -fPIE.
  target_compile_options(${name} PRIVATE ${PB_LIGHT_OPTIONS} -fPIC)
  pb_compile_together(${name} pb_light_headers)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
endfunction()

# pb_build_for_windows(TARGET OUTPUT SOURCES ... OPTIONS ...): with MinGW. One CMake build has one
# toolchain, so this is a plain command. The sources are compiled as one unit.
function(pb_build_for_windows target output)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;OPTIONS")
  list(GET arg_SOURCES 0 first)
  cmake_path(GET first EXTENSION extension)
  set(unit "${CMAKE_CURRENT_BINARY_DIR}/${target}${extension}")
  list(TRANSFORM arg_SOURCES REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE lines)
  list(JOIN lines "" content)
  file(CONFIGURE OUTPUT "${unit}" CONTENT "${content}")
  set(flags -O2 -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${PB_WARNINGS_AS_ERRORS}>:-Werror>
      "-I${PROJECT_SOURCE_DIR}" "-I${PROJECT_SOURCE_DIR}/bench" "-I${PROJECT_SOURCE_DIR}/api/include")
  if(extension STREQUAL ".c")
    list(APPEND flags -x c)
  else()
    list(APPEND flags -std=c++20 -DNOMINMAX -DWIN32_LEAN_AND_MEAN)
  endif()
  # Under its own name, CMake could take a dependency on the program for one on a Linux target.
  set(linked "${CMAKE_CURRENT_BINARY_DIR}/${target}-linked.exe")
  add_custom_command(OUTPUT "${linked}" BYPRODUCTS "${output}"
    COMMAND "${PB_WINDOWS_CXX}" ${flags} -MMD -MF "${unit}.d" "${unit}" -static -s ${arg_OPTIONS}
            -o "${linked}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${linked}" "${output}"
    DEPENDS "${unit}" DEPFILE "${unit}.d" COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${target} DEPENDS "${linked}")
endfunction()

# pb_add_module(NAME FOLDER SOURCE...): FOLDER/NAME.so, built against the ABI alone.
function(pb_add_module name folder)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE pb_api pb_warnings)
  target_compile_options(${name} PRIVATE -O2)
  target_link_options(${name} PRIVATE LINKER:-Bsymbolic LINKER:--as-needed)
  set_target_properties(${name} PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}"
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# pb_add_entry(NAME SOURCES ... [OPTIONS ...] [USES ...]): a built-in entry. A sanitizer build adds
# an instrumented copy, which the tests run through `bench profile`.
function(pb_add_entry name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS;USES")
  pb_add_module(${name} entries ${arg_SOURCES})
  if(PB_UNITY_BUILD AND arg_SOURCES MATCHES "[.]cpp")
    target_precompile_headers(${name} REUSE_FROM pb_entry_headers)
    foreach(source IN LISTS arg_SOURCES)
      get_source_file_property(for_one_processor ${source} COMPILE_OPTIONS)
      if(for_one_processor)
        set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
      endif()
    endforeach()
  endif()
  set_property(GLOBAL APPEND PROPERTY PB_BUILTIN_ENTRIES ${name})
  set(targets ${name})
  if(PB_SANITIZE)
    pb_add_module(${name}-sanitized sanitized-entries ${arg_SOURCES})
    set_target_properties(${name}-sanitized PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(${name}-sanitized PRIVATE pb_sanitizers)
    list(APPEND targets ${name}-sanitized)
  endif()
  foreach(target IN LISTS targets)
    target_compile_options(${target} PRIVATE ${arg_OPTIONS})
    target_link_libraries(${target} PRIVATE ${arg_USES})
  endforeach()
endfunction()

# pb_add_avx2_entry(NAME): a built-in from the folder's entry.cpp, with avx2.cpp added on x86-64. The
# tests also get NAME-portable, which has entry.cpp alone.
function(pb_add_avx2_entry name)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set_source_files_properties(avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
    pb_add_entry(${name} SOURCES entry.cpp avx2.cpp OPTIONS -DWITH_AVX2)
  else()
    pb_add_entry(${name} SOURCES entry.cpp)
  endif()
  if(PB_BUILD_TESTS)
    pb_add_module(${name}-portable test-entries entry.cpp)
  endif()
endfunction()
