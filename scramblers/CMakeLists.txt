pb_add_library(pb_scramblers SOURCES random.cpp USES pb_api)

foreach(challenge IN LISTS PB_CHALLENGES)
  add_subdirectory(${challenge})
endforeach()
