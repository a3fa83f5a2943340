# The kinds of target that the project builds, and the flags that each gets.

set(PB_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
    $<$<COMPILE_LANGUAGE:CXX>:-Wno-missing-field-initializers>)
if(PB_WARNINGS_AS_ERRORS)
  list(APPEND PB_WARNINGS -Werror)
endif()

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

# Makes this folder's headers visible as "<folder path>/x.hpp" to the targets that link TARGET, and
# to no others, so that an include against the flow of dependencies fails to compile.
function(pb_publish_headers target scope)
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  string(REGEX REPLACE "^bench/" "" folder "${folder}")
  set(root "${PROJECT_BINARY_DIR}/include/${target}")
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.hpp)
  file(MAKE_DIRECTORY "${root}/${folder}")
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT "${root}/${folder}/${header}"
         CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${header}\"\n")
  endforeach()
  target_include_directories(${target} ${scope} "${root}")
endfunction()

# pb_add_library(NAME [CONFINED] SOURCES ... [USES ...] [USES_PRIVATELY ...]): one folder of the
# bench. CONFINED marks code that the runner links.
function(pb_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CONFINED" "" "SOURCES;USES;USES_PRIVATELY")
  add_library(${name} STATIC ${arg_SOURCES})
  pb_publish_headers(${name} PUBLIC)
  target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${arg_USES_PRIVATELY} pb_warnings)
  if(arg_CONFINED)
    target_link_libraries(${name} PRIVATE pb_confined_sanitizers)
  else()
    target_link_libraries(${name} PUBLIC pb_sanitizers)
  endif()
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
