add_custom_target(test-entries)

function(pb_add_test_entry name)
  pb_add_module(${name} test-entries ${ARGN})
  add_dependencies(test-entries ${name})
endfunction()

add_subdirectory(cube)
