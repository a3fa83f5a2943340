pb_add_library(pb_challenge SOURCES own_list.cpp USES pb_record pb_scramblers pb_wire)

add_subdirectory(function)

# Each folder adds its runner half to the first of these, and its judge half to the second.
add_library(pb_all_calls INTERFACE)
add_library(pb_all_challenges INTERFACE)
foreach(challenge IN LISTS PB_CHALLENGES)
  add_subdirectory(${challenge})
endforeach()
