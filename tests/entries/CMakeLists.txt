add_custom_target(test-entries)

function(pb_add_test_entry name)
  pb_add_module(${name} test-entries ${ARGN})
  add_dependencies(test-entries ${name})
endfunction()

# pb_add_faulty_entries(CHALLENGE FUNCTION HONEST_SOURCE FAULT...): CHALLENGE-FAULT.so for each fault,
# from the folder's faulty.c. That calls the built-in HONEST_SOURCE's FUNCTION as honest().
function(pb_add_faulty_entries challenge function honest_source)
  set(honest honest-${challenge})
  add_library(${honest} OBJECT "${PROJECT_SOURCE_DIR}/reference_entries/${challenge}/${honest_source}")
  target_compile_definitions(${honest} PRIVATE ${function}=honest)
  target_compile_options(${honest} PRIVATE -O2)
  add_library(faulty-${challenge} OBJECT faulty.c)
  target_include_directories(faulty-${challenge} PRIVATE ..)
  foreach(target ${honest} faulty-${challenge})
    target_link_libraries(${target} PRIVATE pb_api pb_warnings)
  endforeach()
  foreach(fault IN LISTS ARGN)
    file(CONFIGURE OUTPUT ${fault}.c CONTENT "const char* const fault = \"${fault}\";\n")
    pb_add_test_entry(${challenge}-${fault} "${CMAKE_CURRENT_BINARY_DIR}/${fault}.c")
    target_link_libraries(${challenge}-${fault} PRIVATE ${honest} faulty-${challenge})
  endforeach()
endfunction()

foreach(challenge IN LISTS PB_CHALLENGES)
  add_subdirectory(${challenge})
endforeach()
