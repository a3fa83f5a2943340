foreach(challenge IN LISTS PB_CHALLENGES)
  add_subdirectory(${challenge})
endforeach()
