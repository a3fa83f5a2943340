add_library(pb_wire INTERFACE)
pb_publish_headers(pb_wire INTERFACE)

# The registry as a macro, for the two places that need a name for every challenge.
set(rows "")
foreach(challenge IN LISTS PB_CHALLENGES)
  string(MAKE_C_IDENTIFIER ${challenge} space)
  string(APPEND rows " X(${space}, \"${challenge}\")")
endforeach()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/include/pb_wire/wire/challenge_list.hpp"
     CONTENT "#pragma once\n#define PB_FOR_EACH_CHALLENGE(X)${rows}\n")
