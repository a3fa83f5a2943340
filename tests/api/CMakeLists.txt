# Every public header must compile alone in each language standard that an entry may use.
file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/api/include/puzzlebench/*.h")
foreach(header IN LISTS headers)
  get_filename_component(name "${header}" NAME_WE)
  set(check -pedantic-errors -Wall -Wextra -Werror -fsyntax-only -include "${header}" /dev/null)
  add_test(NAME Header.${name}.c89 COMMAND ${CMAKE_C_COMPILER} -x c -std=c89 ${check})
  add_test(NAME Header.${name}.c11 COMMAND ${CMAKE_C_COMPILER} -x c -std=c11 ${check})
  add_test(NAME Header.${name}.cpp20 COMMAND ${CMAKE_CXX_COMPILER} -x c++ -std=c++20 ${check})
endforeach()
